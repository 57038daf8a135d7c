"""Measures a shared broker under a whole class, and a large import. docs/performance.md describes the method.

usage: bench_class.py BUILD_FOLDER
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench import figures_from, row
from guests import FLOOD_S, GUESTS, PER_SECOND


def figures_of_window(build: Path, scratch: Path, script: str) -> dict[str, float]:
    command = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", "env", "QT_QPA_PLATFORM=xcb"]
    command += [str(build / "window_bench"), str(scratch / script), str(Path(__file__).with_name(script))]
    return figures_from(command)


def measure_votes(build: Path, scratch: Path) -> None:
    it = figures_of_window(build, scratch, "votes.py")
    votes = f"{it['votes_lost']:.0f} lost; {it['votes_ms']:.0f} ms, {it['votes_ratio']:.2f}× as many `GET /me`"
    row("200 guests vote at once", votes, "all counted, within 1 s", it["votes_lost"] == 0 and it["votes_ms"] < 1000)
    work = f"receipts in {it['receipts_ms']:.0f} ms; {it['marked']:.0f} marked after {it['marked_ms']:.0f} ms"
    row("They hand in at once", work, "all marked", it["marked"] == GUESTS)
    row("Longest pause of the window meanwhile", f"{it['pause_ms']:.1f} ms", "under 50 ms", it["pause_ms"] < 50)


def measure_class(build: Path, scratch: Path) -> None:
    it = figures_of_window(build, scratch, "guests.py")
    flood = f"the flood had {it['flood_refused']:,.0f} of {it['flood_requests']:,.0f} refused"
    failed = f"{it['failures']:.0f} of {GUESTS * PER_SECOND * FLOOD_S:,}; {flood}"
    row("200 guests and one flooding: honest requests that fail", failed, "none", it["failures"] == 0)
    p99 = f"{it['flooded_p99_ms']:.1f} ms, {it['flooded_p99_ms'] / it['calm_p99_ms']:.2f}× that with no flood"
    row("Their p99", p99, "under 50 ms", it["flooded_p99_ms"] < 50)
    row("Longest pause of the window meanwhile", f"{it['pause_ms']:.1f} ms", "under 50 ms", it["pause_ms"] < 50)


def cost_of(command: list[str]) -> tuple[float, float]:
    """Seconds, and the peak of resident memory in MB."""
    start = time.monotonic()
    with tempfile.NamedTemporaryFile("r") as report:
        subprocess.run(
            ["time", "--format=%M", f"--output={report.name}", *command], stdout=subprocess.DEVNULL, check=True
        )
        return time.monotonic() - start, int(report.read()) / 1000


def write_sample(path: Path, size: int) -> None:
    note = "x" * 80
    start, line, end = {
        ".jsonl": ("", f'{{{{"user":"user-{{0}}","amount":{{0}}.50,"note":"{note}"}}}}\n', ""),
        ".json": ("[", f'{{{{"user":"user-{{0}}","amount":{{0}}.50,"note":"{note}"}}}},', "{}]"),
        ".csv": ("user,amount,note\n", f'user-{{0}},{{0}}.50,"{note}"\n', ""),
        ".txt": ("", f"user-{{0}} paid {{0}}.50 for {note}\n", ""),
    }[path.suffix]
    block = "".join(line.format(number) for number in range(1, 5_000))
    with path.open("w") as file:
        file.write(start)
        file.writelines(block for _ in range(size // len(block)))
        file.write(end)


def measure_imports(build: Path, scratch: Path) -> None:
    for suffix, name in ((".jsonl", "JSON Lines"), (".json", "a JSON array"), (".csv", "CSV"), (".txt", "plain lines")):
        costs = []
        for size in (10**7, 10**9):
            sample, data = scratch / f"sample{suffix}", scratch / "data"
            write_sample(sample, size)
            costs.append(cost_of([str(build / "minikafka"), "import", "t", str(sample), "--data", str(data)]))
            os.remove(sample)
            shutil.rmtree(data)
        (_, small), (seconds, large) = costs
        measured = f"{large:.0f} MB, {large / small:.2f}× that for 10 MB; {seconds:.0f} s"
        row(f"Importing 1 GB of {name} into a plain topic: peak memory", measured, "flat", large < small + 20)


def main() -> int:
    build = Path(sys.argv[1])
    if shutil.disk_usage(build).free < 4e9:
        print(f"The benchmark needs 4 GB free in {build}.", file=sys.stderr)
        return 1
    print("| Figure | Measured | Target | |\n|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as name:
        measure_class(build, Path(name))
        measure_votes(build, Path(name))
        measure_imports(build, Path(name))
    return 0


if __name__ == "__main__":
    sys.exit(main())
