"""Unmodified Kafka clients, on Mini Kafka's port."""

import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from kafka import HERE, java
from libraries import COMMANDS, LIBRARIES, Running, codecs_of, eventually, go_folder, node_folder, python, run
from mini import CODECS, Mini, Record, minikafka


def codecs_in(folder):
    found = set()
    for file in folder.rglob("*.log"):
        data, at = file.read_bytes(), 0
        while at < len(data):
            found.add(CODECS[data[at + 22] & 7])
            at += 12 + int.from_bytes(data[at + 8 : at + 12])
    return found


class ClientsTest(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.mini = self.enterContext(Mini(self.scratch / "data", kafka_port=0))
        self.sent = set()

    def produce(self, library, topic, codec="none"):
        values = [f"{topic}-{len(self.sent) + n}-{'x' * 200}" for n in range(40)]
        lines = "".join(f"key-{n} {value}\n" for n, value in enumerate(values))
        status, output = run(COMMANDS[library]("produce", self.mini.kafka, topic, codec), lines)
        self.assertEqual(status, 0, output)
        self.sent.update(values)
        return sorted(values)

    def consumer(self, library, topic, name, *settings):
        return Running(COMMANDS[library]("consume", self.mini.kafka, topic, name, *settings))

    def group(self, topic):
        return next(iter(self.mini.call("GET", f"{topic}/groups")["groups"]), {"members": [], "offsets": []})

    def await_shares(self, topic, wanted):
        def shares():
            group = self.group(topic)
            return group.get("state") == "Stable" and sorted(len(it["assignment"]) for it in group["members"])

        eventually(lambda: shares() == wanted)
        self.assertEqual(shares(), wanted)

    def await_all_read(self, topic, *consumers):
        def unread():
            return {it for it in self.sent if it.startswith(topic)}.difference(*(it.lines for it in consumers))

        eventually(lambda: not unread() and self.group(topic).get("lag") == 0)
        self.assertEqual((len(unread()), self.group(topic)["lag"]), (0, 0))

    def test_each_library_produces_shares_commits_and_resumes(self):
        for library in LIBRARIES:
            with self.subTest(library):
                self.mini.call("POST", library, {"partitions": 4})
                for codec in codecs_of(library):
                    self.produce(library, library, codec)
                self.assertEqual(codecs_in(self.mini.folder / library), set(codecs_of(library)))

                with self.consumer(library, library, "first") as first:
                    self.await_all_read(library, first)
                    with self.consumer(library, library, "second") as second:
                        self.await_shares(library, [2, 2])
                        later = self.produce(library, library)
                        self.await_all_read(library, first, second)
                        self.assertTrue(second.lines and set(second.lines) < set(later))

                        self.mini.restart()
                        self.await_shares(library, [2, 2])
                        self.produce(library, library)
                        self.await_all_read(library, first, second)
                    self.await_shares(library, [4])
                self.assertEqual(len(first.lines + second.lines), len(set(first.lines + second.lines)))

                self.mini.restart()
                last = self.produce(library, library)
                with self.consumer(library, library, "third") as third:
                    self.await_all_read(library, first, second, third)
                self.assertEqual(sorted(third.lines), last)

    def test_each_library_follows_a_stopped_leader(self):
        for library in LIBRARIES:
            with self.subTest(library):
                self.mini.call("POST", library, {"replicas": 3, "partitions": 3, "config": {"min.insync.replicas": 2}})
                self.produce(library, library)
                with self.consumer(library, library, "reader") as reader:
                    self.await_all_read(library, reader)
                    self.mini.call("POST", "1/stop", root="brokers")  # It also coordinates the group.
                    late = [
                        {"partition": n, "value": f"{library}-late-{n}", "value_encoding": "text"} for n in range(3)
                    ]
                    self.mini.call("POST", f"{library}/produce-batch", {"records": late})
                    self.sent.update(it["value"] for it in late)
                    self.await_all_read(library, reader)
                self.mini.call("POST", "1/start", root="brokers")

    def test_a_static_member_restarts_without_a_rebalance(self):
        for library in (it for it in LIBRARIES if it.startswith(("java", "confluent-kafka"))):
            with self.subTest(library):
                self.mini.call("POST", library, {"partitions": 4})
                with self.consumer(library, library, "stays") as stays:
                    with self.consumer(library, library, "static", "group.instance.id=pod-1"):
                        self.await_shares(library, [2, 2])
                        generation = self.group(library)["generation"]
                    self.produce(library, library)
                    with self.consumer(library, library, "static", "group.instance.id=pod-1") as again:
                        self.await_all_read(library, stays, again)
                        self.assertTrue(stays.lines and again.lines)
                        self.assertEqual(self.group(library)["generation"], generation)

    def test_a_consumer_skips_nothing_after_an_unclean_election(self):
        def write(*values):
            records = [{"value": it, "value_encoding": "text"} for it in values]
            self.mini.call("POST", f"{library}/produce-batch", {"records": records})

        for library in (it for it in LIBRARIES if it.startswith(("java", "confluent-kafka"))):
            with self.subTest(library):
                config = {"unclean.leader.election.enable": True}
                self.mini.call("POST", library, {"replicas": 2, "config": config})
                first, second = self.mini.call("GET", library)["partitions"][0]["replicas"]
                write("kept")
                with self.consumer(library, library, "reader") as reader:
                    self.assertTrue(eventually(lambda it=reader: it.lines))
                    self.mini.call("POST", f"{second}/stop", root="brokers")
                    write("lost-1", "lost-2")
                    self.assertTrue(eventually(lambda it=reader: len(it.lines) == 3))
                    reader.process.send_signal(signal.SIGSTOP)  # It wakes when the new log is longer than the old.
                    self.mini.call("POST", f"{first}/stop", root="brokers")
                    self.mini.call("POST", f"{second}/start", root="brokers")
                    write("new-1", "new-2", "new-3")
                    self.mini.call("POST", f"{first}/start", root="brokers")
                    reader.process.send_signal(signal.SIGCONT)
                    eventually(lambda it=reader: "new-3" in it.lines)
                self.assertEqual(reader.lines[3:], ["new-1", "new-2", "new-3"])

    def test_a_group_moves_to_the_new_protocol_while_it_reads(self):
        self.mini.call("POST", "t", {"partitions": 4})
        with self.consumer("kcat", "t", "old") as old:
            self.await_shares("t", [4])
            with self.consumer("java-consumer", "t", "new") as new:
                self.await_shares("t", [2, 2])
                self.assertEqual(self.group("t")["protocol"], "consumer")
                self.produce("kcat", "t")
                self.await_all_read("t", old, new)
            self.await_shares("t", [4])
        self.assertEqual(len(old.lines + new.lines), 40)

    def test_a_producer_loses_and_repeats_nothing_when_its_leader_stops(self):
        self.mini.call("POST", "t", {"replicas": 3, "config": {"min.insync.replicas": 2}})
        self.mini.call("PATCH", "?pace_ms=40", root="brokers")
        command = COMMANDS["java"]("produce", self.mini.kafka, "t", "none")
        with subprocess.Popen(command, stdin=subprocess.PIPE, text=True) as producer:
            for number in range(300):
                print("k", number, file=producer.stdin, flush=True)
                time.sleep(0.01)
                if number in (100, 200):
                    self.assertTrue(eventually(lambda: self.mini.call("GET", "t")["partitions"][0]["log_end_offset"]))
                    self.mini.call("POST", "1/stop" if number == 100 else "1/start", root="brokers")
        self.assertEqual(producer.returncode, 0)
        self.assertEqual([int(it.value) for it in self.mini.records("t")], list(range(300)))

    def test_a_group_mixes_real_clients_with_a_teaching_consumer(self):
        self.mini.call("POST", "mixed", {"partitions": 6})
        script = self.scratch / "script.txt"
        script.write_text("configure-members mixed mixed processing=0ms\nadd-member mixed mixed\n")
        self.assertEqual(minikafka("run", "--data", self.mini.folder, script).stderr, "")
        with self.consumer("kcat", "mixed", "a") as kcat, self.consumer("java", "mixed", "b") as in_java:
            self.await_shares("mixed", [2, 2, 2])
            self.produce("kcat", "mixed")
            self.assertTrue(eventually(lambda: self.group("mixed")["lag"] == 0))
        script.write_text("done mixed mixed\n")
        counts = [len(kcat.lines), len(in_java.lines), int(minikafka("run", "--data", self.mini.folder, script).stdout)]
        self.assertTrue(sum(counts) == 40 and all(counts), counts)

    def test_curl_and_kcat_share_one_log_in_both_formats(self):
        for kind in ("plain", "segments"):
            with self.subTest(kind):
                self.mini.call("POST", kind, {"format": kind})
                self.mini.produce(kind, [Record(0, 0, b"\xff", b"\x00\xfe\n", b"\x80"), Record(1, 0, None, b"1.50")])
                kcat = ["kcat", "-b", self.mini.kafka, "-t", kind]
                subprocess.run([*kcat, "-P", "-K:", "-Z", "-H", b"h=\x81"], input=b"\xfd:\xfc\ngone:\n", check=True)
                read = subprocess.run([*kcat, "-Ceq", "-f", "%o %k %S %s %h|"], capture_output=True, check=True).stdout
                self.assertEqual(read, b"0 \xff 3 \x00\xfe\n h=\x80|1  4 1.50 |2 \xfd 1 \xfc h=\x81|3 gone -1  h=\x81|")
                written = [it[2:] for it in self.mini.records(kind)[2:]]
                self.assertEqual(written, [(b"\xfd", b"\xfc", b"\x81"), (b"gone", None, b"\x81")])

    def test_a_transaction_is_committed(self):
        for library in {"kcat", "java", "confluent-kafka", "kafkajs", "franz-go"} & set(LIBRARIES):
            with self.subTest(library):
                topic = f"by-{library}"
                self.mini.call("POST", topic, {"format": "segments"})
                status, output = run(COMMANDS[library]("transact", self.mini.kafka, topic, "x"), "a 1\nb 2\n")
                self.assertEqual(status, 0, output)
                self.assertEqual([it.value for it in self.mini.records(topic)], [b"1", b"2"])
                self.assertEqual(self.mini.call("GET", f"{topic}/consume")["next_offset"], 3)

    def test_what_is_missing_fails_quickly_in_the_clients_own_words(self):
        cases = [
            ("kcat", "transact", "format"),
            ("kcat", "log-in", "Unsupported SASL mechanism"),
            ("java", "transact", "convert t"),
            ("java", "log-in", "SASL mechanism 'PLAIN' not enabled"),
        ]
        self.mini.call("POST", "t")  # A plain topic cannot hold a transaction.
        for library, job, words in cases:
            with self.subTest(library=library, job=job):
                status, output = run(COMMANDS[library](job, self.mini.kafka, "t", "x"), "k v\n", timeout=25)
                self.assertNotEqual(status, 0)
                self.assertIn(words, output)

    def test_the_snippets_run(self):
        runners = {
            "kcat.sh": ("kcat", lambda file: ["sh", file]),
            "Hello.java": ("Java", lambda file: java(str(file))),
            "hello.py": ("Python", lambda file: [python(), file]),
            "hello.mjs": ("Node", lambda file: ["node", file]),
            "hello.go": ("Go", lambda file: ["go", "run", file]),
        }
        snippets = HERE.parent.parent / "resources" / "snippets"
        self.assertEqual({it.name for it in snippets.glob("*.*")}, runners.keys())
        self.mini.call("POST", "orders")
        for name, (language, command) in list(runners.items())[: 2 if os.environ.get("MINIKAFKA_QUICK") else None]:
            with self.subTest(name):
                folder = {"Node": node_folder, "Go": go_folder}.get(language, lambda: self.scratch)()
                (folder / name).write_text((snippets / name).read_text().replace("127.0.0.1:9092", self.mini.kafka))
                with Running(command(folder / name), folder) as program:
                    wanted = f"hello from {language}"
                    self.assertTrue(eventually(lambda it=program, text=wanted: text in "".join(it.lines), 120))
