"""Kafka's own DumpLogSegments reads what we write. This is the quick part: it needs no running Kafka."""

import json
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from kafka import dump_log
from mini import CODECS, Mini, minikafka, sample_records

BATCH = re.compile(r"^baseOffset: .* compresscodec: (\w+) crc: \d+ isvalid: (\w+)$", re.MULTILINE)
RECORD = re.compile(
    r"^\| offset: (\d+) CreateTime: (\d+) keySize: (-?\d+) valueSize: (-?\d+) .*?headerKeys: \[(h?)\]", re.MULTILINE
)
COMPLAINT = re.compile(
    r"^.*(mismatch|out of order|invalid|Exception|corrupt|not indexed).*$", re.MULTILINE | re.IGNORECASE
)


def size_of(data):
    return -1 if data is None else len(data)


class DumpLogTest(unittest.TestCase):
    def setUp(self):
        self.mini = self.enterContext(Mini(Path(self.enterContext(tempfile.TemporaryDirectory()))))

    def assert_accepted(self, topics):
        """Returns what the tool said about each topic's segments."""
        folders = [self.mini.partition(topic) for topic in topics]
        output = dump_log([file for it in folders for file in sorted(it.glob("*.log"))], "--print-data-log")
        self.assertIsNone(COMPLAINT.search(output))
        said = dict.fromkeys(topics, "")
        for part in output.split("Dumping ")[1:]:
            said[Path(part.splitlines()[0]).parents[2].name] += part

        for topic, text in said.items():
            self.assertEqual({valid for _, valid in BATCH.findall(text)}, {"true"}, topic)
            served = self.mini.records(topic)
            ours = [(it.offset, it.time, size_of(it.key), size_of(it.value), it.header is not None) for it in served]
            self.assertEqual([(*map(int, it[:4]), it[4] == "h") for it in RECORD.findall(text)], ours, topic)
            for record in served:
                if record.value and record.value.startswith(b"{"):
                    self.assertIn(f" key: {record.key.decode()} payload: {record.value.decode()}\n", text)

        indexes = [file for it in folders for file in sorted(it.glob("*index"))]
        output = dump_log(indexes)
        self.assertIsNone(COMPLAINT.search(output))
        for kind, suffix, size in (("offset", ".index", 8), ("timestamp", ".timeindex", 12)):
            entries = sum(file.stat().st_size for file in indexes if file.suffix == suffix) // size
            self.assertGreater(entries, len(topics))
            self.assertEqual(len(re.findall(rf"^{kind}: [1-9]", output, re.MULTILINE)), entries)
        verdicts = re.findall(r"index (passed sanity check|is empty)\.", dump_log(indexes, "--index-sanity-check"))
        self.assertEqual(len(verdicts), len(indexes))
        return said

    def test_every_codec_before_and_after_compaction(self):
        settings = {
            "segment.bytes": 1500,
            "cleanup.policy": "compact",
            "delete.retention.ms": 0,
            "min.cleanable.dirty.ratio": 1,
        }
        for codec in CODECS:
            self.mini.call("POST", codec, {"config": {**settings, "compression.type": codec}})
            self.mini.produce(codec, sample_records(184))
        for codec, text in self.assert_accepted(CODECS).items():
            self.assertEqual({name.lower() for name, _ in BATCH.findall(text)}, {codec})

        for has_tombstones in (True, False):  # The first pass stamps them, and the second drops them.
            for codec in CODECS:
                self.mini.call("POST", f"{codec}/roll")
                self.assertGreater(self.mini.call("POST", f"{codec}/clean")["compacted_records"], 0)
            for text in self.assert_accepted(CODECS).values():
                self.assertEqual("deleteHorizonMs: OptionalLong[" in text, has_tombstones)
                self.assertEqual("valueSize: -1" in text, has_tombstones)

    def test_a_converted_topic(self):
        self.mini.produce("plain", sample_records(120))
        self.mini.call(
            "PATCH", "plain", {"format": "segments", "config": {"segment.bytes": 900, "index.interval.bytes": 0}}
        )
        self.mini.produce("plain", sample_records(60))
        self.assert_accepted(["plain"])

    def test_the_offsets_topic(self):
        def commits():
            folder = self.mini.folder / "@cluster" / "__consumer_offsets-0"
            output = dump_log(sorted(folder.glob("0*")), "--offsets-decoder")
            self.assertIsNone(COMPLAINT.search(output))
            self.assertEqual({valid for _, valid in BATCH.findall(output)}, {"true"})
            found = []
            for key, value in re.findall(r" key: (\{.*?\}\}) payload: (.*)$", output, re.MULTILINE):
                offset = None if value == "<DELETE>" else json.loads(value)["data"]["offset"]
                found.append((*json.loads(key)["data"].values(), offset))
            return found

        self.mini.call("POST", "orders", {"format": "segments"})
        self.mini.produce("orders", sample_records(9))
        made = [
            ("analytics", "orders", 0, 3),
            ("gone", "orders", 0, 1),
            ("é lab/7", "orders", 0, 9),
            ("analytics", "orders", 0, 8),
        ]
        for group, _, _, offset in made:
            self.mini.call("POST", "orders/commit", {"group": group, "next_offset": offset})
        self.mini.call("DELETE", "orders/groups/gone")
        made.append(("gone", "orders", 0, None))
        self.assertEqual(commits(), made)
        self.mini.call("POST", "__consumer_offsets/roll")
        self.mini.call("POST", "__consumer_offsets/clean")
        self.assertEqual(commits(), made[2:])

    def test_markers_the_transaction_index_and_the_coordinators_log(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        script = folder / "script.txt"
        script.write_text(
            "create in\nproduce in 1\nadd-service in s to=t guarantee=exactly-once\nwait 3s\n"
            "begin t\nproduce t count=2\nabort-transaction\n"
        )
        self.assertEqual(minikafka("run", script, "--data", folder / "data").returncode, 0)
        partition = folder / "data/t/broker-1/t-0"
        output = dump_log(partition.glob("*.log"), "--print-data-log")
        self.assertIsNone(COMPLAINT.search(output))
        self.assertEqual(re.findall(r"offset: (\d+) .* endTxnMarker: (\w+)", output), [("1", "COMMIT"), ("4", "ABORT")])
        self.assertIn("firstOffset: 2 lastOffset: 4 lastStableOffset: 5", dump_log(partition.glob("*.txnindex")))

        output = dump_log(folder.glob("data/@cluster/__transaction_state-0/*.log"), "--transaction-log-decoder")
        self.assertIsNone(COMPLAINT.search(output))
        states = "Empty Ongoing Ongoing PrepareCommit CompleteCommit Empty Ongoing PrepareAbort CompleteAbort"
        self.assertEqual(re.findall(r'"transactionStatus":"(\w+)"', output), states.split())
        output = dump_log(folder.glob("data/@cluster/__consumer_offsets-0/*.log"), "--offsets-decoder")
        self.assertRegex(output, r'(?s)isTransactional: true .*"offset":1,.*endTxnMarker: COMMIT')

    def test_the_tool_does_complain_of_damage(self):
        self.mini.call("POST", "t", {"config": {"index.interval.bytes": 0}})
        self.mini.produce("t", sample_records(30))
        copy = Path(shutil.copytree(self.mini.partition("t"), self.mini.folder / "copy"))
        log, index = (copy / f"{0:020}.{suffix}" for suffix in ("log", "index"))
        for file, position in ((log, 70), (index, 3)):
            damaged = bytearray(file.read_bytes())
            damaged[position] ^= 1
            file.write_bytes(damaged)
        self.assertIn("isvalid: false", dump_log([log]))
        self.assertIsNotNone(COMPLAINT.search(dump_log([index])))
