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
        self.assert_closed(9092)
        code = re.search(r"join code (\S+)", self.teach("create t", "share"))[1]
        self.assertEqual(self.kcat("Bo", code, "-L").returncode, 0)
        self.assertEqual(self.ask("POST", "/topics/t/groups/g/members?name=ada", code)[0], 200)
        waiting = self.connect()
        waiting.request("GET", f"/topics/t/consume?wait_ms=60000&code={code}")
        self.assertEqual(self.ask("GET", "/topics", code)[0], 200)

        self.teach("stop-sharing")
        with self.assertRaises(ConnectionError):
            waiting.getresponse()
        self.assert_closed(PORT)
        self.assert_closed(9092)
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

    def kcat(self, name, password, *words, text=""):
        login = ["security.protocol=SASL_PLAINTEXT", "sasl.mechanism=PLAIN", f"sasl.username={name}"]
        settings = [*([*login, f"sasl.password={password}"] if password else []), "message.timeout.ms=3000"]
        command = ["kcat", "-b", f"{TEACHER}:9092", "-m3", *(f"-X{it}" for it in settings), *words]
        return subprocess.run(command, input=text, capture_output=True, text=True, timeout=30, check=False)

    def test_a_kafka_client_logs_in_and_is_a_guest(self):
        self.serve("--kafka-port", "9092", "--host", "0.0.0.0")
        self.teach("create t replicas=3 partitions=3")
        write = ["-P", "-t", "t", "-p", "2"]
        self.assertNotEqual(self.kcat("Ada", None, *write, text="no login\n").returncode, 0)
        self.assertIn("join code", self.kcat("Ada", "AAA-AAA", "-L").stderr)
        self.assertEqual(self.kcat("Ada", self.code, *write, text="hello\n").returncode, 0)
        self.assertEqual(self.kcat("Bo", self.code.lower(), "-Ceq", "-t", "t").stdout, "hello\n")

        self.teach("mute Ada")
        self.assertNotEqual(self.kcat("Ada", self.code, *write, text="muted\n").returncode, 0)
        at_desk = [*self.at_desk, "kcat", "-b", "127.0.0.1:9092", "-Ceq", "-t", "t"]
        self.assertEqual(subprocess.check_output(at_desk, text=True, timeout=30), "hello\n")
