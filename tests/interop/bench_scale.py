"""Does each job at its usual size, and at ten times that. Prints a Markdown table."""

import http.client
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from mini import Mini
from raw import Connection, batch

TRIALS = 3
MOST_GROWTH = 12


def console(mini, *lines):
    command = [os.environ["MINIKAFKA"], "run", *mini.source, "-"]
    return subprocess.run(command, input="\n".join(lines), text=True, stdout=subprocess.PIPE, check=True).stdout


def last_number(printed):
    return int(printed.splitlines()[-1].split()[0].replace(",", ""))


def records(mini, count):
    rounds = ["produce t count=1000", "consume t g 1000", "commit t g"] * (count // 1000)
    assert last_number(console(mini, "create t format=segments", *rounds, "committed t g")) == count


def partitions(mini, count):
    start = [f"create t partitions={count} replicas=3"]
    rounds = [
        line
        for number in range(count)
        for line in (f"produce t partition={number} count=10", f"commit t g 10 partition={number}")
    ]
    assert last_number(console(mini, *start, *rounds, "stop-broker 1", "start-broker 1", "end t")) == 10 * count


def groups(mini, count):
    rounds = [line for number in range(count) for line in (f"consume t g{number} 10", f"commit t g{number}")]
    assert (
        last_number(console(mini, "create t format=segments", "produce t count=10", *rounds, "readers t 0-9")) == count
    )


def guests(mini, count):
    code = re.search(r"code (\S+)", console(mini, "create t format=segments", "produce t", "share 127.0.0.2"))[1]

    def send(connection, token, method, path, body=None):
        connection.request(method, path, body, {"Authorization": f"Bearer {token}"})

    def receive(connection):
        response = connection.getresponse()
        assert response.status == 200, response.read()
        return json.load(response)

    with ExitStack() as stack:
        joined = []
        for number in range(count):  # Each has an address of its own.
            own = (f"127.1.{number // 250}.{number % 250 + 1}", 0)
            connection = http.client.HTTPConnection("127.0.0.2", int(mini.url.split(":")[-1]), source_address=own)
            stack.enter_context(closing(connection))
            send(connection, code, "POST", f"/join?name=s{number}")
            joined.append((f"s{number}", connection, receive(connection)["token"]))
        requests = [
            ("POST", "/topics/t/produce?value=1"),
            ("GET", "/topics/t/consume?group={}&limit=1"),
            ("POST", "/topics/t/commit"),
            ("GET", "/topics/t/peek?group={}"),
        ]
        for method, path in requests * 10:  # The whole class does each thing at the same time.
            for name, connection, token in joined:
                body = json.dumps({"group": name, "next_offset": 1}) if path.endswith("commit") else None
                send(connection, token, method, path.format(name), body)
            for _, connection, _ in joined:
                receive(connection)


def transactions(mini, count):
    console(mini, "create t format=segments")
    with closing(Connection(mini.kafka_port)) as connection:
        producers = {}
        for name in map(str, range(count)):
            given = connection.ask("InitProducerId", 4, TransactionalId=name, TransactionTimeoutMs=600_000)
            producers[name] = {key: given[key] for key in ("ProducerId", "ProducerEpoch")}
            sent = batch([int(time.time() * 1000)], producer=(*producers[name].values(), 0), attributes=16)
            data = [{"Name": "t", "PartitionData": [{"Records": sent}]}]
            connection.ask("Produce", 12, TransactionalId=name, Acks=-1, TimeoutMs=9_000, TopicData=data)
        assert len(mini.call("GET", "", root="transactions")["transactions"]) == count
        for name, producer in producers.items():
            assert connection.ask("EndTxn", 4, TransactionalId=name, Committed=True, **producer)["ErrorCode"] == 0
    assert last_number(console(mini, "stable-offset t")) == 2 * count


def services(mini, count):
    start = ["pause", "create t partitions=3"]
    start += [f"add-service t s{number} to=out{number} do=count guarantee=exactly-once" for number in range(count)]
    rounds = ["produce t count=100", "wait 2s"] * 50
    assert last_number(console(mini, *start, *rounds, "wait 20s", f"lag t s{count - 1}")) == 0


# A name, the job, and its usual size.
JOBS = [
    ("Records", records, 90_000),
    ("Partitions", partitions, 100),
    ("Groups", groups, 1_000),
    ("Guests", guests, 50),
    ("Open transactions", transactions, 500),
    ("Services", services, 2),
]


def usage_of(pid):
    """Milliseconds of CPU, and the peak of resident memory in MB."""
    nanoseconds = sum(int(it.read_text().split()[0]) for it in Path(f"/proc/{pid}/task").glob("*/schedstat"))
    return nanoseconds / 1e6, int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1.024e-3


def cost_of(job, size):
    parent = Path(os.environ["MINIKAFKA"]).parent
    with tempfile.TemporaryDirectory(prefix="bench-", dir=parent) as scratch, Mini(Path(scratch), 0) as mini:
        before, _ = usage_of(mini.process.pid)
        job(mini, size)
        after, megabytes = usage_of(mini.process.pid)
        mini.process.kill()  # A clean stop would sync thousands of files.
    return after - before, megabytes


def main():
    print("| Figure | CPU | Peak memory | |\n|---|---|---|---|")
    for name, job, size in JOBS:
        trials = [(*cost_of(job, size), *cost_of(job, 10 * size)) for _ in range(TRIALS)]
        small_ms, small_mb, large_ms, large_mb = map(statistics.median, zip(*trials, strict=True))
        growth = large_ms / small_ms
        print(
            f"| {name}: {10 * size:,} against {size:,} | {growth:.1f}×; {large_ms:,.0f} ms "
            f"| {large_mb:.0f} against {small_mb:.0f} MB | {'met' if growth <= MOST_GROWTH else 'missed'} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
