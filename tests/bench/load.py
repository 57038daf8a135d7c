"""The benchmark's tools: logs of a known size, a running broker, and wrk."""

import http.client
import json
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

RECORD_BYTES = 140
TOPIC = "bench"


def line_at(offset: int) -> str:
    start = f'{{"offset":{offset},"ts_ms":{1_800_000_000_000 + offset},"key":"user-{offset % 7}",'
    return (start + f'"value":{{"amount":{offset % 90 + 10},"note":"').ljust(RECORD_BYTES - 4, "x") + '"}}\n'


BODY = json.dumps({name: json.loads(line_at(1000))[name] for name in ("key", "value")}, separators=(",", ":"))

PRODUCE_SCRIPT = f"""
wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
wrk.body = [[{BODY}]]
"""

# wrk can only run for a time, so this script holds back every request after the 200th and does its own timing.
FIRST_200_SCRIPT = """
local ffi = require("ffi")
ffi.cdef("typedef struct { long s; long us; } stamp; int gettimeofday(stamp*, void*);")
local function now()
  local t = ffi.new("stamp")
  ffi.C.gettimeofday(t, nil)
  return tonumber(t.s) + tonumber(t.us) / 1e6
end
local sent, answered, started = 0, 0, nil
function delay()
  started = started or now()
  sent = sent + 1
  return sent > 200 and 600000 or 0
end
function response(status)
  if status ~= 200 then print("Non-2xx") end
  answered = answered + 1
  if answered == 200 then print("Requests/sec: " .. 200 / (now() - started)); io.stdout:flush(); os.exit(0) end
end
"""


def write_log(folder: Path, records: int) -> Path:
    """Makes a data folder with one topic and three groups, and returns the log's path."""
    topic = folder / TOPIC
    topic.mkdir(parents=True, exist_ok=True)
    offsets = {"analytics": records - 5, "billing": records // 2, "shipping": records - 9}
    (topic / "offsets.json").write_text(json.dumps(offsets))
    with (topic / "log.jsonl").open("w") as log:
        log.writelines(map(line_at, range(records)))
    return topic / "log.jsonl"


@dataclass
class Broker:
    url: str
    pid: int
    seconds_to_open: float

    def wait_for_logs(self) -> None:
        """The list of topics comes when every log has been read."""
        with closing(http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=120)) as connection:
            connection.request("GET", "/topics")
            connection.getresponse().read()

    def peak_megabytes(self) -> float:
        return int(Path(f"/proc/{self.pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6

    def cpu_ms(self) -> float:
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e6


@contextmanager
def serve(build: Path, folder: Path, most_files: int | None = None) -> Iterator[Broker]:
    command = [str(build / "minikafka"), "serve", "--http-port", "0", "--data", str(folder)]
    if most_files:
        command = ["bash", "-c", f'ulimit -n {most_files} && exec "$@"', "bash", *command]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            url = process.stdout.readline().split()[-1]
            yield Broker(url, process.pid, time.perf_counter() - started)
        finally:
            process.terminate()


def fill(url: str, topic: str, records: int) -> None:
    """Gives another broker a log like ours, through its produce route."""
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
    for _ in range(records):
        connection.request("POST", f"/topics/{topic}/produce", BODY.encode(), {"Content-Type": "application/json"})
        response = connection.getresponse()
        reply = response.read()
        if response.status != 200:
            raise RuntimeError(f"{url} answered {response.status}: {reply!r}")
    connection.close()


def rate(url: str, script: str, scratch: Path, seconds: int) -> float:
    """Requests a second, from wrk with 16 connections."""
    (scratch / "wrk.lua").write_text(script)
    command = ["wrk", "-t1", "-c16", f"-d{seconds}s", "--timeout", "30s", "-s", str(scratch / "wrk.lua"), url]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    found = re.search(r"Requests/sec:\s+([\d.]+)", report)
    if not found or "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(f"The load on {url} failed:\n{report}")
    return float(found[1])
