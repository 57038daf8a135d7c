"""Makes the pictures in docs/ from the real app. Run it with `./run screenshots [NAME...]`.

usage: main.py FOLDER [NAME...]      The app is $MINIKAFKA. With no names, it makes every picture.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import scenes
from desktop import open_desktop
from tour import record_tour

STILLS = {
    "window": scenes.window,
    "segments": scenes.segments,
    "groups": scenes.groups,
    "replication": scenes.replication,
    "cluster": scenes.cluster,
    "metrics": scenes.metrics,
    "pipeline": scenes.pipeline,
    "share-groups": scenes.share_groups,
    "kafka-port": scenes.kafka_port,
    "real-kafka": scenes.real_kafka,
    "speed-lab": scenes.speed_lab,
    "import": scenes.import_preview,
    "sharing": scenes.sharing,
    "student-page": scenes.student_page,
    "vote": scenes.vote,
    "gradebook": scenes.gradebook,
}
NAMES = [*STILLS, "tour"]


def set_up_network() -> None:
    """In a network namespace the usual ports are free, and no picture can show this computer's addresses."""
    if os.environ.get("MINIKAFKA_OUTER_NETWORK") in (None, os.readlink("/proc/self/ns/net")):
        sys.exit("Run this with ./run screenshots, which gives it a network of its own.")
    commands = ["link set lo up", "link add room type veth peer name desk", "link set room up", "link set desk up"]
    commands.append(f"address add {scenes.TEACHER}/24 dev desk")
    commands += [f"address add {address}/32 dev lo" for address in scenes.STUDENTS.values()]
    for command in commands:
        subprocess.run(["ip", *command.split()], check=True)


def main(folder: Path, names: list[str]) -> None:
    if unknown := [name for name in names if name not in NAMES]:
        sys.exit(f"There is no picture called {unknown[0]}. The names are: {' '.join(NAMES)}")
    set_up_network()
    for name in names:
        file = folder / f"{name}.{'png' if name in STILLS else 'gif'}"
        # /tmp may be in memory, and the speed lab needs a disk.
        with tempfile.TemporaryDirectory(dir="/var/tmp") as home, open_desktop(Path(home)) as desktop:
            if name in STILLS:
                STILLS[name](desktop).save(file, optimize=True)
            else:
                record_tour(desktop, file)
        print(file, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or NAMES)
