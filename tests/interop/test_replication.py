"""The replication lessons' scenarios, played step by step on Mini Kafka and on three real brokers."""

import json
import re
import signal
import tempfile
import time
import unittest
import urllib.error
from pathlib import Path

from cluster import BROKERS, Cluster
from mini import Mini


def stored(folder):
    return re.findall(rb"payment-\d", b"".join(file.read_bytes() for file in sorted(folder.glob("*.log"))))


class ReplicationTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.kafka = cls.enterClassContext(Cluster(scratch / "kafka"))

    def begin(self, topic, min_in_sync):
        self.topic, self.sent = topic, 0
        self.mini = self.enterContext(Mini(Path(self.enterContext(tempfile.TemporaryDirectory()))))
        self.mini.call("POST", topic, {"replicas": 3, "config": {"min.insync.replicas": min_in_sync}})
        self.kafka.thaw()
        self.kafka.start(*BROKERS)
        self.assertEqual(self.kafka.ask("create", topic, min_in_sync), "ok")
        self.compare()
        time.sleep(1)  # Until the followers fetch.
        self.produce(3)
        self.compare()

    def produce(self, count, acks="all"):
        for _ in range(count):
            value, self.sent = f"payment-{self.sent}", self.sent + 1
            try:
                ours = f"offset {self.mini.call('POST', f'{self.topic}/produce?acks={acks}&value={value}')['offset']}"
            except urllib.error.HTTPError as refusal:
                self.assertIn("NOT_ENOUGH_REPLICAS", json.load(refusal)["detail"])
                ours = "error NotEnoughReplicasException"
            self.assertEqual(self.kafka.ask("produce", self.topic, acks, value), ours)

    def act(self, broker, action):
        self.mini.call("POST", f"{broker}/{action}", root="brokers")

    def stop(self, broker, how=signal.SIGTERM):
        self.act(broker, "stop")
        self.kafka.stop(broker, how)
        self.kafka.thaw()
        self.compare()

    def start(self, broker):
        self.act(broker, "start")
        self.kafka.start(broker)
        return self.compare()

    def compare(self):
        """Who leads, who is in sync, and what a consumer can read. Returns the numbers of those payments."""
        if not self.kafka.running():
            return None
        partition = self.mini.call("GET", self.topic)["partitions"][0]
        state = f"{partition['leader']} leads {partition['isr']}" if partition["leader"] else "offline"
        readable = None
        if partition["leader"]:
            readable = [it["value"] for it in self.mini.call("GET", f"{self.topic}/consume?limit=99")["messages"]]
        for pause in (1, 0):  # It must also stay so.
            if not self.kafka.frozen:
                self.assertEqual(self.kafka.settle(state, "state", self.topic), state)
            if readable is not None:
                words = " ".join(readable)
                self.assertEqual(self.kafka.settle(words, "consume", self.topic), words)
            time.sleep(pause)
        return readable and [int(value[-1]) for value in readable]

    def assert_survivors(self, numbers):
        self.assertEqual(self.compare(), numbers)
        wanted = [b"payment-%d" % number for number in numbers]
        for broker in BROKERS:
            self.assertEqual(stored(self.kafka.folder / f"logs-{broker}" / f"{self.topic}-0"), wanted)
            self.assertEqual(stored(self.mini.folder / self.topic / f"broker-{broker}" / f"{self.topic}-0"), wanted)

    def test_the_watermark_waits_for_a_paused_follower(self):
        self.begin("watermark", 1)
        self.act(3, "pause")
        self.kafka.freeze(3)
        self.produce(2, acks=1)
        self.assertEqual(self.compare(), [0, 1, 2])
        self.act(3, "resume")
        self.kafka.thaw()
        self.assert_survivors([0, 1, 2, 3, 4])

    def test_acks_1_loses_what_only_the_leader_had(self):
        self.begin("leader", 1)
        self.act(1, "pause")
        self.kafka.freeze(2, 3)
        self.produce(2, acks=1)
        self.stop(1, signal.SIGKILL)
        self.produce(1)
        self.start(1)
        self.assert_survivors([0, 1, 2, 5])

    def test_acks_all_loses_nothing_and_refuses_below_the_minimum(self):
        self.begin("safe", 2)
        self.stop(1, signal.SIGKILL)
        self.produce(1)
        self.compare()
        self.stop(2)
        self.produce(1)
        self.produce(1, acks=1)
        self.assertEqual(self.compare(), [0, 1, 2, 3])
        self.start(1)
        self.start(2)
        self.assertEqual(self.mini.call("POST", f"{self.topic}/elect-preferred")["moved"], 1)
        self.assertEqual(self.kafka.ask("prefer", self.topic), "ok")
        self.assert_survivors([0, 1, 2, 3, 5])

    def leave_only_a_stale_replica(self, topic):
        self.begin(topic, 2)
        self.stop(3)
        self.produce(3)
        self.stop(2)
        self.stop(1)
        self.assertIsNone(self.start(3))

    def test_a_stale_replica_does_not_lead(self):
        self.leave_only_a_stale_replica("consistent")
        self.start(1)
        self.start(2)
        self.assert_survivors([0, 1, 2, 3, 4, 5])

    def test_an_unclean_election_loses_what_was_read(self):
        self.leave_only_a_stale_replica("available")
        self.mini.call("PATCH", self.topic, {"config": {"unclean.leader.election.enable": True}})
        self.assertEqual(self.kafka.ask("unclean", self.topic), "ok")
        self.compare()
        self.start(1)
        self.start(2)
        self.assert_survivors([0, 1, 2])
