"""The benchmark's crowds: many fetches that wait, and many topics."""

import http.client
import json
import resource
import select
import socket
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from load import TOPIC, serve

FETCHES = 1_000
TOPICS = 5_000


def call(connection: http.client.HTTPConnection, method: str, path: str, body: bytes | None = None) -> Any:
    connection.request(method, path, body)
    response = connection.getresponse()
    reply = response.read()
    if response.status != 200:
        raise RuntimeError(f"{method} {path} answered {response.status}: {reply!r}")
    return json.loads(reply)


def read_records(clients: list[socket.socket], offset: int) -> None:
    for client in clients:
        reply = b""
        while not reply.endswith(b"]}"):
            part = client.recv(4096)
            if not part:
                raise RuntimeError(f"A fetch was cut off after {reply!r}")
            reply += part
        if f'"next_offset":{offset + 1},'.encode() not in reply:
            raise RuntimeError(f"A fetch got {reply!r}")


def waiting_fetches(build: Path, folder: Path) -> dict[str, float]:
    """Medians of five. The peer is the same fetches, sent when the record is already there."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4 * FETCHES), most_files))
    cpu, woken, direct = [], [], []
    with serve(build, folder) as broker, ExitStack() as stack:
        url = urlsplit(broker.url)
        producer = stack.enter_context(closing(http.client.HTTPConnection(url.netloc, timeout=30)))
        call(producer, "POST", "/topics/t?format=segments")
        clients = [stack.enter_context(socket.create_connection((url.hostname, url.port), 30)) for _ in range(FETCHES)]

        def ask(offset: int) -> None:
            request = f"GET /topics/t/consume?offset={offset}&wait_ms=20000 HTTP/1.1\r\nHost: {url.netloc}\r\n\r\n"
            for client in clients:
                client.sendall(request.encode())

        for offset in range(5):
            ask(offset)
            time.sleep(0.5)
            before = broker.cpu_ms()
            time.sleep(2)
            cpu.append((broker.cpu_ms() - before) / 20)
            started = time.perf_counter()
            call(producer, "POST", "/topics/t/produce?value=1")
            read_records(clients, offset)
            woken.append(time.perf_counter() - started)
            started = time.perf_counter()
            ask(offset)
            read_records(clients, offset)
            direct.append(time.perf_counter() - started)
    return {"cpu_percent": median(cpu), "woken_ms": 1e3 * median(woken), "ratio": median(woken) / median(direct)}


def many_topics(build: Path, folder: Path) -> dict[str, float]:
    """Half are plain and half are segments. Each is written, and after a restart read, committed and written again."""
    names = [f"topic-{number}" for number in range(TOPICS)]
    with serve(build, folder, most_files=1024) as broker:
        connection = http.client.HTTPConnection(urlsplit(broker.url).netloc, timeout=30)
        for number, name in enumerate(names):
            call(connection, "POST", f"/topics/{name}?format={'segments' if number % 2 else 'plain'}")
            call(connection, "POST", f"/topics/{name}/produce?value={number}")
    with serve(build, folder, most_files=1024) as broker:
        connection = http.client.HTTPConnection(urlsplit(broker.url).netloc, timeout=30)
        served = 0
        for number, name in enumerate(names):
            value = call(connection, "GET", f"/topics/{name}/consume")["messages"][0]["value"]
            call(connection, "POST", f"/topics/{name}/commit", b'{"group":"g","next_offset":1}')
            served += value == number and call(connection, "POST", f"/topics/{name}/produce?value=0")["offset"] == 1
        return {"served": served, "open_s": broker.seconds_to_open, "megabytes": broker.peak_megabytes()}


def creating_topics(build: Path, folder: Path) -> dict[str, float]:
    """The broker's CPU time for ten times as many topics. Half are plain and half are segments."""

    def cpu_ms(count: int, trial: int) -> float:
        with serve(build, folder / f"{count}-{trial}") as broker:
            connection = http.client.HTTPConnection(urlsplit(broker.url).netloc, timeout=30)
            before = broker.cpu_ms()
            for number in range(count):
                call(connection, "POST", f"/topics/topic-{number}?format={'segments' if number % 2 else 'plain'}")
            return broker.cpu_ms() - before

    trials = [(cpu_ms(TOPICS // 10, trial), cpu_ms(TOPICS, trial)) for trial in range(3)]
    return {"ratio": median(many / few for few, many in trials), "ms": median(many for _, many in trials)}


def opening_beside(build: Path, folder: Path) -> dict[str, float]:
    """While the large log in `folder` is read, a client produces to another topic, again and again."""
    with serve(build, folder) as broker:
        started = time.perf_counter()
        address = urlsplit(broker.url)
        other = http.client.HTTPConnection(address.netloc, timeout=30)
        with socket.create_connection((address.hostname, address.port), 30) as large:
            large.sendall(f"GET /topics/{TOPIC} HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode())
            waits = []
            while not select.select([large], [], [], 0.005)[0]:
                before = time.perf_counter()
                call(other, "POST", "/topics/other/produce?value=1")
                waits.append(time.perf_counter() - before)
        seconds = broker.seconds_to_open + time.perf_counter() - started
        call(other, "DELETE", "/topics/other")
        return {"start_ms": 1e3 * broker.seconds_to_open, "longest_ms": 1e3 * max(waits), "seconds": seconds}
