"""Share groups, with Java's KafkaShareConsumer, Kafka's tools and raw requests, on Mini Kafka and on a real broker."""

import re
import tempfile
import time
import unittest
from contextlib import closing
from itertools import count
from pathlib import Path

from kafka import Kafka, classpath, dump_log, java
from libraries import Running, eventually, installed, run
from mini import Mini
from raw import Connection, batch
from tools import Tools, on_both

ACCEPT, RELEASE, REJECT, RENEW = 1, 2, 3, 4


def workers(*words):
    return java("Workers", *words, also=installed("workers", ("javac", "-cp", classpath(), "Workers.java")))


class RawWorker:
    """One share session on partition 0. Each call notes the answer's error codes, and each offset's delivery count."""

    def __init__(self, tools, group, name, topic_id):
        self.tools, self.name, self.topic_id, self.epochs = tools, name, topic_id, count()
        self.connection = Connection(int(tools.server.split(":")[1]))
        self.identity = {"GroupId": group, "MemberId": name * 21 + "A"}

    def join(self, topic):
        def is_assigned():
            answer = self.connection.ask("ShareGroupHeartbeat", 1, **self.identity, SubscribedTopicNames=[topic])
            return (answer["Assignment"] or {}).get("TopicPartitions")

        assert eventually(is_assigned)

    def send(self, request, answers, epoch=None, **fields):
        batches = [{"FirstOffset": a, "LastOffset": b, "AcknowledgeTypes": list(types)} for a, b, *types in answers]
        topics = [{"TopicId": self.topic_id, "Partitions": [{"AcknowledgementBatches": batches}]}]
        epoch = next(self.epochs) if epoch is None else epoch
        answer = self.connection.ask(request, 2, **self.identity, ShareSessionEpoch=epoch, Topics=topics, **fields)
        found = [it for topic in answer["Responses"] for it in topic["Partitions"]]
        codes = [
            answer["ErrorCode"],
            *(it.get(name, 0) for it in found for name in ("ErrorCode", "AcknowledgeErrorCode")),
        ]
        ranges = [it for partition in found for it in partition.get("AcquiredRecords", [])]
        counts = {n: it["DeliveryCount"] for it in ranges for n in range(it["FirstOffset"], it["LastOffset"] + 1)}
        self.tools.note(
            f"{len(self.tools.transcript)}: {self.name} {request} {answers}", repr(([it for it in codes if it], counts))
        )
        return counts

    def fetch(self, records, *answers, whole_batches=False, **fields):
        limits = {"MaxWaitMs": 1_500, "MinBytes": 1, "MaxBytes": 1 << 20, "MaxRecords": records, "BatchSize": records}
        return self.send("ShareFetch", answers, ShareAcquireMode=int(not whole_batches), **limits, **fields)

    def answer(self, *answers, **fields):
        self.send("ShareAcknowledge", answers, **fields)
        time.sleep(0.2)


class ShareGroupsTest(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.mini = cls.enterClassContext(Mini(scratch / "mini", kafka_port=0))
        kafka = cls.enterClassContext(Kafka(scratch / "kafka"))
        kafka.ask("create", "ready")
        cls.both = Tools(cls.mini.kafka, scratch / "ours"), Tools(f"127.0.0.1:{kafka.port}", scratch / "theirs")
        workers()  # It compiles the program only once.

    def deliveries(self, tools, scenario, name):
        status, output = run(workers(scenario, tools.server, name), timeout=180)
        self.assertEqual(status, 0, output)
        return tools.note(scenario, output).splitlines()

    def test_five_workers_accept_release_and_reject_on_two_partitions(self):
        def steps(tools):
            lines = self.deliveries(tools, "answers", "answers")
            self.assertEqual(len(lines), 40)
            self.assertLessEqual({"03-reject [1]", "14-fail2 [1, 2, 3]", "39-fail7 [1, 2, 3, 4, 5]"}, set(lines))

        on_both(self, steps, *self.both)

    def test_a_lock_runs_out_unless_it_is_renewed(self):
        expected = ["renewed accepted", "late InvalidRecordStateException", "late [1, 2]", "renewed [1]"]
        on_both(self, lambda tools: self.assertEqual(self.deliveries(tools, "locks", "locks"), expected), *self.both)

    def test_a_group_that_reads_committed_gets_no_aborted_record(self):
        expected = [f"{n}{part} [1]" for n in (1, 3, 5) for part in "ab"]
        on_both(self, lambda it: self.assertEqual(self.deliveries(it, "transactions", "txn"), expected), *self.both)

    def test_a_killed_worker_loses_no_record_and_no_accepted_one_returns(self):
        def steps(tools):
            with Running(workers("hold", tools.server, "killed")) as program:
                self.assertEqual(eventually(lambda: program.lines), ["holds 3-good"])
                program.process.kill()
            time.sleep(2)
            if tools.server == self.mini.kafka:  # The broker dies too.
                self.mini.process.kill()
                self.mini.restart()
            self.assertEqual(self.deliveries(tools, "3", "killed"), ["3-good [2]", "4-good [1]", "5-good [1]"])

        on_both(self, steps, *self.both)

    def test_each_request_gets_the_same_records_and_errors(self):
        def steps(tools):
            tools("topics", "--create --topic raw")
            tools("configs", "--alter --group raw --add-config share.auto.offset.reset=earliest")
            with closing(Connection(int(tools.server.split(":")[1]))) as connection:
                topic_id = connection.ask("Metadata", 12, Topics=[{"Name": "raw"}])["Topics"][0]["TopicId"]
                for _ in range(3):
                    data = [{"Name": "raw", "PartitionData": [{"Records": batch([int(time.time() * 1000)] * 4)}]}]
                    connection.ask("Produce", 12, Acks=-1, TimeoutMs=9_000, TopicData=data)
                connection.ask("FindCoordinator", 1, Key="raw")
            a, b = (RawWorker(tools, "raw", name, topic_id) for name in "ab")
            with closing(a.connection), closing(b.connection):
                a.join("raw")
                b.join("raw")
                self.assertEqual(a.fetch(3), {0: 1, 1: 1, 2: 1})
                b.fetch(1)
                b.fetch(2, whole_batches=True)
                b.answer((0, 0, ACCEPT))
                a.answer((9, 9, ACCEPT))
                a.answer((1, 2, ACCEPT), (0, 0, ACCEPT))
                a.answer((0, 2, ACCEPT, ACCEPT))
                a.answer((0, 0, 7))
                a.answer((0, 0, RENEW))
                a.answer((0, 0, RENEW), IsRenewAck=True)
                a.answer((0, 2, RELEASE, ACCEPT, REJECT))
                a.answer((1, 1, ACCEPT))
                for _ in range(4):
                    a.fetch(1)
                    a.answer((0, 0, RELEASE))
                a.answer((0, 0, ACCEPT))
                a.fetch(1, epoch=99)
                b.answer((3, 3, ACCEPT), epoch=0)
                b.answer((3, 3, ACCEPT), epoch=-1)
                b.fetch(1)
                self.assertEqual(a.fetch(4), dict.fromkeys(range(4, 8), 2))
                a.fetch(9, (4, 7, ACCEPT))

        on_both(self, steps, *self.both)

    def test_the_tools_print_the_same(self):
        def steps(tools):
            def groups(options):
                output = re.sub(r"[\w-]{22} /?127.0.0.1", "MEMBER HOST", tools.attempt("share-groups", options)[1])
                return tools.note(options, re.sub(r"\(\d+\)", "(ID)", output))

            tools("topics", "--create --topic jobs")
            tools("console-producer", "--topic jobs", "a\nb\nc\n")
            tools.record("configs", "--alter --group cli --add-config share.auto.offset.reset=earliest")
            tools.note("the settings", tools("configs", "--describe --group cli").split("synonyms")[0])
            with tools.start(
                "console-share-consumer", "--topic jobs --group cli --formatter-property print.delivery=true"
            ) as it:
                self.assertTrue(eventually(lambda: len(it.lines) == 3))
                tools.note("the records", repr(it.lines))
                self.assertIn("cli", tools("share-groups", "--list").split())
                self.assertIn("cli Share share", tools("groups", "--list"))
                self.assertIn("Stable 1", groups("--describe --group cli --state"))
                self.assertIn("jobs:0", groups("--describe --group cli --members"))
                # Kafka stores a new start offset late, so only the lag is compared.
                self.assertRegex(tools("share-groups", "--describe --group cli"), r"LAG cli jobs 0 [03] 0$")
                self.assertIn("not empty", groups("--reset-offsets --group cli --topic jobs --to-earliest --execute"))
                self.assertIn("could not be deleted", tools.attempt("share-groups", "--delete --group cli")[1])
            groups("--reset-offsets --group cli --topic jobs --to-earliest --execute")
            self.assertIn("cli jobs 0 0 3", groups("--describe --group cli"))
            self.assertIn("a b c", tools.record("console-share-consumer", "--topic jobs --group cli --max-messages 3"))
            groups("--delete-offsets --group cli --topic jobs")
            self.assertIn("was successful", groups("--delete --group cli"))
            self.assertNotIn("cli", tools("share-groups", "--list").split())

        on_both(self, steps, *self.both)
        files = (self.mini.folder / "@cluster/__share_group_state-0").glob("*.log")
        self.assertRegex(dump_log(files, "--share-group-state-decoder"), r'"groupId":"cli".*"startOffset":3')
