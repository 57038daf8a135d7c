"""Real Kafka clients, at pinned versions, each behind a small driver in clients/ with the same jobs:

    produce SERVER TOPIC CODEC    sends each "KEY VALUE" line of its input, and fails unless all are acknowledged
    consume SERVER TOPIC CLIENT   prints each value, in the group of the topic's name; commits; leaves on SIGINT
    transact SERVER TOPIC WORD    like produce, in one transaction
    log-in                        tries something that Mini Kafka does not offer to this computer

The drivers for Java and confluent-kafka take more settings for the consumer after these words, as NAME=VALUE.

What they need is installed into the user's cache folder on first use.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from functools import cache
from pathlib import Path

from kafka import HERE, cache_folder, classpath, java
from mini import CODECS

SOURCES = HERE / "clients"

# A job in the background ignores SIGINT, and so do its children, unless it sets a handler.
signal.signal(signal.SIGINT, signal.default_int_handler)


@cache
def installed(name, *commands):
    """A folder with a copy of the drivers, in which the commands have been run."""
    sources = b"".join(file.read_bytes() for file in sorted(SOURCES.glob("*.*")))
    folder = cache_folder() / f"{name}-{hashlib.sha256(sources + repr(commands).encode()).hexdigest()[:12]}"
    if not (folder / "complete").exists():
        shutil.copytree(SOURCES, folder, dirs_exist_ok=True)
        for command in commands:
            subprocess.run(command, cwd=folder, check=True, timeout=900, stdout=subprocess.DEVNULL)
        (folder / "complete").touch()
    return folder


def python(*other_versions):
    pip = ("venv/bin/pip", "install", "--quiet", "--disable-pip-version-check")
    commands = [(sys.executable, "-m", "venv", "venv"), (*pip, "--requirement", "requirements.txt")]
    return installed("python", *commands, *((*pip, it) for it in other_versions)) / "venv/bin/python"


def node_folder():
    return installed("node", ("npm", "install", "--silent"))


def go_folder():
    return installed("go", ("go", "build", "-o", "driver", "with_franz.go"))


def kcat(job, server, topic, word):
    options = {
        "produce": ["-P", "-t", topic, "-K", " ", "-z", word, "-X", "linger.ms=100", "-X", "enable.idempotence=true"],
        "consume": ["-G", topic, "-uqE", "-X", f"client.id={word}", "-X", "auto.offset.reset=earliest"]
        + ["-X", "auto.commit.interval.ms=200", "-X", "heartbeat.interval.ms=300", topic],
        "transact": ["-P", "-t", topic, "-K", " ", "-X", "transactional.id=t"],
        "log-in": ["-L", "-X", "security.protocol=SASL_PLAINTEXT", "-X", "sasl.mechanism=PLAIN"]
        + ["-X", "sasl.username=a", "-X", "sasl.password=b"],
    }
    return ["kcat", "-b", server, *options[job]]


def java_driver(*words):
    folder = installed("java", ("javac", "-XDignore.symbol.file", "-cp", classpath(), "WithJava.java"))
    return java("WithJava", *words, also=folder)


def kafka_python(*version):
    return lambda *words: [python(*version), SOURCES / "with_kafka_python.py", *words]


COMMANDS = {
    "kcat": kcat,
    "java": java_driver,
    "confluent-kafka": lambda *words: [python(), SOURCES / "with_confluent.py", *words],
    "kafka-python": kafka_python(),
    "kafka-python-2.3": kafka_python("kafka-python==2.3.2"),
    "kafka-python-2.0": kafka_python("kafka-python==2.0.2"),
    "kafkajs": lambda *words: ["node", node_folder() / "with_kafkajs.mjs", *words],
    "franz-go": lambda *words: [go_folder() / "driver", *words],
}
for library in ("java", "confluent-kafka"):
    COMMANDS[f"{library}-consumer"] = lambda *words, it=library: COMMANDS[it](*words, "group.protocol=consumer")
LIBRARIES = ("kcat", "java", "java-consumer") if os.environ.get("MINIKAFKA_QUICK") else tuple(COMMANDS)


def codecs_of(library):
    return ("none", "gzip") if library == "kafkajs" else CODECS


def run(command, text="", timeout=90):
    """Its exit status, and all that it printed."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(command, input=text, text=True, timeout=timeout, check=False, **streams)
    return done.returncode, done.stdout


def eventually(look, seconds=60):
    """What `look` returns once that is true, or else at the end."""
    deadline = time.monotonic() + seconds
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return found


class Running:
    """A program that goes on until the `with` ends. `lines` is what it has printed."""

    def __init__(self, command, folder=None):
        self.command, self.folder, self.lines = command, Path(folder or "."), []

    def __enter__(self):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command, cwd=self.folder, text=True, start_new_session=True, **streams)
        self.reader = threading.Thread(target=lambda: self.lines.extend(it.strip() for it in self.process.stdout))
        self.reader.start()
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.reader.join()
        self.process.stdout.close()
