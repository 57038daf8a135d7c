"""Kafka's own command-line tools, on Mini Kafka's port."""

import tempfile
import unittest
from pathlib import Path

from libraries import eventually
from mini import Mini
from tools import Tools


class ToolsTest(unittest.TestCase):
    def setUp(self):
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.mini = self.enterContext(Mini(scratch / "data", kafka_port=0))
        self.tool = Tools(self.mini.kafka, scratch)

    def test_topics_and_configs(self):
        self.tool("topics", "--create --topic t --partitions 2 --replication-factor 3 --config retention.ms=5000")
        self.tool("topics", "--alter --topic t --partitions 3")
        self.tool("configs", "--alter --topic t --add-config cleanup.policy=compact --delete-config retention.ms")
        self.assertIn("cleanup.policy=compact sensitive=false", self.tool("configs", "--describe --topic t"))
        self.mini.call("POST", "2/stop", root="brokers")
        described = self.tool("topics", "--describe --topic t")
        self.assertIn("PartitionCount: 3 ReplicationFactor: 3 Configs: cleanup.policy=compact Topic:", described)
        self.assertIn("Partition: 1 Leader: 3 Replicas: 2,3,1 Isr: 3,1", described)
        self.tool("topics", "--create --topic u")
        self.tool("topics", "--delete --topic t")
        self.assertEqual(self.tool("topics", "--list"), "u")

    def test_console_clients_groups_and_offsets(self):
        self.tool("console-producer", "--topic t", "a\nb\nc\nd\n")
        self.assertIn("a b c ", self.tool("console-consumer", "--topic t --group g --from-beginning --max-messages 3"))
        self.assertIn("g t 0 3 4 1 - - -", self.tool("consumer-groups", "--describe --group g"))
        reset = "--reset-offsets --group g --topic t --to-offset 1 --execute"
        self.assertIn("g t 0 1", self.tool("consumer-groups", reset))

        with self.tool.start("console-consumer", "--topic t --group g") as reader:
            self.assertTrue(eventually(lambda: reader.lines == ["b", "c", "d"]))
            self.assertIn("/127.0.0.1 console-consumer", self.tool("consumer-groups", "--describe --group g"))
            self.assertIn("only be reset if the group 'g' is inactive", self.tool("consumer-groups", reset))
        self.assertEqual(self.tool("consumer-groups", "--list"), "g")
        self.assertIn("successful", self.tool("consumer-groups", "--delete --group g"))
        self.assertEqual(self.mini.call("GET", "t/groups")["groups"], [])

        cut = self.tool.file("cut.json", '{"version": 1, "partitions": [{"topic": "t", "partition": 0, "offset": 2}]}')
        self.assertIn("low_watermark: 2", self.tool("delete-records", f"--offset-json-file {cut}"))
        self.assertEqual(self.tool("get-offsets", "--topic t --time earliest"), "t:0:2")
        self.assertEqual(self.tool("get-offsets", "--topic t"), "t:0:4")

    def test_producer_perf_test(self):
        output = self.tool("producer-perf-test", "--topic t --num-records 50000 --record-size 100 --throughput -1")
        self.assertIn("50000 records sent", output)
        self.assertEqual(self.mini.call("GET", "t")["partitions"][0]["records"], 50_000)

    def test_a_tool_that_needs_what_is_not_served_is_told_so(self):
        self.mini.call("POST", "t")
        for name, options in (
            ("acls", "--list"),
            ("features", "upgrade --feature group.version=1"),
        ):
            with self.subTest(name):
                self.assertIn("does not support", self.tool.attempt(name, options)[1])
