"""The built Mini Kafka, served on a free port, and the one form in which the tests compare records."""

import base64
import http.client
import json
import os
import subprocess
import tempfile
import urllib.request
from contextlib import closing
from typing import NamedTuple

CODECS = ("none", "gzip", "snappy", "lz4", "zstd")


class Record(NamedTuple):
    offset: int
    time: int
    key: bytes | None
    value: bytes | None
    header: bytes | None = None  # The value of the header "h".

    def for_java(self):
        return ":".join([str(self.time), *("-" if part is None else part.hex() for part in self[2:])])

    @staticmethod
    def from_java(line):
        offset, time, *parts = line.split(":")
        return Record(int(offset), int(time), *(None if part == "-" else bytes.fromhex(part) for part in parts))

    def for_http(self):
        def field(name, data):
            return (
                {name: None} if data is None else {name: base64.b64encode(data).decode(), f"{name}_encoding": "base64"}
            )

        headers = [] if self.header is None else [{"key": "h", **field("value", self.header)}]
        return {**field("key", self.key), **field("value", self.value), "headers": headers}

    @staticmethod
    def from_http(message):
        def field(holder, name, is_json=False):
            data, encoding = holder.get(name), holder.get(f"{name}_encoding")
            if data is None or encoding == "base64":
                return data and base64.b64decode(data)
            return (json.dumps(data, separators=(",", ":")) if is_json and not encoding else data).encode()

        header = field(message.get("headers", [{}])[0], "value")
        return Record(message["offset"], message["ts_ms"], field(message, "key"), field(message, "value", True), header)


def sample_records(count, start_time=0):
    """Few keys, tombstones, empty and binary values, headers, and one value that spans several of a codec's blocks."""
    records = []
    for n in range(count):
        value = b'{"amount":%d}' % n
        value = None if n % 11 == 7 else b"" if n % 13 == 5 else bytes([0xFF, n % 9]) if n % 17 == 3 else value
        value = b"large " * 30_000 if n == count // 2 else value
        key = b"only-%d" % n if n % 10 == 9 or n == count // 2 else b"user-%d" % (n % 7)
        records.append(Record(n, start_time + n * 10 - (25 if n % 5 == 4 else 0), key, value, b"x" if n % 3 else None))
    return records


def minikafka(*arguments):
    return subprocess.run([os.environ["MINIKAFKA"], *map(str, arguments)], capture_output=True, text=True, check=False)


class Mini:
    def __init__(self, folder, kafka_port=None):
        self.folder, self.kafka_port = folder, kafka_port
        self.source = ["--data", str(folder)]

    def __enter__(self):
        command = [os.environ["MINIKAFKA"], "serve", *self.source, "--http-port", "0"]
        command += [] if self.kafka_port is None else ["--kafka-port", str(self.kafka_port)]
        self.errors = tempfile.TemporaryFile("w+")  # noqa: SIM115 (A full pipe would stop the broker.)
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self.errors, text=True)
        self.url = self.process.stdout.readline().split()[-1]
        if self.kafka_port is not None:
            self.kafka = self.process.stdout.readline().split()[-1]
            self.kafka_port = int(self.kafka.split(":")[1])
        return self

    def restart(self):
        self.__exit__()
        self.__enter__()

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=60)
        with self.errors:
            self.errors.seek(0)
            self.complaints = self.errors.read()

    def call(self, method, path, body=None, root="topics"):
        request = urllib.request.Request(f"{self.url}/{root}/{path}", body and json.dumps(body).encode(), method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as response:
            return json.load(response)

    def produce(self, topic, records, batch_size=6):
        for start in range(0, len(records), batch_size):
            batch = [record.for_http() for record in records[start : start + batch_size]]
            self.call("POST", f"{topic}/produce-batch", {"records": batch})

    def records(self, topic):
        found, page = [], self.call("GET", f"{topic}/consume?limit=7")
        while page["messages"]:
            found += map(Record.from_http, page["messages"])
            page = self.call("GET", f"{topic}/consume?limit=7&offset={page['next_offset']}")
        return found

    def partition(self, topic):
        return self.folder / topic / "broker-1" / f"{topic}-0"


class Front(Mini):
    """`minikafka serve` in front of a cluster."""

    def __init__(self, servers, *options):
        super().__init__(None)
        self.source = ["--bootstrap-server", servers, *map(str, options)]

    def answer(self, method, path, body=None):
        with closing(http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=60)) as connection:
            connection.request(method, path, body and body.encode(), {"Content-Type": "application/json"})
            response = connection.getresponse()
            return response.status, json.load(response)
