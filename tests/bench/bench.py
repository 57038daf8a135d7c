"""Measures Mini Kafka against its targets and prints a table. docs/performance.md describes the method.

usage: bench.py BUILD_FOLDER [PEER_URL]
"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from crowds import TOPICS, creating_topics, many_topics, opening_beside, waiting_fetches
from load import FIRST_200_SCRIPT, PRODUCE_SCRIPT, TOPIC, fill, rate, serve, write_log

SMALL, MILLION, LARGE = 1_000, 1_000_000, 10_000_000
TRIALS = 5
OPERATIONS = ("consume", "produce")  # In this order, so that consume sees the log at its stated size.


def row(figure: str, measured: str, target: str, met: bool) -> None:
    print(f"| {figure} | {measured} | {target} | {'met' if met else 'MISSED'} |", flush=True)


def trial(topic_url: str, records: int, scratch: Path, first_200: bool = False) -> dict[str, float]:
    limit, seconds = (FIRST_200_SCRIPT, 60) if first_200 else ("", 2)
    return {
        "consume": rate(f"{topic_url}/consume?limit=100&offset={records - 100}", limit, scratch, seconds),
        "produce": rate(f"{topic_url}/produce", PRODUCE_SCRIPT + limit, scratch, seconds),
    }


def measure_rates(build: Path, scratch: Path, peer: str | None) -> None:
    rates: dict[tuple[str, str], list[float]] = defaultdict(list)
    with serve(build, scratch / "large") as large:
        large.wait_for_logs()
        for number in range(TRIALS):  # Interleaved, so that a slow spell of the machine hits every side.
            write_log(scratch / "small", SMALL)
            with serve(build, scratch / "small") as small:
                results = {"small": trial(f"{small.url}/topics/{TOPIC}", SMALL, scratch)}
                results["emptiest"] = {"produce": rate(f"{small.url}/me", "", scratch, 2)}
            results["large"] = trial(f"{large.url}/topics/{TOPIC}", LARGE, scratch)
            if peer:
                topic = f"{TOPIC}-{int(time.time())}-{number}"
                fill(peer, topic, SMALL)
                results["peer"] = trial(f"{peer}/topics/{topic}", SMALL, scratch, first_200=True)
            for side, result in results.items():
                for operation, per_second in result.items():
                    rates[side, operation].append(per_second)
        megabytes = large.peak_megabytes()

    def compare(figure: str, ours: str, other: str, target: float, digits: int) -> None:
        for operation in (it for it in OPERATIONS if (other, it) in rates):
            a, b = rates[ours, operation], rates[other, operation]
            ratios = [x / y for x, y in zip(a, b, strict=True)]
            spread = f"{min(ratios):.{digits}f} to {max(ratios):.{digits}f}"
            measured = f"{median(ratios):.{digits}f}× ({spread}); {median(a):,.0f} against {median(b):,.0f} a second"
            row(f"{operation.capitalize()}, {figure}", measured, f"{target}× or more", median(ratios) >= target)

    if peer:
        compare("against the peer, at 1,000 records", "small", "peer", 200, 0)
    compare("against the emptiest route, `GET /me`", "small", "emptiest", 0.7, 2)
    compare("at 10 million records against 1,000", "large", "small", 0.8, 2)
    row("Peak resident memory of `serve` at 10 million", f"{megabytes:.0f} MB", "under 60 MB", megabytes < 60)


def measure_opening(build: Path, scratch: Path) -> None:
    log = write_log(scratch / "million", MILLION)
    ours, counting = [], []
    for _ in range(TRIALS):
        started = time.perf_counter()
        subprocess.run(["wc", "-l", str(log)], check=True, capture_output=True)
        counting.append(time.perf_counter() - started)
        started = time.perf_counter()
        with serve(build, scratch / "million") as broker:
            broker.wait_for_logs()
            ours.append(time.perf_counter() - started)
    seconds, ratio = median(ours), median(ours) / median(counting)
    measured = f"{seconds:.2f} s, {ratio:.0f}× `wc -l`"
    row("Opening 1 million records", measured, "within 10×, or under 1 s", ratio <= 10 or seconds < 1)
    it = opening_beside(build, scratch / "large")
    measured = f"{it['longest_ms']:.0f} ms, of {it['seconds']:.1f} s; listening after {it['start_ms']:.0f} ms"
    row("Opening 10 million: the longest wait of another topic", measured, "under 50 ms", it["longest_ms"] < 50)


def figures_from(command: list[str]) -> dict[str, float]:
    report = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=600).stdout
    return {name: float(value) for name, value in map(str.split, report.splitlines())}


def measure_going_back(build: Path) -> None:
    figures = figures_from([str(build / "replay_bench")])
    short, full = (
        f"{figures[f'{name}_ms']:.0f} ms, {figures[f'{name}_ratio']:.2f}× doing the kept steps afresh"
        for name in ("short", "full")
    )
    row("Going back 200 steps, on a timeline of 400", short, "under 100 ms", figures["short_ms"] < 100)
    print(f"| The same, on the longest timeline: 5,000 | {full} | | |", flush=True)


def measure_segments(build: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as scratch:
        figures = figures_from([str(build / "storage_bench"), scratch])

    def ratio(name: str) -> str:
        return f"{figures[name]:.2f}× ({figures[f'{name}_low']:.2f} to {figures[f'{name}_high']:.2f})"

    measured = f"{ratio('append_ratio')}; {figures['append_mb_s']:,.0f} MB a second"
    row("Segments: appending 1 MB batches, against `write()`", measured, "0.7× or more", figures["append_ratio"] >= 0.7)
    met = figures["records_ratio"] >= 0.25
    row("The same, if the broker must also make the batches", ratio("records_ratio"), "0.25× or more", met)
    measured = f"{ratio('replicated_ratio')}; {figures['replicated_mb_s']:,.0f} MB a second"
    met = figures["replicated_ratio"] >= 0.25
    row("Replicas: 1 MB batches to three replicas with `acks=all`, against one", measured, "0.25× or more", met)
    measured = f"{ratio('fetch_ratio')} the time; {figures['fetch_us']:.1f} µs"
    met = figures["fetch_ratio"] <= 1.5
    row("Segments: a random fetch in 10 million records, against 10,000", measured, "within 1.5×", met)
    tenth, whole = figures["tenth_mb"], figures["whole_mb"]
    measured = f"{tenth:.1f} MB, then {whole:.1f} MB"
    row("Segments: memory at 1 million records, and at 10 million", measured, "within 10%", whole <= 1.1 * tenth)
    print(f"| Segments: opening those after a clean stop | {figures['open_ms']:.1f} ms | | |", flush=True)


def measure_crowds(build: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as scratch:
        waiting = waiting_fetches(build, Path(scratch) / "waiting")
        topics = many_topics(build, Path(scratch) / "topics")
        creating = creating_topics(build, Path(scratch) / "creating")
        groups = figures_from([str(build / "group_bench"), scratch])
    row("CPU while 1,000 HTTP fetches wait", f"{waiting['cpu_percent']:.2f}%", "none", waiting["cpu_percent"] < 0.1)
    measured = f"{waiting['woken_ms']:.0f} ms, {waiting['ratio']:.2f}× fetches that need not wait"
    row("Answering them all after one produce", measured, "under 100 ms", waiting["woken_ms"] < 100)
    for name in ("range", "roundrobin", "cooperative-sticky"):
        cpu = groups[f"{name}_200"]
        measured = f"{cpu:.0f} ms of CPU, {cpu / groups[f'{name}_20']:.0f}× that of 20 on 20"
        row(f"200 members settle on 200 partitions, by {name}", measured, "under 50 ms", cpu < 50)
    measured = f"{topics['served']:,} served; open in {topics['open_s']:.1f} s, {topics['megabytes']:.0f} MB"
    row("5,000 topics under `ulimit -n 1024`", measured, "all serve", topics["served"] == TOPICS)
    measured = f"{creating['ratio']:.1f}× the CPU time; {creating['ms']:,.0f} ms"
    row("Creating 5,000 topics, against 500", measured, "within 11×", creating["ratio"] <= 11)


def measure_window(build: Path, scratch: Path) -> None:
    (scratch / "produce.lua").write_text(PRODUCE_SCRIPT)
    command = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", "env", "QT_QPA_PLATFORM=xcb"]
    command += [str(build / "window_bench"), str(scratch / "large"), str(scratch / "produce.lua")]
    figures = figures_from(command)
    for name, figure, unit, limit in (
        ("paint_ms", "Painting the strip at 1920x1080, 10 million records", " ms", 8),
        ("board_ms", "A frame of the board at 1920x1080: 12 partitions, 6 members", " ms", 8),
        ("pipeline_ms", "A frame of the pipeline at 1920x1080: 6 partitions, 3 instances", " ms", 8),
        ("map_ms", "A frame of the map at 1920x1080: 5 brokers, 50 topics, 60 students", " ms", 8),
        ("pause_consume_ms", "Longest pause of the window in a flood of consumes", " ms", 50),
        ("pause_produce_ms", "Longest pause of the window in a flood of produces", " ms", 50),
        ("idle_percent", "CPU of an idle window", "%", 2),
        ("idle_by_time_percent", "The same, with the charts moving by time", "%", 2),
    ):
        row(figure, f"{figures[name]:.1f}{unit}", f"under {limit}{unit}", figures[name] < limit)


def main() -> int:
    build = Path(sys.argv[1])
    peer = sys.argv[2].rstrip("/") if len(sys.argv) > 2 else None
    if peer and (not peer.startswith("http://") or urlsplit(peer).hostname not in {"127.0.0.1", "localhost", "::1"}):
        print("The peer must run on this machine, at a URL such as http://127.0.0.1:8001.", file=sys.stderr)
        return 2
    if shutil.disk_usage(build).free < 2e9:
        print(f"The benchmark needs 2 GB free in {build}.", file=sys.stderr)
        return 1
    try:
        if peer:
            fill(peer, f"{TOPIC}-warm-up", 50)
    except (OSError, RuntimeError) as error:
        print(f"The peer at {peer} does not take records: {error}", file=sys.stderr)
        return 1

    print("This takes about five minutes." + ("" if peer else " Give a peer's URL to compare."), file=sys.stderr)
    print("| Figure | Measured | Target | |\n|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as name:
        scratch = Path(name)
        write_log(scratch / "large", LARGE)
        subprocess.run(["sync"], check=True)  # Or writing that log back would disturb the first trials.
        measure_rates(build, scratch, peer)
        measure_opening(build, scratch)
        measure_window(build, scratch)
        measure_going_back(build)
    measure_segments(build)
    measure_crowds(build)
    return 0


if __name__ == "__main__":
    sys.exit(main())
