"""A classroom's network, made of two namespaces and a cable: the tests are the students, the broker is the teacher's.

The tests must already be in a namespace of their own, as `./run classroom` sees to. No packet can leave the computer.
"""

import http.client
import json
import os
import re
import subprocess
import tempfile
import time
import unittest

BINARY = os.environ["MINIKAFKA"]
TEACHER = "10.77.0.1"
STUDENTS = ["10.77.0.2", "10.77.0.3"]
PORT = 8000


def ip(words, inside=()):
    subprocess.run([*inside, "ip", *words.split()], check=True)


class LanTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        if os.environ.get("MINIKAFKA_OUTER_NETWORK") in (None, os.readlink("/proc/self/ns/net")):
            raise RuntimeError("Run these with ./run classroom, which gives them a network of their own.")
        holder = subprocess.Popen(
            ["unshare", "--net", "sh", "-c", "echo; read _"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        cls.addClassCleanup(holder.communicate)
        holder.stdout.readline()
        cls.at_desk = ["nsenter", "--target", str(holder.pid), "--net"]
        ip("link set lo up")
        ip(f"link add room type veth peer name desk netns {holder.pid}")
        cls.addClassCleanup(ip, "link delete room")
        for address in STUDENTS:
            ip(f"address add {address}/24 dev room")
        ip("link set room up")
        for words in ("link set lo up", f"address add {TEACHER}/24 dev desk", "link set desk up"):
            ip(words, cls.at_desk)
        # Linux can take a second to mark the link as running. Until then, the broker does not offer its address.
        deadline = time.monotonic() + 10
        while "state UP" not in subprocess.check_output([*cls.at_desk, "ip", "link", "show", "desk"], text=True):
            if time.monotonic() > deadline:
                raise RuntimeError("The classroom's network did not come up.")
            time.sleep(0.05)

    def serve(self, *options, folder=None):
        self.folder = folder or self.enterContext(tempfile.TemporaryDirectory())
        command = [*self.at_desk, BINARY, "serve", "--data", self.folder, *options]
        self.broker = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(self.broker.terminate)
        lines = 1 + ("--kafka-port" in options) + ("--host" in options) * (2 + ("--kafka-port" in options))
        self.printed = "".join(self.broker.stdout.readline() for _ in range(lines))
        self.code = (re.findall(r"join code (\S+)", self.printed) or [None])[0]

    def teach(self, *lines):
        command = [BINARY, "run", "--data", self.folder, "-"]
        return subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, check=True).stdout

    def connect(self, source=STUDENTS[0]):
        connection = http.client.HTTPConnection(TEACHER, PORT, timeout=10, source_address=(source, 0))
        self.addCleanup(connection.close)
        return connection

    def ask(self, method, path, credential=None, body=None, source=STUDENTS[0], headers=None):
        connection = self.connect(source)
        bearer = {"Authorization": f"Bearer {credential}"} if credential else {}
        connection.request(method, path, body, {**bearer, **(headers or {})})
        response = connection.getresponse()
        return response.status, json.loads(response.read())
