"""Mini Kafka in front of three real brokers: its commands, its routes, and the suite that every Cluster must pass."""

import json
import os
import re
import signal
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

from cluster import BROKERS
from kafka import HERE, free_ports, java
from libraries import COMMANDS, Running, eventually, run
from mini import Front, Mini, Record, minikafka, sample_records
from secure_cluster import PASSWORD, STORE_PASSWORD, USER, SecureCluster

BUILD = Path(os.environ["MINIKAFKA"]).parent
TOPICS = "org.apache.kafka.tools.TopicCommand"
GROUPS = "org.apache.kafka.tools.consumer.group.ConsumerGroupCommand"


def as_recorded(status, reply):
    if status == 422:
        return [it["loc"][: 1 if it["type"] == "json_invalid" else None] for it in reply["detail"]]
    return json.loads(re.sub(r'"ts_ms": \d{13}', '"ts_ms": "now"', json.dumps(reply)))


class ClusterTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.kafka = cls.enterClassContext(SecureCluster(cls.scratch / "kafka"))
        cls.kafka.open()
        cls.secure = f"127.0.0.1:{cls.kafka.secure[1]}"

    def setUp(self):
        self.kafka.start(*BROKERS)

    def front(self, *options):
        return self.enterContext(Front(self.kafka.address, *options))

    def login(self, mechanism="PLAIN", password=PASSWORD, store="ca.pem"):
        module = "plain.PlainLoginModule" if mechanism == "PLAIN" else "scram.ScramLoginModule"
        lines = [
            "security.protocol=SASL_SSL",
            f"sasl.mechanism={mechanism}",
            f"sasl.jaas.config=org.apache.kafka.common.security.{module} required \\",
            f'  username="{USER}" password="{password}";',
        ]
        if store:
            lines.append(f"ssl.truststore.location={self.kafka.keys / store}")
            lines.append(
                "ssl.truststore.type=PEM" if store == "ca.pem" else f"ssl.truststore.password={STORE_PASSWORD}"
            )
        (self.scratch / "client.properties").write_text("\n".join(lines))
        return self.scratch / "client.properties"

    def script(self, lines, *options, servers=None):
        command = [BUILD / "minikafka", "run", "-", "--bootstrap-server", servers or self.kafka.address, *options]
        done = subprocess.run(command, input=lines, capture_output=True, text=True, timeout=60, check=False)
        return done.returncode, done.stdout + done.stderr

    def java_client(self, *commands):
        status, output = run(java(str(HERE / "Client.java"), self.kafka.address), "\n".join(commands) + "\n")
        self.assertEqual(status, 0, output)
        return [Record.from_java(line) for line in output.splitlines() if line.count(":") == 4]

    def test_a_new_cluster_answers_the_basic_routes_as_recorded(self):
        """It comes first by its name, since the recording begins with no topics."""
        front = self.front("--allow-writes")
        for case in map(json.loads, (HERE.parent / "fixtures/basic-routes.jsonl").read_text().splitlines()):
            if case["path"].startswith("/topics/fresh"):  # Reading or committing creates no topic on a real cluster.
                self.assertEqual(front.answer(case["method"], case["path"], case.get("body"))[0], 404)
                front.call("POST", case["path"].split("/")[2])
            status, reply = front.answer(case["method"], case["path"], case.get("body"))
            with self.subTest(case["path"], body=case.get("body")):
                self.assertEqual(status, case["status"], reply)
                self.assertEqual(json.dumps(as_recorded(status, reply)), json.dumps(case["reply"]))

    def test_the_suite_of_every_cluster_passes_over_sasl_and_tls(self):
        environment = {"MINIKAFKA_CLUSTER": self.secure, "MINIKAFKA_CLUSTER_CONFIG": str(self.login())}
        status, output = run(
            ["env", *map("=".join, environment.items()), BUILD / "core_tests", "cluster_test"], timeout=300
        )
        self.assertEqual(status, 0, output)
        self.assertIn("(librdkafka)", output)

    def test_each_login_works_from_a_file_that_kafkas_own_tools_take(self):
        for mechanism, store in (
            ("PLAIN", "ca.pem"),
            ("SCRAM-SHA-256", "trust.JKS"),
            ("SCRAM-SHA-512", "trust.PKCS12"),
        ):
            file = self.login(mechanism, PASSWORD if mechanism == "PLAIN" else "s3cret", store)
            status, output = run(
                java(TOPICS, "--bootstrap-server", self.secure, "--command-config", str(file), "--list")
            )
            self.assertEqual(status, 0, output)
            status, output = self.script("brokers", "--command-config", file, servers=self.secure)
            self.assertEqual(status, 0, output)
            self.assertIn("3: 1, 2, 3", output)

    def test_each_failure_to_connect_has_its_own_message(self):
        plain = f"127.0.0.1:{self.kafka.ports[1]}"
        for servers, login, cause in (
            (f"127.0.0.1:{free_ports(1)[0]}", None, "nothing listens there"),
            (self.secure, {"password": "wr0ng"}, "refused the password of teacher"),
            (self.secure, {"mechanism": "SCRAM-SHA-512", "password": "wr0ng"}, "refused the password of teacher"),
            (self.secure, {"store": None}, "certificate is not trusted"),
            (self.secure, None, "may need TLS"),
            (plain, {}, "may not use TLS"),
            (f"127.0.0.1:{self.kafka.misleading[1]}", None, "advertised.listeners"),
        ):
            with self.subTest(cause):
                options = [] if login is None else ["--command-config", self.login(**login)]
                status, output = self.script("topics", *options, servers=servers)
                self.assertEqual(status, 1)
                self.assertIn(cause, output)
                self.assertNotRegex(output, "wr0ng|s3cret")

    def test_a_group_of_the_new_protocol_does_not_look_empty(self):
        self.java_client("create modern", "produce modern none plain 1:-:31:-")
        front = self.front()

        def group():
            return next(iter(front.call("GET", "modern/groups")["groups"]), {})

        with Running(COMMANDS["java-consumer"]("consume", self.kafka.address, "modern", "new")):
            self.assertTrue(eventually(lambda: group().get("lag") == 0 and group()["state"] == "Stable"), group())
            self.assertNotEqual(group()["members"], [])  # It is null with a librdkafka before 2.10.
            self.assertRegex(self.script("members modern modern")[1], "^1|cannot be read")
        self.assertTrue(eventually(lambda: (group()["state"], group()["members"]) == ("Empty", [])), group())

    def test_looking_changes_nothing(self):
        self.java_client("create watched", "produce watched none plain 1:-:31:-")
        front = self.front()

        def state():
            return [sorted(self.kafka.tool(tool, "--list").split()) for tool in (TOPICS, GROUPS)]

        before = state()
        for method, path, body, status in (
            ("GET", "/topics/watched/consume?group=onlooker", None, 200),
            ("GET", "/topics/watched/groups/onlooker", None, 200),
            ("GET", "/topics/unheard-of/consume", None, 404),
            ("POST", "/topics/unheard-of", None, 403),
            ("POST", "/topics/watched/produce", '{"value":1}', 403),
            ("POST", "/topics/watched/commit", '{"group":"onlooker","next_offset":1}', 403),
            ("DELETE", "/topics/watched", None, 403),
        ):
            self.assertEqual(front.answer(method, path, body)[0], status, path)
        self.assertIn("read-only", self.script("consume watched onlooker\ncommit watched onlooker")[1])
        self.assertEqual(state(), before)
        self.assertEqual(len(front.records("watched")), 1)

    def test_two_servers_share_one_log_and_our_lag_is_kafkas(self):
        one, other = self.front("--allow-writes"), self.front("--allow-writes")
        one.call("POST", "shared", {"partitions": 3})
        for n in range(30):
            (one, other)[n % 2].call("POST", "shared/produce", {"key": f"user-{n}", "value": n})
        for partition in (0, 2):
            other.call(
                "POST", "shared/commit", {"group": "lagging", "partition": partition, "next_offset": partition + 1}
            )
        rows = [line.split() for line in self.kafka.tool(GROUPS, "--describe", "--group", "lagging").splitlines()]
        theirs = {int(it[2]): [int(word) for word in it[3:6]] for it in rows if it[:1] == ["lagging"]}
        self.assertEqual(set(theirs), {0, 2})
        for partition, (committed, end, lag) in theirs.items():
            ours = one.call("GET", f"shared/groups/lagging?partition={partition}")
            self.assertEqual((ours["committed_offset"], ours["high_watermark"], ours["lag"]), (committed, end, lag))
        self.assertEqual(sum(it["high_watermark"] for it in one.call("GET", "shared")["partitions"]), 30)

    def test_a_reset_is_refused_while_the_group_has_a_member(self):
        self.assertEqual(self.script("create busy\nproduce busy count=5", "--allow-writes")[0], 0)
        member = ["kcat", "-b", self.kafka.address, "-G", "busy", "-uq", "-X", "auto.offset.reset=earliest"]
        with Running([*member, "-X", "client.id=outsider", "busy"]) as kcat:
            self.assertTrue(eventually(lambda: len(kcat.lines) == 5))
            self.assertIn("outsider", self.script("describe busy busy")[1])
            status, output = self.script("rewind busy busy start", "--allow-writes")
            self.assertEqual(status, 1)
            self.assertIn("only while a group is inactive", output)
        status, output = self.script("rewind busy busy 2\nlag busy busy", "--allow-writes")
        self.assertEqual(status, 0, output)
        self.assertEqual(output.splitlines()[-1], "3")

    def test_gaps_and_bytes_are_what_javas_consumer_reads(self):
        now = int(time.time() * 1000)
        records = [it.for_java() for it in sample_records(60, now)]
        self.java_client(
            "create marked",
            *(f"produce marked lz4 transaction {' '.join(records[n : n + 20])}" for n in (0, 20, 40)),
            "create compacted cleanup.policy=compact segment.ms=100 min.cleanable.dirty.ratio=0",
            f"produce compacted zstd plain {' '.join(records)}",
            f"produce compacted none plain {now + 9_000}:6b:31:-",
        )
        cut = self.scratch / "cut.json"
        cut.write_text('{"partitions":[{"topic":"marked","partition":0,"offset":7}],"version":1}')
        self.kafka.tool("org.apache.kafka.tools.DeleteRecordsCommand", "--offset-json-file", cut)
        front = self.front()
        self.assertTrue(eventually(lambda: len(front.records("compacted")) < 30))
        for topic in ("marked", "compacted"):
            self.assertEqual(front.records(topic), self.java_client(f"consume {topic}"))
        self.assertEqual([it.offset for it in front.records("marked")], [n for n in range(7, 62) if n not in (20, 41)])
        self.assertEqual(front.answer("GET", "/topics/marked/consume?offset=6")[0], 400)

    def test_offsets_beyond_32_bits(self):
        start = 2**32 + 5
        self.kafka.tool(TOPICS, "--create", "--topic", "far", "--replica-assignment", 3)
        self.kafka.stop(3)
        for file in (self.kafka.folder / "logs-3/far-0").glob("0*"):  # A segment's name is its first offset.
            file.rename(file.with_stem(f"{start:020}"))
        self.kafka.start(3)
        front = self.front("--allow-writes")
        self.assertEqual(
            [front.call("POST", "far/produce", {"value": n})["offset"] for n in (0, 1)], [start, start + 1]
        )
        front.call("POST", "far/commit", {"group": "far", "next_offset": start + 1})
        self.assertEqual([it["offset"] for it in front.call("GET", "far/consume?group=far")["messages"]], [start + 1])

    def test_a_class_moves_its_data_up(self):
        records, there, back = sample_records(60), self.scratch / "there.jsonl", self.scratch / "back.jsonl"
        with Mini(self.scratch / "data") as mini:
            mini.call("POST", "moved", {"format": "segments"})
            mini.produce("moved", records)
        cluster = ["--bootstrap-server", self.kafka.address]
        self.assertEqual(minikafka("export", "moved", there, "--data", self.scratch / "data").returncode, 0)
        self.assertIn("read-only", minikafka("import", "moved", there, *cluster).stderr)
        for command in (("import", "moved", there, "--allow-writes"), ("export", "moved", back)):
            done = minikafka(*command, *cluster)
            self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(back.read_bytes(), there.read_bytes())
        self.assertEqual([it[2:] for it in self.java_client("consume moved")], [it[2:] for it in records])

    def test_a_batch_that_is_stored_in_part_says_so(self):
        front = self.front("--allow-writes")
        front.call("POST", "solo", {"partitions": 3, "replicas": 1})
        self.kafka.stop(front.call("GET", "solo")["partitions"][0]["leader"])
        records = [{"partition": partition, "value": 1} for partition in (0, 1, 1, 2)]
        _, answer = front.answer("POST", "/topics/solo/produce-batch", json.dumps({"records": records}))
        self.assertRegex(answer["detail"], r"^Partition 0: .* Other partitions stored 3 of the 4 records\.$")
        self.assertNotIn("Nothing was stored", answer["detail"])

    def test_an_offline_partition_is_never_taken_for_an_empty_one(self):
        self.kafka.tool(TOPICS, "--create", "--topic", "half", "--replica-assignment", "1,3")
        self.kafka.tool(TOPICS, "--create", "--topic", "dark", "--replica-assignment", "3")
        lines = [f"produce half partition={n} count=4\ncommit half halves 1 partition={n}" for n in (0, 1)]
        self.assertEqual(self.script("\n".join(lines), "--allow-writes")[0], 0)
        self.kafka.stop(3)
        for question in ("end half", "start half partition=1", "lag half halves", "lag half halves partition=1"):
            with self.subTest(question):
                self.assertIn("offline", self.script(question)[1])
        self.assertEqual(self.script("lag half halves partition=0")[1].splitlines()[-1], "3")

        file = self.scratch / "half.jsonl"
        done = minikafka("export", "half", file, "--bootstrap-server", self.kafka.address)
        self.assertEqual((done.returncode, file.exists()), (1, False))
        self.assertIn("offline", done.stderr)
        front = self.front()
        for route in ("consume", "groups/halves"):
            status, reply = front.answer("GET", f"/topics/half/{route}?partition=1")
            self.assertEqual(status, 503, route)
            self.assertIn("Partition 1 of half is offline", reply["detail"])
        glance = front.call("GET", "half/peek?partition=1")
        self.assertEqual((glance["cells"], glance["partitions"][1]["offline"]), ([], True))
        self.assertIn("offline", front.call("GET", "dark")["offline"])
        self.kafka.start(3)
        self.assertTrue(eventually(lambda: self.script("lag half halves")[1].splitlines()[-1] == "6"))
        self.assertNotIn("offline", front.call("GET", "dark"))

    def test_killing_the_leader_loses_and_repeats_nothing(self):
        front, answers, is_over = self.front("--allow-writes"), [], threading.Event()
        front.call("POST", "steady", {"config": {"min.insync.replicas": 2}})

        def produce():
            while not is_over.is_set():
                answers.append(front.answer("POST", "/topics/steady/produce", f'{{"value":{len(answers)}}}'))

        producer = threading.Thread(target=produce)
        producer.start()
        try:
            self.assertTrue(eventually(lambda: len(answers) > 100))
            self.kafka.stop(front.call("GET", "steady")["partitions"][0]["leader"], signal.SIGKILL)
            before = len(answers)
            self.assertTrue(eventually(lambda: len(answers) > before + 100))
        finally:
            is_over.set()
            producer.join()
        self.assertEqual(
            [(status, it.get("offset")) for status, it in answers], [(200, n) for n in range(len(answers))]
        )
        self.assertEqual([int(it.value) for it in self.java_client("consume steady")], list(range(len(answers))))

    def test_groups_follow_a_coordinator_that_moves(self):
        front, groups = self.front("--allow-writes"), [f"roaming-{n}" for n in range(3)]  # One for each broker.
        front.produce("roaming", sample_records(4))

        def commit_all(offset):
            for group in groups:
                front.call("POST", "roaming/commit", {"group": group, "next_offset": offset})
            listed = front.call("GET", "roaming/groups")["groups"]
            commits = {it["group"]: it["offsets"][0]["committed_offset"] for it in listed}
            self.assertEqual(commits, dict.fromkeys(groups, offset))

        commit_all(1)
        self.kafka.stop(2)
        commit_all(2)
        self.kafka.start(2)
        election = ["--election-type", "preferred", "--all-topic-partitions"]
        command = java(
            "org.apache.kafka.tools.LeaderElectionCommand", "--bootstrap-server", self.kafka.address, *election
        )
        self.assertTrue(eventually(lambda: run(command)[0] == 0))  # The former coordinator still runs.
        commit_all(3)

    def test_the_server_outlives_its_cluster(self):
        front = self.front("--allow-writes")
        front.call("POST", "lasting/produce", {"value": 1})
        for broker in BROKERS:
            self.kafka.stop(broker, signal.SIGKILL)
        status, reply = front.answer("GET", "/topics/lasting/consume")
        self.assertEqual(status, 503)
        self.assertIn("stopped answering", reply["detail"])
        self.kafka.start(*BROKERS)
        self.assertTrue(eventually(lambda: front.answer("GET", "/topics/lasting/consume")[0] == 200))
        self.assertEqual(front.call("POST", "lasting/produce", {"value": 2})["offset"], 1)
