"""Mini Kafka in front of one real broker: transactions, damage, size limits, client certificates and side effects."""

import json
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from kafka import Kafka, free_ports, run_tool
from libraries import eventually
from mini import Front, minikafka


def openssl(folder, words):
    subprocess.run(["openssl", *words.split()], cwd=folder, check=True, capture_output=True)


class GuardedKafka(Kafka):
    """It has access rules, and a second listener that asks for a client certificate."""

    def __init__(self, folder, keys):
        self.keys, self.tls_port = keys, free_ports(1)[0]
        for name in ("broker", "client"):
            names = f"-subj /CN={name} -addext subjectAltName=IP:127.0.0.1"
            openssl(keys, f"req -x509 -newkey rsa:2048 -nodes {names} -keyout {name}.key -out {name}.crt")
            (keys / f"{name}.pem").write_text("".join((keys / f"{name}.{it}").read_text() for it in ("key", "crt")))
        super().__init__(folder)

    def more_settings(self, listeners):
        listeners += f",SSL://127.0.0.1:{self.tls_port}"
        return {
            "listeners": listeners,
            "advertised.listeners": listeners,
            "listener.security.protocol.map": "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL",
            "ssl.client.auth": "required",
            "ssl.keystore.type": "PEM",
            "ssl.keystore.location": self.keys / "broker.pem",
            "ssl.truststore.type": "PEM",
            "ssl.truststore.location": self.keys / "client.crt",
            "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "allow.everyone.if.no.acl.found": "true",
            "super.users": "User:CN=client",
            "early.start.listeners": "CONTROLLER",
        }


class RemoteSafetyTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.kafka = cls.enterClassContext(GuardedKafka(cls.scratch / "kafka", cls.scratch))
        cls.address = f"127.0.0.1:{cls.kafka.port}"
        cls.kafka.ask("create", "ready")

    def front(self, *options):
        return self.enterContext(Front(self.address, "--allow-writes", *options))

    def tool(self, name, *arguments):
        return run_tool(name, "--bootstrap-server", self.address, *arguments)

    def file(self, name, *lines):
        (self.scratch / name).write_text("\n".join(lines))
        return self.scratch / name

    def script(self, *lines, options=(), address=None):
        return minikafka("run", self.file("script", *lines), "--bootstrap-server", address or self.address, *options)

    def export(self, topic, *options):
        """What it says, and the values in the file, or None if it has failed."""
        file = self.scratch / "export.jsonl"
        file.unlink(missing_ok=True)
        done = minikafka("export", topic, file, "--bootstrap-server", self.address, *options)
        self.assertEqual(done.returncode, 0 if file.exists() else 1, done.stderr)
        values = [json.loads(it)["value"] for it in file.read_text().splitlines()] if file.exists() else None
        return done.stdout + done.stderr, values

    def end_transaction(self, front, topic, how):
        """Kafka writes the marker a moment after it has answered."""

        def end():
            return front.call("GET", topic)["partitions"][0]["high_watermark"]

        before = end()
        self.kafka.ask("end", how)
        self.assertTrue(eventually(lambda: end() == before + 1))

    def test_aborted_records_are_left_out(self):
        front = self.front()
        front.call("POST", "mixed/produce", {"value": 1})
        for values, how in (("2 3", "abort"), ("4", "commit"), ("5", "abort")):
            self.kafka.ask("begin", "mixed", values)
            self.end_transaction(front, "mixed", how)
        page = front.call("GET", "mixed/consume")
        self.assertEqual([(it["offset"], it["value"]) for it in page["messages"]], [(0, 1), (4, 4)])
        self.assertEqual((page["next_offset"], page["high_watermark"]), (8, 8))
        self.assertEqual([it["value"] for it in front.call("GET", "mixed/consume?offset=2&limit=1")["messages"]], [4])
        self.assertEqual(self.export("mixed")[1], [1, 4])
        self.assertIn("read 2 records", self.script("consume mixed reader 10").stdout)
        everything = self.file("all.properties", "isolation.level=read_uncommitted")
        self.assertEqual(self.export("mixed", "--command-config", everything)[1], [1, 2, 3, 4, 5])

    def test_reading_stops_at_an_open_transaction_and_says_so(self):
        front = self.front()
        front.call("POST", "open/produce", {"value": 0})
        self.kafka.ask("begin", "open", "1 2")
        front.call("POST", "open/produce", {"value": 3})
        front.call("POST", "open/commit", {"group": "waiting", "next_offset": 1})

        def read(query):
            page = front.call("GET", f"open/consume?{query}")
            return [it["value"] for it in page["messages"]], page["next_offset"], page["high_watermark"]

        self.assertEqual(read("offset=0"), ([0], 1, 4))
        self.assertEqual(read("group=waiting&wait_ms=50"), ([], 1, 4))
        self.assertEqual(read("offset=3"), ([], 3, 4))
        said, values = self.export("open")
        self.assertEqual(values, [0])
        self.assertIn("Partition 0 stops before offset 1, where a transaction is still open", said)
        self.assertIn("held back by an open transaction", self.script("consume open waiting").stdout)
        tool = "org.apache.kafka.tools.consumer.group.ConsumerGroupCommand"
        rows = [line.split() for line in self.tool(tool, "--describe", "--group", "waiting").splitlines()]
        self.assertEqual([it[5] for it in rows if it[:1] == ["waiting"]], ["3"])
        self.assertEqual(front.call("GET", "open/groups/waiting")["lag"], 3)

        with ThreadPoolExecutor() as pool:
            waiting = pool.submit(read, "group=waiting&wait_ms=50000")
            self.assertEqual(self.export("open")[1], [0])
            self.assertFalse(waiting.done())
            self.end_transaction(front, "open", "commit")
            self.assertEqual(waiting.result(), ([1, 2, 3], 5, 5))
        said, values = self.export("open")
        self.assertEqual(values, [0, 1, 2, 3])
        self.assertNotIn("transaction", said)

    def test_a_damaged_record_is_never_served(self):
        front = self.front()
        for value in ("first", "amount-10", "last"):
            front.call("POST", "rotten/produce", {"value": value})
        with (self.kafka.logs / f"rotten-0/{0:020}.log").open("r+b") as segment:
            segment.seek(segment.read().index(b"amount-10"))
            segment.write(b"amount-90")

        page = front.call("GET", "rotten/consume")
        self.assertEqual(([it["value"] for it in page["messages"]], page["next_offset"]), (["first"], 1))
        status, reply = front.answer("GET", "/topics/rotten/consume?offset=1")
        self.assertEqual(status, 500)
        self.assertIn("Offset 1 in partition 0 of rotten is in a damaged batch", reply["detail"])
        self.assertEqual([it["value"] for it in front.call("GET", "rotten/consume?offset=2")["messages"]], ["last"])
        said, values = self.export("rotten")
        self.assertIsNone(values)
        self.assertIn("checksum", said)

    def test_reads_and_refused_requests_create_nothing(self):
        front = self.front()
        for method, path, body, status in (
            ("GET", "consume?group=g", None, 404),
            ("GET", "consume?wait_ms=10", None, 404),
            ("GET", "groups/g", None, 404),
            ("GET", "groups", None, 404),
            ("GET", "peek", None, 404),
            ("POST", "commit", {"group": "g", "next_offset": 5}, 404),
            ("POST", "commit", {"group": "g", "next_offset": 0}, 404),
            ("POST", "produce", {"value": 1, "partition": 2}, 404),
            ("POST", "produce", {"value": "x" * 2_000_000}, 404),
        ):
            with self.subTest(path):
                self.assertEqual(front.answer(method, f"/topics/mistyped/{path}", body and json.dumps(body))[0], status)
        for line in ("consume mistyped g", "commit mistyped g 0", "rewind mistyped g start", "lag mistyped g"):
            self.assertEqual(self.script(line, options=["--allow-writes"]).returncode, 1, line)
        self.assertNotIn("mistyped", self.tool("org.apache.kafka.tools.TopicCommand", "--list"))

    def test_batches_fit_a_small_limit(self):
        front = self.front()
        self.kafka.ask("create", "narrow", "max.message.bytes=1000")
        values = [f"{n:0100}" for n in range(300)]
        front.call("POST", "narrow/produce-batch", {"records": [{"value": it} for it in values]})
        rows = self.file("rows.jsonl", *(json.dumps({"key": "k", "value": it}) for it in values))
        done = minikafka("import", "narrow", rows, "--bootstrap-server", self.address, "--allow-writes")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(self.export("narrow")[1], values + values)
        self.assertEqual(front.answer("POST", "/topics/narrow/produce", json.dumps({"value": "x" * 1000}))[0], 413)

    def test_a_large_record_goes_by_the_limit_of_its_topic(self):
        for topic in ("wide", "secretive"):
            self.kafka.ask("create", topic, "max.message.bytes=3000000")
        self.kafka.ask("create", "widened")
        rule = ["--add", "--allow-principal", "User:ANONYMOUS", "--operation", "Read", "--operation", "Write"]
        self.tool("org.apache.kafka.tools.AclCommand", *rule, "--topic", "secretive")  # Not its settings.
        front, large = self.front(), {"value": "x" * 2_000_000}
        for topic in ("wide", "secretive"):
            self.assertEqual(front.call("POST", f"{topic}/produce", large)["offset"], 0)
            self.assertEqual(self.export(topic)[1], [large["value"]])
        self.assertEqual(front.call("GET", "secretive")["config"], {})

        def status():
            return front.answer("POST", "/topics/widened/produce", json.dumps(large))[0]

        self.assertEqual(status(), 413)
        change = ["--alter", "--topic", "widened", "--add-config", "max.message.bytes=3000000"]
        self.tool("org.apache.kafka.tools.ConfigCommand", *change)
        self.assertTrue(eventually(lambda: status() == 200))

    def test_each_form_of_certificate_is_used(self):
        keys = self.scratch
        (keys / "authorities").mkdir()
        (keys / "authorities/any name.crt").write_bytes((keys / "broker.crt").read_bytes())
        (keys / "authorities/README").write_text("Not a certificate.")
        openssl(keys, "pkcs12 -export -in client.pem -out client.p12 -passout pass:s3cret")
        openssl(keys, "pkcs8 -topk8 -in client.key -out locked.key -passout pass:s3cret")
        ca, certificate = f"ssl.ca.location={keys}/broker.crt", f"ssl.certificate.location={keys}/client.crt"
        own = [certificate, f"ssl.key.location={keys}/client.key"]

        def inline(name):
            return (keys / name).read_text().replace("\n", " ")

        for lines, complaint in (
            ([ca, *own], ""),
            ([f"ssl.ca.location={keys}/authorities", *own], ""),
            ([ca, certificate, f"ssl.key.location={keys}/locked.key", "ssl.key.password=s3cret"], ""),
            ([ca, f"ssl.keystore.location={keys}/client.pem", "ssl.keystore.type=PEM"], ""),
            ([ca, f"ssl.keystore.location={keys}/client.p12", "ssl.keystore.password=s3cret"], ""),
            ([f"ssl.ca.pem={inline('broker.crt')}", certificate, f"ssl.key.pem={inline('client.key')}"], ""),
            (
                [
                    f"ssl.truststore.certificates={inline('broker.crt')}",
                    f"ssl.keystore.certificate.chain={inline('client.crt')}",
                    f"ssl.keystore.key={inline('client.key')}",
                ],
                "",
            ),
            (["enable.ssl.certificate.verification=false", *own], ""),
            (own, "certificate is not trusted"),
            ([ca], "wants a client certificate"),
            ([ca, certificate, f"ssl.key.location={keys}/none.key"], "none.key cannot be read"),
            ([f"ssl.ca.location={keys}/kafka", *own], "no PEM certificate"),
        ):
            with self.subTest([it[:50] for it in lines]):
                file = self.file("tls.properties", "security.protocol=SSL", *lines)
                address = f"127.0.0.1:{self.kafka.tls_port}"
                done = self.script("topics", options=["--command-config", file], address=address)
                self.assertEqual(done.returncode, 1 if complaint else 0, done.stderr)
                self.assertIn(complaint or "ready", done.stderr if complaint else done.stdout)
                self.assertNotIn("does not use", done.stderr)

    def test_a_property_with_no_effect_is_named(self):
        done = self.script("topics", options=["--command-config", self.file("more", "acks=1", "group.id=mine")])
        self.assertEqual(done.returncode, 0)
        self.assertIn("does not use these properties: acks, group.id.", done.stderr)
