"""Real Apache Kafka: its jars, its tools, and one broker on loopback."""

import hashlib
import os
import socket
import subprocess
import time
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent


def cache_folder():
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "minikafka"


@cache
def classpath():
    """Fetches the jars into the user's cache folder, once for each version of pom.xml."""
    pom = HERE / "pom.xml"
    jars = cache_folder() / f"kafka-{hashlib.sha256(pom.read_bytes()).hexdigest()[:12]}"
    if not (jars / "complete").exists():
        fetch = ["dependency:copy-dependencies", "-DincludeScope=runtime", f"-DoutputDirectory={jars}"]
        subprocess.run(["mvn", "--quiet", "--batch-mode", "--file", str(pom), *fetch], check=True, timeout=900)
        (jars / "complete").touch()
    return f"{jars}/*"


def java(*arguments, also=None, at_full_speed=False):
    options = ["-Xmx512m", "-Dfile.encoding=UTF-8", *([] if at_full_speed else ["-XX:TieredStopAtLevel=1"])]
    path = f"{classpath()}:{also}" if also else classpath()
    return ["java", *options, "-Dorg.slf4j.simpleLogger.defaultLogLevel=error", "-cp", path, *arguments]


def run_tool(*arguments):
    """All that it prints: Kafka's tools report most faults there, and not in their exit status."""
    done = subprocess.run(java(*arguments), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300, check=False)
    output = done.stdout.decode(errors="replace")
    assert done.returncode == 0, output
    return output


def dump_log(files, *options):
    return run_tool("org.apache.kafka.tools.DumpLogSegments", "--files", ",".join(map(str, files)), *options)


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


class Kafka:
    """Each `with` starts the broker and a client, and stops them cleanly. The files stay."""

    def __init__(self, folder, for_tests=True):
        self.logs = folder / "logs"
        self.output = folder / "output.txt"
        self.properties = folder / "server.properties"
        self.port, controller = free_ports(2)
        listeners = f"PLAINTEXT://127.0.0.1:{self.port},CONTROLLER://127.0.0.1:{controller}"
        settings = {
            "process.roles": "broker,controller",
            "node.id": 1,
            "listeners": listeners,
            "advertised.listeners": listeners,
            "controller.quorum.bootstrap.servers": f"127.0.0.1:{controller}",
            "controller.listener.names": "CONTROLLER",
            "log.dirs": self.logs,
            "log.retention.ms": -1,
            "offsets.topic.num.partitions": 1,
            "offsets.topic.replication.factor": 1,
            "transaction.state.log.num.partitions": 1,
            "transaction.state.log.replication.factor": 1,
            "transaction.state.log.min.isr": 1,
            "share.coordinator.state.topic.num.partitions": 1,
            "share.coordinator.state.topic.replication.factor": 1,
            "share.coordinator.state.topic.min.isr": 1,
        }
        if for_tests:
            settings["log.cleaner.backoff.ms"] = 200
            settings["log.cleaner.dedupe.buffer.size"] = 4_000_000
            settings["group.initial.rebalance.delay.ms"] = 0
            settings["group.consumer.assignment.interval.ms"] = 0
            settings["group.share.assignment.interval.ms"] = 0
            settings["group.share.min.record.lock.duration.ms"] = 1000
        settings |= self.more_settings(listeners)
        folder.mkdir(parents=True)
        self.properties.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        cluster = "--cluster-id=bWluaWthZmthLWludGVyb3"
        run_tool("kafka.tools.StorageTool", "format", "--standalone", cluster, "-c", str(self.properties))

    def more_settings(self, _listeners):
        return {}

    def __enter__(self):
        with self.output.open("a") as output:
            self.broker = subprocess.Popen(java("kafka.Kafka", str(self.properties)), stdout=output, stderr=output)
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0 or self.broker.poll() is not None:
                    break
            time.sleep(0.2)
        command = java(str(HERE / "Client.java"), f"127.0.0.1:{self.port}")
        self.client = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        return self

    def __exit__(self, *_):
        self.client.kill()
        self.client.communicate()
        self.broker.terminate()
        try:
            self.broker.wait(60)
        except subprocess.TimeoutExpired:
            self.broker.kill()

    def ask(self, *words):
        """One command for Client.java. Returns the lines of its answer."""
        print(*words, file=self.client.stdin, flush=True)
        lines = []
        while (line := self.client.stdout.readline()) != "done\n":
            assert line, f"The client failed at {words[:2]}. The broker said:\n{self.output.read_text()}"
            lines.append(line.rstrip("\n"))
        return lines
