"""What another computer can reach."""

import re
import socket
import subprocess

from lan import PORT, STUDENTS, TEACHER, LanTest


class NetworkTest(LanTest):
    def assert_closed(self, port):
        with self.assertRaises(ConnectionRefusedError):
            socket.create_connection((TEACHER, port), timeout=5).close()

    def test_nothing_is_open_until_it_is_shared_and_stopping_drops_the_guests(self):
        self.serve("--kafka-port", "9092")
        self.assert_closed(PORT)
        code = re.search(r"join code (\S+)", self.teach("create t", "share"))[1]
        self.assert_closed(9092)
        self.assertEqual(self.ask("POST", "/topics/t/groups/g/members?name=ada", code)[0], 200)
        waiting = self.connect()
        waiting.request("GET", f"/topics/t/consume?wait_ms=60000&code={code}")
        self.assertEqual(self.ask("GET", "/topics", code)[0], 200)

        self.teach("stop-sharing")
        with self.assertRaises(ConnectionError):
            waiting.getresponse()
        self.assert_closed(PORT)
        self.assertNotIn("ada", self.teach("http GET /topics/t/groups"))
        self.assertNotIn(code, self.teach("share"))
        self.assertEqual(self.ask("GET", "/topics", code)[0], 401)

    def test_serve_prints_where_and_how_to_join(self):
        self.serve("--host", "0.0.0.0")
        self.assertRegex(
            self.printed, rf"^listening on .*\nshared at http://{TEACHER}:{PORT}\njoin code \w{{3}}-\w{{3}}\n$"
        )
        url = f"http://{TEACHER}:{PORT}/topics/orders/produce?code={self.code.lower()}"
        self.assertIn(b'"offset":0', subprocess.check_output(["curl", "-s", url, "-d", '{"value":1}']))

    def test_no_header_makes_a_guest_the_teacher(self):
        self.serve("--host", TEACHER)
        self.teach("create t")
        claims = {"Host": "127.0.0.1:8000", "X-Forwarded-For": "127.0.0.1", "X-Real-IP": "127.0.0.1"}
        self.assertEqual(self.ask("DELETE", "/topics/t", headers=claims)[0], 401)
        self.assertEqual(self.ask("DELETE", "/topics/t", self.code, headers=claims)[0], 403)
        self.assertEqual(self.ask("GET", "/topics", self.code, headers={"Origin": "http://elsewhere.test"})[0], 403)

    def test_curl_users_are_told_apart_by_address(self):
        self.serve("--host", TEACHER)
        for source in STUDENTS:
            self.assertEqual(self.ask("POST", "/topics/t/produce?value=1", self.code, source=source)[0], 200)
        self.teach(f"mute {STUDENTS[0]}")
        answers = [self.ask("POST", "/topics/t/produce?value=1", self.code, source=it)[0] for it in STUDENTS]
        self.assertEqual(answers, [403, 200])

    def test_a_kafka_client_gets_in_only_by_that_ports_own_switch(self):
        self.serve("--kafka-port", "9092", "--kafka-host", "0.0.0.0")
        self.assert_closed(PORT)
        self.teach("create t replicas=3 partitions=3")
        kcat = ["kcat", "-b", f"{TEACHER}:9092", "-t", "t"]
        subprocess.run([*kcat, "-P", "-p", "2"], input=b"hello\n", check=True, timeout=30)
        self.assertEqual(subprocess.check_output([*kcat, "-C", "-e", "-q"], timeout=30), b"hello\n")
