"""Exactly-once programs under `kill -9`, and Kafka's tool for transactions, on Mini Kafka and on a real broker."""

import re
import tempfile
import time
import unittest
from collections import defaultdict
from contextlib import closing
from itertools import accumulate
from pathlib import Path

from kafka import Kafka, classpath, java
from libraries import SOURCES, Running, eventually, installed, python, run
from mini import Mini
from raw import Connection, batch
from tools import Tools, on_both

INPUT = {f"key-{key}": list(range(key, 300, 5)) for key in range(5)}
DOUBLED = {key: [2 * it for it in values] for key, values in INPUT.items()}


def doubler(*words):
    return java("Doubler", *words, also=installed("doubler", ("javac", "-cp", classpath(), "Doubler.java")))


def prepare(tools, name):
    for topic in ("in", "out"):
        tools("topics", f"--create --topic {name}-{topic} --partitions 2")
    lines = "".join(f"{key} {it}\n" for key, values in INPUT.items() for it in values)
    assert run(["kcat", "-b", tools.server, "-P", "-K", " ", "-t", f"{name}-in"], lines)[0] == 0


def output_of(server, name, isolation="read_committed"):
    options = ["-Ceq", "-t", f"{name}-out", "-f", "%k %s\n", "-X", f"isolation.level={isolation}"]
    found = defaultdict(list)
    for key, value in re.findall(r"(?m)^(key-\d) (\d+)$", run(["kcat", "-b", server, *options])[1]):
        found[key].append(int(value))
    return dict(sorted(found.items()))


def count(output):
    return sum(map(len, output.values()))


class TransactionsTest(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.mini = cls.enterClassContext(Mini(scratch / "mini", kafka_port=0))
        kafka = cls.enterClassContext(Kafka(scratch / "kafka"))
        kafka.ask("create", "ready")
        cls.both = Tools(cls.mini.kafka, scratch / "ours"), Tools(f"127.0.0.1:{kafka.port}", scratch / "theirs")

    def kill_in_transactions(self, name, command, expected, lines_before_kills):
        def steps(tools):
            prepare(tools, name)
            for lines in lines_before_kills:
                with Running(command(tools)) as program:
                    self.assertTrue(eventually(lambda lines=lines: len(program.lines) >= lines, 120))
                    program.process.kill()
                if tools.server == self.mini.kafka and lines == lines_before_kills[1]:
                    self.mini.process.kill()  # The broker dies too, with that transaction open.
                    self.mini.restart()
            with Running(command(tools)) as program:
                eventually(lambda: count(output_of(tools.server, name)) >= count(expected), 120)
                program.process.kill()

            self.assertEqual(output_of(tools.server, name), expected)
            self.assertGreater(count(output_of(tools.server, name, "read_uncommitted")), count(expected))
            tools.note("the output", repr(output_of(tools.server, name)))

        command(self.both[0])  # It installs what it needs only once.
        on_both(self, steps, *self.both)

    def test_java_writes_each_record_once(self):
        self.kill_in_transactions("java", lambda tools: doubler("loop", tools.server, "java"), DOUBLED, (3, 5, 1))

    def test_librdkafka_writes_each_record_once(self):
        def command(tools):
            return [python(), SOURCES / "doubler.py", tools.server, "rd"]

        self.kill_in_transactions("rd", command, DOUBLED, (3, 5, 1))

    def test_streams_with_exactly_once_v2_sums_each_record_once(self):
        def command(tools):
            return doubler("streams", tools.server, "streams", str(tools.folder))

        sums = {key: list(accumulate(values)) for key, values in INPUT.items()}
        self.kill_in_transactions("streams", command, sums, (60, 90, 25))

    def test_the_tool_lists_describes_and_ends_a_transaction(self):
        def steps(tools):
            tools("topics", "--create --topic held")
            with closing(Connection(int(tools.server.split(":")[1]))) as connection:

                def start():
                    connection.ask("FindCoordinator", 1, Key="slow", KeyType=1)
                    answer = connection.ask("InitProducerId", 4, TransactionalId="slow", TransactionTimeoutMs=600_000)
                    return answer["ErrorCode"] == 0 and answer

                producer = eventually(start)
                records = batch([int(time.time() * 1000)], producer=(producer["ProducerId"], 0, 0), attributes=0x10)
                data = [{"Name": "held", "PartitionData": [{"Records": records}]}]
                connection.ask("Produce", 12, TransactionalId="slow", Acks=-1, TimeoutMs=9_000, TopicData=data)

            def record(options):
                output = tools("transactions", options)
                return tools.note(options, re.sub(r"-?\d+", "N", output)) and output

            self.assertRegex(tools("transactions", "list"), r"slow 1 \d+ Ongoing")
            self.assertRegex(record("describe --transactional-id slow"), r"Ongoing 600000 \d+ \d+ held-0")
            self.assertRegex(record("describe-producers --topic held --partition 0"), r" 0 \d+ 0$")
            record("find-hanging --broker-id 1 --max-transaction-timeout 0")
            record("forceTerminateTransaction --transactionalId slow")
            self.assertRegex(record("describe-producers --topic held --partition 0"), r" None$")

        on_both(self, steps, *self.both)
