"""The tools with which people operate a cluster, on Mini Kafka and on three real brokers."""

import json
import re
import tempfile
import unittest
from pathlib import Path

from cluster import BROKERS, Cluster
from libraries import eventually
from mini import Mini
from tools import Tools, on_both

MEMBER_ID = r"(console-consumer-[0-9a-f-]{8,}|(?<= )[\w-]{22}(?= /127))"


class OperationsTest(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        mini = cls.enterClassContext(Mini(scratch / "mini", kafka_port=0))
        for broker in BROKERS:
            mini.call("POST", f"{broker}/start", root="brokers")
        kafka = cls.enterClassContext(Cluster(scratch / "kafka"))
        kafka.start(*BROKERS)
        cls.both = Tools(mini.kafka, scratch / "ours"), Tools(f"127.0.0.1:{kafka.ports[1]}", scratch / "theirs")

    def await_places(self, tools, topic, wanted):
        """For each partition: its leader, its replicas, and its ISR in the order of the numbers."""

        def places():
            rows = re.findall(
                r"Leader: (\S+) Replicas: (\S+) Isr: (\S+)", tools("topics", f"--describe --topic {topic}")
            )
            return [f"{leader} {replicas} {''.join(sorted(isr.split(',')))}" for leader, replicas, isr in rows]

        eventually(lambda: places() == wanted)
        self.assertEqual(places(), wanted)

    def test_a_reassignment_an_election_and_the_log_folders(self):
        def steps(tools):
            def move(replicas):
                plan = {"version": 1, "partitions": [{"topic": "moved", "partition": 0, "replicas": replicas}]}
                return f"--reassignment-json-file {tools.file('plan.json', json.dumps(plan))}"

            tools.record("topics", "--create --topic moved --replica-assignment 1:2,2:3")
            tools("console-producer", "--topic moved --sync --reader-property parse.key=true", "a\t1\nb\t2\nc\t3\n")
            started = tools("reassign-partitions", f"--execute {move([3, 2])}")
            tools.note("execute", re.sub(r'"log_dirs":\[.*?\]', "", started))
            self.await_places(tools, "moved", ["3 3,2 23", "2 2,3 23"])
            self.assertIn("is completed", tools.record("reassign-partitions", f"--verify {move([3, 2])}"))
            tools.record("reassign-partitions", "--list")
            self.assertIn("nknown broker id 7", tools.attempt("reassign-partitions", f"--execute {move([7, 2])}")[1])
            topics = tools.file("topics.json", '{"version": 1, "topics": [{"topic": "moved"}]}')
            proposal = tools("reassign-partitions", f"--generate --topics-to-move-json-file {topics} --broker-list 1,2")
            self.assertRegex(proposal.split("Proposed")[1], r'"replicas":\[(1,2|2,1)\]')

            tools("reassign-partitions", f"--execute {move([2, 3])}")
            self.await_places(tools, "moved", ["3 2,3 23", "2 2,3 23"])
            for kind in ("preferred", "preferred", "unclean"):
                tools.record("leader-election", f"--election-type {kind} --topic moved --partition 0")
            self.await_places(tools, "moved", ["2 2,3 23", "2 2,3 23"])

            listed = tools("log-dirs", "--describe --topic-list moved")
            brokers = json.loads(listed[listed.index("{") :])["brokers"]
            replicas = [(it["broker"], *log.values()) for it in brokers for log in it["logDirs"][0]["partitions"]]
            self.assertEqual(len(replicas), 4)
            tools.note("log-dirs", str(sorted(replicas)))

        on_both(self, steps, *self.both)

    def test_groups_of_both_protocols(self):
        def steps(tools):
            def groups(options):
                output = re.sub(MEMBER_ID, "MEMBER", tools("consumer-groups", options))
                return tools.note(options, re.sub(r"127\.0\.0\.1:\d+ \(\d\)", "COORDINATOR", output))

            tools("topics", "--create --topic read --replica-assignment 1:2:3")
            tools("console-producer", "--topic read", "a\nb\n")
            for protocol in ("classic", "consumer"):
                options = (
                    f"--topic read --group {protocol} --from-beginning --command-property group.protocol={protocol}"
                )
                with tools.start("console-consumer", f"{options} --command-property auto.commit.interval.ms=100") as it:
                    self.assertTrue(eventually(lambda reader=it: reader.lines == ["a", "b"], 90))
                    self.assertIn(f"{protocol} Stable", groups("--list --state stable"))
                    for view in ("--offsets", "--members --verbose", "--state --verbose"):
                        groups(f"--describe --group {protocol} {view}")
                self.assertIn(f"{protocol} ", groups(f"--list --type {protocol} --state"))
            tools.note("groups", str(sorted(tools("groups", "--list").split())))
            groups("--reset-offsets --group consumer --topic read --to-earliest --execute")
            groups("--delete --group consumer")

        on_both(self, steps, *self.both)

    def test_features_and_limits(self):
        def steps(tools):
            features = tools("features", "describe")
            tools.note(
                "features", re.search(r"Feature: group.version .*?(SupportedMaxVersion.*?Level: \d)", features)[1]
            )
            tools("topics", "--create --topic large --replica-assignment 1 --config max.message.bytes=20000000")
            large = "--command-property max.request.size=20000000"
            tools.record("console-producer", f"--topic large --sync {large}", "x" * 12_000_000)
            self.assertEqual(tools.record("get-offsets", "--topic large"), "large:0:1")

        on_both(self, steps, *self.both)
