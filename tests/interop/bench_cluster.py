"""The window in front of three real brokers, beside kcat fetching the same. Prints a Markdown table."""

import os
import random
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from bench_wire import TRIALS, row
from kafka import run_tool
from secure_cluster import SecureCluster

PARTITIONS, RECORDS, JUMPS = 1_000, 5_000_000, 20
BUILD = Path(os.environ["MINIKAFKA"]).parent


def fill(cluster):
    for topic, partitions, replicas, records in (("long", 1, 3, RECORDS), ("wide", PARTITIONS, 1, 100_000)):
        shape = ["--partitions", partitions, "--replication-factor", replicas]
        cluster.tool("org.apache.kafka.tools.TopicCommand", "--create", "--topic", topic, *shape)
        lines = f'seq -f \'user-%.0f {{"note":"{"x" * 80}"}}\' {records}'
        subprocess.run(f"{lines} | kcat -b {cluster.address} -P -K ' ' -t {topic}", shell=True, check=True)
    ends = run_tool("org.apache.kafka.tools.GetOffsetShell", "--bootstrap-server", cluster.address, "--topic", "long")
    assert f"long:0:{RECORDS}" in ends, ends


def kcat_milliseconds(cluster, offset):
    started = time.monotonic()
    command = ["kcat", "-b", cluster.address, "-C", "-t", "long", "-p", "0", "-o", str(offset), "-c", "40"]
    subprocess.run([*command, "-X", "fetch.wait.max.ms=0"], check=True, capture_output=True)
    return (time.monotonic() - started) * 1000


def window(cluster, offsets):
    command = [BUILD / "cluster_bench", cluster.address, int(time.time() * 1000), *offsets]
    figures = defaultdict(list)
    for line in subprocess.run(
        list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True
    ).stdout.splitlines():
        figures[line.split()[0]].append(float(line.split()[1]))
    return figures


def main():
    draw = random.Random(1)
    with (
        tempfile.TemporaryDirectory(prefix="bench-", dir=BUILD) as scratch,
        SecureCluster(Path(scratch) / "kafka") as cluster,
    ):
        cluster.open()
        fill(cluster)
        firsts, jumps, sizes = [], [], []
        for trial in range(TRIALS + 1):
            offsets = [draw.randrange(RECORDS - 40) for _ in range(JUMPS)]
            figures = window(cluster, offsets)
            if trial > 0:  # The first warms the brokers up.
                firsts.append((figures["first_ms"][0], kcat_milliseconds(cluster, -40)))
                jumps += zip(figures["jump_ms"], (kcat_milliseconds(cluster, it) for it in offsets), strict=True)
                sizes += figures["megabytes"]
    print("| Figure | Measured | Target | |\n|---|---|---|---|")
    for name, pairs, most in (("From launch to the first picture", firsts, 2_000), ("A jump to an offset", jumps, 300)):
        slowest = max(ours for ours, _ in pairs)
        row(name, pairs, f"ms; slowest {slowest:,.0f} ms", f"{most:,} ms", lambda _, is_met=slowest <= most: is_met)
    print(f"| Most resident memory | {max(sizes):.0f} MB | under 200 MB | {'met' if max(sizes) < 200 else 'missed'} |")


if __name__ == "__main__":
    main()
