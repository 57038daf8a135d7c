"""Prometheus's own promtool accepts our /metrics. This is quick: it needs no running Kafka."""

import subprocess
import tempfile
import unittest
import urllib.request
from pathlib import Path

from mini import Mini, sample_records


class MetricsTest(unittest.TestCase):
    def setUp(self):
        self.mini = self.enterContext(Mini(Path(self.enterContext(tempfile.TemporaryDirectory()))))

    def checked_metrics(self):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{self.mini.url}/metrics") as response:
            text = response.read().decode()
        check = subprocess.run(
            ["promtool", "check", "metrics"], input=text, capture_output=True, text=True, check=False
        )
        self.assertEqual((check.returncode, check.stdout + check.stderr), (0, ""))
        return text

    def test_an_empty_cluster(self):
        self.assertIn("underreplicatedpartitions 0\n", self.checked_metrics())

    def test_a_cluster_in_trouble_with_an_awkward_group_name(self):
        self.mini.call("POST", "orders", {"replicas": 3})
        self.mini.produce("orders", sample_records(12))
        self.mini.call("POST", "orders/commit", {"group": 'a "b" \\ é}', "next_offset": 5})
        self.mini.call("POST", "1/stop", root="brokers")
        text = self.checked_metrics()
        self.assertIn("underreplicatedpartitions 1\n", text)
        self.assertIn(r'{consumergroup="a \"b\" \\ é}",topic="orders",partition="0"} 7', text)
