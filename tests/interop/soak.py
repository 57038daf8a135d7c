"""Keeps the window under every kind of load, with faults and kills, then accounts for every acknowledged record.

usage: soak.py MINUTES [valgrind]      It needs a display. docs/hardening.md has the method.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from itertools import chain, cycle
from pathlib import Path
from statistics import median

from cluster import free_ports
from libraries import python

BINARY = Path(os.environ["MINIKAFKA"])
VALGRIND = ["valgrind", "--quiet", "--error-exitcode=9", "--fair-sched=yes", "--leak-check=full"]
VALGRIND += ["--show-leak-kinds=definite", "--errors-for-leak-kinds=definite", "--num-callers=24"]
VALGRIND += ["--child-silent-after-fork=yes", f"--suppressions={Path(__file__).with_name('valgrind.supp')}"]
# Qt's compiled regular expressions, and its hash when seeded, read past the end of a string on purpose.
PLAIN_QT = {"QT_ENABLE_REGEXP_JIT": "0", "QT_HASH_SEED": "0"}


def row(figure, measured, is_met=None):
    print(f"| {figure} | {measured} | {'' if is_met is None else 'met' if is_met else 'MISSED'} |", flush=True)
    return is_met is not False


def usage_of(pid):
    kilobytes = int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])
    return kilobytes * 1024 / 1e6, len(os.listdir(f"/proc/{pid}/fd"))


def press(*keys):
    command = [
        "xdotool",
        "search",
        "--sync",
        "--onlyvisible",
        "--name",
        "Mini Kafka",
        "windowfocus",
        "key",
        "--delay",
        "200",
    ]
    subprocess.run([*command, *keys], check=True)


class Window:
    def __init__(self, command, home, load, features):
        self.command, self.load, self.features = command, load, features
        self.environment = {**os.environ, "XDG_CONFIG_HOME": str(home), "XDG_DATA_HOME": str(home), **PLAIN_QT}
        self.kills = 0

    def start(self):
        self.process = subprocess.Popen(self.command, env=self.environment)
        self.load.wait_for_start()
        self.features.start()

    def kill_and_start(self):
        with self.load.is_up:
            assert self.process.poll() is None, "the program has ended by itself"
            self.process.kill()
            self.process.wait()
            self.kills += 1
            self.start()


def disturb(load, window, seconds, kills):
    """One broker at a time is harmed for 5 s in every 10, while the window goes through its views and themes."""
    draw, samples = random.Random(1), []
    keys = cycle(["ctrl+Next", "ctrl+Next", "ctrl+t", "ctrl+4", "F11", "ctrl+5", "ctrl+6", "ctrl+Next", "F11"])
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        broker = draw.randint(1, 3)
        harm, cure = draw.choice([("stop", "start"), ("pause", "resume"), ("slow?delay_ms=1500", "slow?delay_ms=0")])
        for act in (harm, cure):
            load.must("POST", f"/brokers/{broker}/{act}")
            press(next(keys))
            time.sleep(5)
        load.call("POST", "/brokers/elect-preferred")
        load.check()
        samples.append(usage_of(window.process.pid))
        if kills and len(samples) % 3 == 0:
            window.kill_and_start()
    return samples


def report_usage(samples):
    """The first third is for caches and histories to fill."""
    third = len(samples) // 3
    verdicts = []
    for name, column, unit in (("Resident memory", 0, " MB"), ("Open descriptors", 1, "")):
        middle, last = (median(it[column] for it in part) for part in (samples[third:-third], samples[-third:]))
        figure = f"{name}: the middle third, then the last"
        verdicts.append(row(figure, f"{middle:.0f}{unit}, then {last:.0f}{unit}", last <= middle * 1.05))
    return all(verdicts)


def soak(seconds, under_valgrind, home):
    from soak_features import Features  # These need confluent-kafka.
    from soak_load import Load

    http_port, kafka_port, *_ = free_ports(7)
    command = [BINARY, "--data", home / "data", "--http-port", http_port, "--kafka-port", kafka_port]
    load = Load(http_port, kafka_port, slowness=20 if under_valgrind else 1)
    features = Features(load, home)
    window = Window([*(VALGRIND if under_valgrind else []), *map(str, command)], home, load, features)
    try:
        with load:
            window.start()
            load.start(features.activities())
            # Only a program that lives long can show that its memory is flat, and valgrind reports only at the end.
            faults = len(disturb(load, window, seconds / 4, kills=not under_valgrind))
            samples = disturb(load, window, seconds * 3 / 4, kills=False)
            if not under_valgrind:
                window.kill_and_start()
        print("| Figure | Measured | |\n|---|---|---|")
        row("Broker faults; kills of the program", f"{faults + len(samples)}; {window.kills}")
        verdicts = [under_valgrind or report_usage(samples)]
        verdicts += [row(*it) for it in chain(load.account(), features.account())]
    finally:
        window.process.terminate()
        status = window.process.wait()
    ending = "valgrind finds no fault" if under_valgrind else "The window closes cleanly"
    verdicts.append(row(ending, f"status {status}", status == 0))
    return all(verdicts)


if __name__ == "__main__":
    if not find_spec("confluent_kafka"):
        os.execv(python(), [python(), *sys.argv])
    scratch = Path(tempfile.mkdtemp(prefix="soak-", dir=BINARY.parent))
    print(f"If the soak fails, its data stays in {scratch}", file=sys.stderr)
    if not soak(60 * int(sys.argv[1]), "valgrind" in sys.argv, scratch):
        sys.exit(1)
    shutil.rmtree(scratch)
