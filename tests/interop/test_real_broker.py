"""We read the segments that a running Kafka wrote, and it serves ours."""

import json
import shutil
import tempfile
import time
import unittest
from pathlib import Path

from kafka import Kafka
from mini import CODECS, Mini, Record, minikafka, sample_records

COMPACTED = ("cleanup.policy=compact", "segment.ms=300", "min.cleanable.dirty.ratio=0")


def in_batches(records, size=6):
    for number, record in enumerate(records, 1):
        yield record.for_java()
        if number % size == 0:
            yield "flush"


class RealBrokerTest(unittest.TestCase):
    def setUp(self):
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.kafka, self.mini = Kafka(scratch / "kafka"), Mini(scratch / "mini")

    def consume(self, topic):
        return [Record.from_java(line) for line in self.kafka.ask("consume", topic)]

    def await_offsets(self, topic, wanted):
        """Kafka's cleaner works in its own time."""
        for _ in range(100):
            if wanted(offsets := [record.offset for record in self.consume(topic)]):
                return
            time.sleep(0.3)
        self.fail(f"{topic} still has {offsets}")

    def adopt(self, topic):
        shutil.copytree(self.kafka.logs / f"{topic}-0", self.mini.partition(topic))
        (self.mini.folder / topic / "topic.json").write_text(json.dumps({"format_version": 1}))

    def test_we_read_what_kafka_wrote(self):
        start = int(time.time() * 1000) - 60_000
        records = sample_records(184, start)
        topics = [*CODECS, *(f"compacted-{codec}" for codec in CODECS), "transactions", "append-time"]
        with self.kafka:
            for codec in CODECS:
                for topic, settings in (
                    (codec, ["segment.ms=300", "index.interval.bytes=200"]),
                    (f"compacted-{codec}", COMPACTED),
                ):
                    self.kafka.ask("create", topic, *settings)
                    self.kafka.ask("produce", topic, codec, "plain", *in_batches(records))
            self.kafka.ask("create", "transactions")
            for part in (records[:9], records[9:20]):
                self.kafka.ask("produce", "transactions", "lz4", "transaction", *in_batches(part))
            self.kafka.ask("create", "append-time", "message.timestamp.type=LogAppendTime")
            self.kafka.ask("produce", "append-time", "none", "plain", *in_batches(records[:20]))
            for offset in (5, 42):
                self.kafka.ask("commit", "gzip", "analytics", offset)
            for codec in CODECS:
                self.await_offsets(f"compacted-{codec}", lambda offsets: len([it for it in offsets if it < 140]) < 25)
            time.sleep(3)  # For the cleaner's last rounds.
            theirs = {topic: self.consume(topic) for topic in topics}
            times = {at: int(self.kafka.ask("time", "zstd", at)[0]) for at in range(start, start + 1800, 215)}

        for topic in topics:
            self.adopt(topic)
            dumped = minikafka("dump", self.mini.folder / topic)
            self.assertEqual((dumped.returncode, dumped.stderr), (0, ""), topic)
        shutil.copytree(
            self.kafka.logs / "__consumer_offsets-0", self.mini.folder / "@cluster" / "__consumer_offsets-0"
        )
        with self.mini:
            for topic in topics:
                self.assertEqual(self.mini.records(topic), theirs[topic], topic)
                self.assertEqual(self.mini.call("GET", topic)["partitions"][0]["records"], len(theirs[topic]), topic)
            self.assertEqual(theirs["snappy"], records)
            self.assertEqual(
                {at: self.mini.call("GET", f"zstd/consume?ts_ms={at}")["start_offset"] for at in times}, times
            )
            self.assertEqual(self.mini.call("GET", "gzip/groups/analytics")["committed_offset"], 42)
        self.assertNotIn("damaged", self.mini.complaints)

    def test_kafka_serves_what_we_wrote(self):
        settings = {"segment.bytes": 1500, "cleanup.policy": "compact", "min.cleanable.dirty.ratio": 1}
        with self.mini:
            for codec in CODECS:
                self.mini.call("POST", codec, {"config": {**settings, "compression.type": codec}})
                self.mini.produce(codec, sample_records(184))
                self.mini.call("POST", f"{codec}/clean")
                self.mini.produce(codec, sample_records(40))
            ours = {codec: self.mini.records(codec) for codec in CODECS}
        with self.kafka:
            for codec in CODECS:
                self.kafka.ask("create", codec)
                self.assertEqual(self.consume(codec), [])
        for codec in CODECS:
            for file in self.mini.partition(codec).glob("0*"):
                shutil.copy(file, self.kafka.logs / f"{codec}-0")
        with self.kafka:
            for codec in CODECS:
                self.assertEqual(self.consume(codec), ours[codec], codec)

    def test_the_compaction_lesson_is_true_of_kafka(self):
        now = int(time.time() * 1000) - 60_000

        def produce(at, *pairs):
            records = [Record(0, at, key, value) for key, value in pairs]
            self.kafka.ask("produce", "prices", "none", "plain", *in_batches(records, 1))

        with self.kafka:
            self.kafka.ask("create", "prices", *COMPACTED, "delete.retention.ms=8000")
            produce(now, (b"a", b"10"), (b"b", b"20"), (b"a", b"11"), (b"c", b"30"), (b"b", None))
            produce(now + 1000, (b"a", b"12"))
            self.await_offsets("prices", lambda offsets: offsets == [2, 3, 4, 5])
            time.sleep(8)
            produce(now + 2000, (b"z", b"0"))  # Only a record makes Kafka roll.
            self.await_offsets("prices", lambda offsets: offsets == [3, 5, 6])
