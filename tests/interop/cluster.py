"""Three real Kafka brokers and their controller, each a process on loopback."""

import signal
import subprocess
import time

from kafka import HERE, free_ports, java, run_tool

BROKERS = (1, 2, 3)
CONTROLLER = 9


class Cluster:
    def __init__(self, folder, ports=None):
        self.folder = folder
        self.ports = dict(zip((*BROKERS, CONTROLLER), ports or free_ports(4), strict=True))
        self.processes = {}
        self.frozen = set()
        folder.mkdir(parents=True)
        for node, port in self.ports.items():
            settings = {
                "process.roles": "controller" if node == CONTROLLER else "broker",
                "node.id": node,
                "listeners": f"{'CONTROLLER' if node == CONTROLLER else 'PLAINTEXT'}://127.0.0.1:{port}",
                "listener.security.protocol.map": "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT",
                "controller.quorum.voters": f"{CONTROLLER}@127.0.0.1:{self.ports[CONTROLLER]}",
                "controller.listener.names": "CONTROLLER",
                "log.dirs": folder / f"logs-{node}",
                "log.cleaner.dedupe.buffer.size": 4_000_000,
                "auto.leader.rebalance.enable": "false",
                "broker.heartbeat.interval.ms": 500,
                "broker.session.timeout.ms": 15_000,  # A frozen broker must stay in sync for a while.
                "replica.fetch.wait.max.ms": 100,
                "unclean.leader.election.interval.ms": 500,
                **self.more_settings(node),
            }
            self.properties(node).write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
            cluster = "--cluster-id=bWluaWthZmthLWludGVyb3"
            run_tool("kafka.tools.StorageTool", "format", cluster, "-c", str(self.properties(node)))

    def more_settings(self, _node):
        return {}

    def properties(self, node):
        return self.folder / f"{node}.properties"

    def __enter__(self):
        command = java(str(HERE / "Replicas.java"))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.client = subprocess.Popen(command, text=True, **pipes)
        return self

    def __exit__(self, *_):
        for process in (self.client, *self.processes.values()):
            process.kill()
            process.communicate()

    def running(self):
        return sorted(self.processes.keys() - {CONTROLLER} - self.frozen)

    def ask(self, *words):
        print(f"127.0.0.1:{self.ports[self.running()[0]]}", *words, file=self.client.stdin, flush=True)
        return self.client.stdout.readline().rstrip("\n")

    def settle(self, wanted, *question):
        """Kafka acts in its own time. Returns its answer once that is the wanted one, or else after 90 seconds."""
        deadline = time.monotonic() + 90
        while (answer := self.ask(*question)) != wanted and time.monotonic() < deadline:
            time.sleep(0.3)
        return answer

    def start(self, *brokers):
        for node in {CONTROLLER, *brokers} - self.processes.keys():
            with (self.folder / f"{node}.txt").open("a") as output:
                command = java("kafka.Kafka", str(self.properties(node)))
                self.processes[node] = subprocess.Popen(command, stdout=output, stderr=output)
        wanted = str(self.running())
        assert self.settle(wanted, "brokers") == wanted, (self.folder / f"{brokers[0]}.txt").read_text()

    def stop(self, broker, how=signal.SIGTERM):
        process = self.processes.pop(broker)
        process.send_signal(how)
        process.wait(120)

    def freeze(self, *brokers):
        for broker in brokers:
            self.processes[broker].send_signal(signal.SIGSTOP)
        self.frozen.update(brokers)
        time.sleep(1)  # For the fetches that they left waiting to be answered, with nothing.

    def thaw(self):
        while self.frozen:
            self.processes[self.frozen.pop()].send_signal(signal.SIGCONT)
