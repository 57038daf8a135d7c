"""A class of 200 at ten requests a second each, first alone and then beside one who floods. Prints "name value" lines.

usage: guests.py ADDRESS:PORT CODE
"""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from load import PRODUCE_SCRIPT

GUESTS, PER_SECOND, CALM_S, FLOOD_S = 200, 10, 10, 60
TOPIC = "/topics/orders"


class Guest:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, credential: str) -> None:
        self.reader, self.writer, self.credential = reader, writer, credential
        self.name = ""
        self.position = 0

    async def ask(self, method: str, path: str, body: str = "") -> tuple[int, bytes]:
        head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self.credential}\r\n"
        head += f"Content-Length: {len(body)}"
        self.writer.write(f"{head}\r\n\r\n{body}".encode())
        answer = await self.reader.readuntil(b"\r\n\r\n")
        length = int(answer.partition(b"Content-Length: ")[2].partition(b"\r")[0])
        return int(answer[9:12]), await self.reader.readexactly(length)

    async def act(self, turn: int) -> bool:
        """What the student page does, in equal parts."""
        if turn % 4 == 0:
            status, _ = await self.ask("POST", f"{TOPIC}/produce?key={self.name}&value={turn}")
        elif turn % 4 == 1:
            status, body = await self.ask("GET", f"{TOPIC}/consume?group={self.name}&offset={self.position}&limit=1")
            self.position = json.loads(body).get("next_offset", self.position)
        elif turn % 4 == 2:
            commit = json.dumps({"group": self.name, "next_offset": self.position})
            status, _ = await self.ask("POST", f"{TOPIC}/commit", commit)
        else:
            status, _ = await self.ask("GET", f"{TOPIC}/peek?group={self.name}&limit=6")
        return status == 200


async def join(address: str, code: str, number: int) -> Guest:
    host, port = address.rsplit(":", 1)
    guest = Guest(*await asyncio.open_connection(host, int(port)), code)
    joined = json.loads((await guest.ask("POST", f"/join?name=student-{number}"))[1])
    guest.name, guest.credential = joined["name"], joined["token"]
    return guest


async def work(guests: list[Guest], seconds: int) -> tuple[float, int]:
    """The p99 in ms, and the failures. A request is timed from when it was due, so a stall counts in full."""
    times: list[float] = []
    failures = 0

    async def keep_asking(number: int, guest: Guest, start: float) -> None:
        nonlocal failures
        for turn in range(seconds * PER_SECOND):
            due = start + (turn + number / GUESTS) / PER_SECOND
            await asyncio.sleep(due - time.monotonic())
            served = await guest.act(turn + number)
            failures += not served
            times.append(time.monotonic() - due)

    start = time.monotonic() + 0.1
    await asyncio.gather(*(keep_asking(number, guest, start) for number, guest in enumerate(guests)))
    return sorted(times)[len(times) * 99 // 100] * 1000, failures


async def main(address: str, code: str, script: Path) -> None:
    guests = [await join(address, code, number) for number in range(GUESTS)]
    calm, calm_failures = await work(guests, CALM_S)
    script.write_text(PRODUCE_SCRIPT)
    command = ["wrk", "-t1", "-c64", f"-d{FLOOD_S}s", "-s", str(script), f"http://{address}{TOPIC}/produce?code={code}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as flood:
        flooded, failures = await work(guests, FLOOD_S)
        report = flood.communicate()[0]
    print("calm_p99_ms", calm)
    print("flooded_p99_ms", flooded)
    print("failures", calm_failures + failures)
    print("flood_requests", re.findall(r"(\d+) requests in", report)[0])
    print("flood_refused", (re.findall(r"Non-2xx or 3xx responses: (\d+)", report) or [0])[0])


if __name__ == "__main__":
    if not sys.argv[1].startswith("127."):
        sys.exit("The broker must be on this computer.")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(sys.argv[1], sys.argv[2], Path(scratch) / "flood.lua"))
