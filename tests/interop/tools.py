"""Kafka's command-line tools, by the names of their scripts, aimed at one cluster."""

import re
from concurrent.futures import ThreadPoolExecutor

from kafka import java
from libraries import Running, run

CLASSES = {
    "configs": "ConfigCommand",
    "console-consumer": "consumer.ConsoleConsumer",
    "console-producer": "ConsoleProducer",
    "console-share-consumer": "consumer.ConsoleShareConsumer",
    "consumer-groups": "consumer.group.ConsumerGroupCommand",
    "delete-records": "DeleteRecordsCommand",
    "features": "FeatureCommand",
    "get-offsets": "GetOffsetShell",
    "groups": "GroupsCommand",
    "leader-election": "LeaderElectionCommand",
    "log-dirs": "LogDirsCommand",
    "producer-perf-test": "ProducerPerformance",
    "reassign-partitions": "reassign.ReassignPartitionsCommand",
    "share-groups": "consumer.group.ShareGroupCommand",
    "topics": "TopicCommand",
    "acls": "AclCommand",
    "transactions": "TransactionsCommand",
}


class Tools:
    def __init__(self, server, folder):
        self.server, self.folder = server, folder
        self.transcript = []
        folder.mkdir(parents=True, exist_ok=True)

    def command(self, name, options):
        return java(f"org.apache.kafka.tools.{CLASSES[name]}", "--bootstrap-server", self.server, *options.split())

    def attempt(self, name, options, text=""):
        """Its exit status, and what it prints, with single spaces."""
        status, output = run(self.command(name, options), text)
        return status, " ".join(output.split())

    def __call__(self, name, options, text=""):
        status, output = self.attempt(name, options, text)
        assert status == 0, f"{name} {options}: {output}"
        return output

    def start(self, name, options):
        return Running(self.command(name, options))

    def file(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def note(self, step, output):
        """Keeps the output for a comparison with another cluster, without the ids that each cluster invents."""
        output = re.sub(r"TopicId: \S+", "TopicId: ID", output.replace(str(self.folder), "FOLDER"))
        self.transcript.append((step, output.replace(self.server, "SERVER")))
        return output

    def record(self, name, options, text=""):
        return self.note(f"{name} {options}".replace(str(self.folder), "FOLDER"), self(name, options, text))


def on_both(test, steps, ours, theirs):
    """Takes the steps on both clusters at once, and compares what they noted."""
    ours.transcript, theirs.transcript = [], []
    with ThreadPoolExecutor() as pool:
        list(pool.map(steps, (ours, theirs)))
    test.assertTrue(ours.transcript)
    for mine, kafkas in zip(ours.transcript, theirs.transcript, strict=True):
        with test.subTest(mine[0]):
            test.assertEqual(mine, kafkas)
