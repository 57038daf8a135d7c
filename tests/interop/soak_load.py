"""The soak's clients, over HTTP and Kafka's protocol, and their books of what was acknowledged and what was read."""

import http.client
import json
import random
import socket
import struct
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count

from confluent_kafka import Consumer, Producer

SAFE = {"segment.bytes": 65_536, "min.insync.replicas": 2}
TOPICS = {
    "orders": {},
    "expiring": {"partitions": 3, "replicas": 3, "config": {**SAFE, "retention.ms": 120_000}},
    "compacted": {"replicas": 3, "config": {**SAFE, "cleanup.policy": "compact"}},
    "quiet": {"format": "segments"},
}


def text(value):
    return struct.pack(">h", len(value)) + value.encode()


def kafka_frame(key, version, body):
    request = struct.pack(">hhi", key, version, 1) + text("leaver") + body
    return struct.pack(">i", len(request)) + request


WAITING_FETCH = kafka_frame(
    1, 4, struct.pack(">iiiibi", -1, 2_000, 1, 1_000, 0, 1) + text("quiet") + struct.pack(">iiqi", 1, 0, 0, 1_000)
)
WAITING_JOIN = kafka_frame(
    11,
    1,
    text("leavers") + struct.pack(">ii", 6_000, 3_000) + text("") + text("x") + b"\0\0\0\1" + text("p") + bytes(4),
)


class Load:
    def __init__(self, http_port, kafka_port, slowness):
        self.http_port, self.kafka_port, self.slowness = http_port, kafka_port, slowness
        self.kafka = {"bootstrap.servers": f"127.0.0.1:{kafka_port}", "log_level": 0}
        self.acknowledged = {name: {} for name in TOPICS}  # Each from (partition, offset) to (key, value).
        self.read = {"HTTP": {}, "Kafka": {}}  # The same, for the expiring topic.
        self.counts = Counter()
        self.stops_writing, self.stops_reading = threading.Event(), threading.Event()
        self.is_up = threading.RLock()  # Whoever holds it knows that the program is not being killed.
        self.writers, self.readers = [], []

    def exchange(self, host, method, path, body, headers):
        with closing(http.client.HTTPConnection(host, self.http_port, timeout=120)) as connection:
            connection.request(method, path, body and json.dumps(body), headers)
            response = connection.getresponse()
            return response.status, json.load(response)

    def call(self, method, path, body=None):
        try:
            return self.exchange("127.0.0.1", method, path, body, {})
        except (ConnectionError, http.client.HTTPException):
            return 503, {}  # The program has been killed.

    def must(self, *request):
        status, answer = self.call(*request)
        assert status == 200, (request, answer)
        return answer

    def wait_until(self, is_done, complaint="waited in vain"):
        deadline = time.monotonic() + 120 * self.slowness
        while not is_done():
            assert time.monotonic() < deadline, complaint
            time.sleep(0.2)

    def wait_for_start(self):
        self.wait_until(lambda: self.call("GET", "/topics")[0] == 200)
        for name, shape in TOPICS.items():
            self.must("POST", f"/topics/{name}", shape)

    def start(self, more_writers):
        self.pool = ThreadPoolExecutor(20)
        self.writers = [self.pool.submit(self.write_over_http, it) for it in ("orders", "expiring", "compacted")]
        others = (self.write_over_kafka, self.come_and_go, self.wait_and_leave, *more_writers)
        self.writers += map(self.pool.submit, others)
        self.readers = [self.pool.submit(self.read_over_http, partition) for partition in range(3)]
        self.readers.append(self.pool.submit(self.read_over_kafka, self.stops_reading.is_set))

    def check(self):
        """Raises the error of a client that has failed."""
        for job in self.writers + self.readers:
            if job.done():
                job.result()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.stops_writing.set()
        try:
            for job in self.writers:
                job.result()
            for _ in range(0 if failure else 90):
                if all(self.acknowledged["expiring"].keys() <= it.copy().keys() for it in self.read.values()):
                    break
                time.sleep(1)
        finally:
            self.stops_reading.set()
        for job in self.readers:
            job.result()

    def turns(self, seconds):
        for number in count():
            if self.stops_writing.wait(seconds * self.slowness):
                return
            yield number

    def acknowledge(self, topic, place, key, value):
        assert place not in self.acknowledged[topic], f"{topic} gave out {place} twice"
        self.acknowledged[topic][place] = key, value

    def write_over_http(self, topic):
        for turn in self.turns(0.05):
            records = [{"key": f"user-{(turn * 5 + n) % 53}", "value": turn * 5 + n} for n in range(5)]
            status, answer = self.call("POST", f"/topics/{topic}/produce-batch", {"records": records})
            assert status in (200, 503, 504), answer
            self.counts["refused"] += status != 200
            for record, at in zip(records, answer.get("offsets", []), strict=False):
                self.acknowledge(topic, (at["partition"], at["offset"]), record["key"], record["value"])

    def write_over_kafka(self):
        def note(error, sent):
            assert not error, error
            self.acknowledge("expiring", (sent.partition(), sent.offset()), sent.key().decode(), int(sent.value()))

        producer = Producer({**self.kafka, "enable.idempotence": True, "compression.type": "lz4"})
        for turn in self.turns(0.1):
            for number in range(turn * 50, turn * 50 + 50):
                producer.produce("expiring", str(number), f"kafka-{number % 31}", on_delivery=note)
            while len(producer) > 0:  # librdkafka keeps a core busy while it has more than it may send.
                producer.poll(0.1)

    def fetch(self, topic, partition, offset, wait_ms=0):
        """What is there, and where to go on. Nothing while the partition has no leader."""
        query = f"partition={partition}&offset={offset}&limit=100&wait_ms={wait_ms}"
        status, page = self.call("GET", f"/topics/{topic}/consume?{query}")
        assert status in (200, 503), page
        found = {(partition, it["offset"]): (it["key"], it["value"]) for it in page.get("messages", [])}
        return found, page.get("next_offset", offset)

    def read_over_http(self, partition):
        offset = 0
        while not self.stops_reading.wait(0.1 * self.slowness):
            found, offset = self.fetch("expiring", partition, offset, 500)
            self.read["HTTP"].update(found)
            commit = {"group": "http", "partition": partition, "next_offset": offset}
            self.call("POST", "/topics/expiring/commit", commit)

    def read_over_kafka(self, is_done):
        consumer = Consumer({**self.kafka, "group.id": "kafka", "auto.offset.reset": "earliest"})
        consumer.subscribe(["expiring"])
        while not is_done():
            for it in consumer.consume(500, 0.2):
                if not it.error():
                    self.read["Kafka"][it.partition(), it.offset()] = it.key().decode(), int(it.value())
        consumer.close()

    def come_and_go(self):
        """A second member of the Kafka group, and a topic that is made and deleted."""
        for _ in self.turns(15 / self.slowness):
            end = time.monotonic() + 15
            self.read_over_kafka(lambda end=end: time.monotonic() > end)
            with self.is_up:
                self.must("POST", "/topics/passing", {"partitions": 2})
                self.must("POST", "/topics/passing/produce", {"value": 1})
                self.must("DELETE", "/topics/passing")
            self.counts["visits"] += 1

    def wait_and_leave(self):
        """Each asks for something that the broker holds back, and closes or resets its connection meanwhile."""
        draw = random.Random(2)
        for _ in self.turns(0.2 / self.slowness**0.5):
            requests = [
                "GET /topics/quiet/consume?wait_ms=2000",
                "POST /topics/expiring/produce?key=leaver&value=0",
                "POST /topics/compacted/clean",
            ]
            choices = [(self.http_port, f"{it} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()) for it in requests]
            choices += [(self.kafka_port, WAITING_FETCH), (self.kafka_port, WAITING_JOIN)]
            port, request = draw.choices(choices, (10, 10, 1, 10, 2))[0]
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port), 60) as connection:
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", draw.randint(0, 1), 0))
                connection.sendall(request * draw.randint(1, 2))
                time.sleep(draw.random() * 0.02 * self.slowness)
                self.counts["leavers"] += 1

    def stored(self, topic):
        found, offset = {}, 0
        while True:
            page, following = self.fetch(topic, 0, offset)
            if following == offset:
                return found
            found.update(page)
            offset = following

    def account(self):
        """Yields a figure's name, its value, and whether all is well."""

        def compare(figure, wanted, found):
            missing = sum(found.get(place) != record for place, record in wanted.items())
            return figure, f"{len(wanted) - missing:,} of {len(wanted):,}", bool(wanted) and missing == 0

        yield compare("A plain topic: records still there", self.acknowledged["orders"], self.stored("orders"))
        for way, found in self.read.items():
            yield compare(f"Under retention: records read over {way}", self.acknowledged["expiring"], found)
        sent = Counter(it for it in self.read["HTTP"].values() if it[0].startswith("kafka-"))
        yield "Repeats by the idempotent producer", sum(sent.values()) - len(sent), max(sent.values()) == 1

        kept = self.stored("compacted")
        newest = {key: place for place, (key, _) in sorted(kept.items())}
        written = self.acknowledged["compacted"]
        replaced = {place: it for place, it in written.items() if newest.get(it[0], place) > place}
        yield compare("Under compaction: records there, or replaced by a later one", written, replaced | kept)
        expired = sum(it["log_start_offset"] for it in self.must("GET", "/topics/expiring")["partitions"])
        yield "Removed by retention; by compaction", f"{expired:,}; {len(written.keys() - kept.keys()):,}", None
        yield "HTTP writes refused during a fault", self.counts["refused"], None
        yield "Clients that left while they waited", f"{self.counts['leavers']:,}", None
        yield "Times that a member joined and left", self.counts["visits"], None
