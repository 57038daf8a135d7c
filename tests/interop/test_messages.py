"""Each message that we serve, in each version and with every field set, has the bytes that Java's classes give it."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from kafka import HERE, run_tool

ADD_PARTITIONS_TO_TXN = 24


class MessagesTest(unittest.TestCase):
    def test_java_reads_our_bytes_and_writes_the_same(self):
        file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "messages.txt"
        tests = Path(os.environ["MINIKAFKA"]).parent / "core_tests"
        environment = {**os.environ, "MINIKAFKA_MESSAGES": str(file)}
        subprocess.run([tests, "messages_test"], env=environment, check=True, capture_output=True, timeout=60)
        ours = file.read_text().splitlines()
        theirs = run_tool(str(HERE / "Messages.java"), str(file)).splitlines()

        self.assertEqual(ours, theirs[: len(ours)])
        newest = {int(line.split()[0]): line.split()[2] for line in ours}
        self.assertEqual("3", newest[ADD_PARTITIONS_TO_TXN])
        newest[ADD_PARTITIONS_TO_TXN] = "5"  # Only brokers send versions 4 and 5, to each other.
        self.assertEqual([f"newest {key} {newest[key]}" for key in sorted(newest)], theirs[len(ours) :])
        print(f"{len(ours)} messages compared", end=" ")
