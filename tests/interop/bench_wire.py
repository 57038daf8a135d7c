"""The Kafka port beside real Kafka, with Kafka's own Java tools as the client of both. Prints a Markdown table."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from kafka import Kafka, free_ports, java
from raw import Connection, batch

TRIALS = 3
ONE_BY_ONE = ("batch.size=0", "linger.ms=0")
# A name, the size of a record, how many, and the producer's settings beyond its defaults.
LOADS = [
    ("100 B, batched", 100, 2_000_000, ()),
    ("1 kB, batched", 1_000, 400_000, ()),
    ("100 B, one by one", 100, 60_000, ONE_BY_ONE),
    ("1 kB, one by one", 1_000, 60_000, ONE_BY_ONE),
]


class Broker:
    def __init__(self, command, port):
        self.command, self.port = command, port

    def __enter__(self):
        """Returns when it has accepted a record."""
        started = time.monotonic()
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        data = [{"Name": "first", "PartitionData": [{"Records": batch([0])}]}]
        while self.process.poll() is None:
            with suppress(OSError), closing(Connection(self.port)) as connection:
                connection.ask("Metadata", 8, Topics=[{"Name": "first"}])
                answer = connection.ask("Produce", 8, Acks=-1, TimeoutMs=9_000, TopicData=data)
                if answer["Responses"][0]["PartitionResponses"][0]["ErrorCode"] == 0:
                    self.start_seconds = time.monotonic() - started
                    return self
            time.sleep(max((time.monotonic() - started) / 100, 0.001))
        raise RuntimeError(f"{self.command[0]} did not start")

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(120)

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self):
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) * 1.024e-3

    def tool(self, name, *arguments):
        command = java(f"org.apache.kafka.tools.{name}", *map(str, arguments), at_full_speed=True)
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=600).stdout

    def produce(self, size, count, settings):
        """Microseconds of the broker's CPU for each record, and records a second."""
        before = self.cpu_seconds()
        options = ("--topic", "load", "--num-records", count, "--record-size", size, "--throughput", -1)
        server = f"bootstrap.servers=127.0.0.1:{self.port}"
        output = self.tool("ProducerPerformance", *options, "--command-property", server, *settings)
        rate = float(re.search(rf"(?m)^{count} records sent, ([\d.]+) records/sec.*99th", output)[1])
        return (self.cpu_seconds() - before) / count * 1e6, rate

    def figure_of(self, program, *arguments):
        """The one number that a Java program beside this file prints."""
        command = java(str(Path(__file__).with_name(program)), f"127.0.0.1:{self.port}", *arguments, at_full_speed=True)
        return (float(subprocess.run(command, capture_output=True, check=True, timeout=600).stdout),)


def row(name, pairs, unit, target, is_met):
    ratios = sorted(ours / theirs for ours, theirs in pairs)
    ratio = statistics.median(ratios)
    ours, theirs = (
        f"{it:,.0f}" if it >= 100 else f"{it:.3g}" for it in map(statistics.median, zip(*pairs, strict=True))
    )
    spread = f" ({ratios[0]:.3g} to {ratios[-1]:.3g})" if len(ratios) > 1 else ""
    print(
        f"| {name} | {ratio:.3g}×{spread}; {ours} against {theirs} {unit} | {target} |",
        "met |" if is_met(ratio) else "missed |",
        flush=True,
    )


def by_turns(brokers, measure):
    """One round warms both up. Returns, for each figure, the pairs of the other rounds."""
    rounds = [[measure(broker) for broker in brokers] for _ in range(TRIALS + 1)][1:]
    return [[(ours[n], theirs[n]) for ours, theirs in rounds] for n in range(len(rounds[0][0]))]


def make_brokers(folder):
    kafka = Kafka(folder / "kafka", for_tests=False)
    (port,) = free_ports(1)
    ours = [os.environ["MINIKAFKA"], "serve", "--data", folder / "mini", "--no-http", "--kafka-port", str(port)]
    return Broker(ours, port), Broker(java("kafka.Kafka", str(kafka.properties), at_full_speed=True), kafka.port)


def main():
    print("| Figure | Measured | Target | |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory(prefix="bench-", dir=Path(os.environ["MINIKAFKA"]).parent) as scratch:
        starts = []
        for trial in range(TRIALS):
            for broker in (brokers := make_brokers(Path(scratch) / str(trial))):
                with broker:
                    pass
            starts.append([broker.start_seconds for broker in brokers])
        row("From launch to the first accepted record", starts, "s", "1/30 or less", lambda it: it <= 1 / 30)

        with brokers[0] as mini, brokers[1] as kafka:
            for name, *load in LOADS:
                cpu, rate = by_turns(brokers, lambda broker, load=load: broker.produce(*load))
                row(f"Broker CPU for a record: {name}", cpu, "µs", "0.33× or less", lambda it: it <= 0.33)
                row(f"Throughput: {name}", rate, "a second", "1.5× or more", lambda it: it >= 1.5)
            (p99,) = by_turns(brokers, lambda broker: broker.figure_of("Latency.java"))
            row("From produce to consume, p99", p99, "ms", "1× or less", lambda it: it <= 1)
            for count, producers in (("1", "one producer"), ("8", "eight producers")):
                (rate,) = by_turns(brokers, lambda broker, count=count: broker.figure_of("Transactions.java", count))
                row(f"Transactions, with {producers}", rate, "a second", "1× or more", lambda it: it >= 1)
            memory = [(mini.megabytes(), kafka.megabytes())]
            row("Resident memory after all that", memory, "MB", "0.1× or less", lambda it: it <= 0.1)


if __name__ == "__main__":
    main()
