"""Kafka's protocol, written and read by the message descriptions in Kafka's own jar. It shares nothing with ours."""

import gzip
import io
import json
import re
import socket
import zipfile
from functools import cache
from pathlib import Path

from kafka import classpath

SIZES = {"bool": 1, "int8": 1, "int16": 2, "int32": 4, "int64": 8}


@cache
def schema(name):
    with zipfile.ZipFile(next(Path(classpath()).parent.glob("kafka-clients-*.jar"))) as jar:
        return json.loads(re.sub(r"(?m)^\s*//.*$", "", jar.read(f"common/message/{name}.json").decode()))


def has(versions, version):
    first, *last = map(int, re.findall(r"\d+", versions) or [99])
    return first <= version <= (99 if versions.endswith("+") else (last or [first])[0])


def integer(value, size):
    return int(value).to_bytes(size, signed=True)


def write(kind, field, value, version):
    if kind in SIZES:
        return integer(value, SIZES[kind])
    if value is None:
        return integer(-1, 2 if kind == "string" else 4)
    if kind.startswith("[]"):
        return integer(len(value), 4) + b"".join(write(kind[2:], field, it, version) for it in value)
    if "fields" not in field:
        data = value.encode() if kind == "string" else value
        return integer(len(data), 2 if kind == "string" else 4) + data
    assert value.keys() <= {it["name"] for it in field["fields"]}, value
    present = [it for it in field["fields"] if has(it["versions"], version)]
    return b"".join(write(it["type"], it, value.get(it["name"], default(it)), version) for it in present)


def default(field):
    given = str(field.get("default", ""))
    if field["type"] in SIZES:
        return given == "true" if field["type"] == "bool" else int(given or "0", 0)
    return None if given == "null" or field["name"] == "TransactionalId" else "" if field["type"] == "string" else b""


def read(kind, field, stream, version):
    if kind in SIZES:
        assert len(data := stream.read(SIZES[kind])) == SIZES[kind], field["name"]
        return int.from_bytes(data, signed=True)
    if "fields" in field and not kind.startswith("[]"):
        present = [it for it in field["fields"] if has(it["versions"], version)]
        return {it["name"]: read(it["type"], it, stream, version) for it in present}
    if (size := read("int16" if kind == "string" else "int32", field, stream, version)) < 0:
        assert has(field.get("nullableVersions", "none"), version), field["name"]
        return None
    if kind.startswith("[]"):
        return [read(kind[2:], field, stream, version) for _ in range(size)]
    return stream.read(size).decode() if kind == "string" else stream.read(size)


class Connection:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.stream = self.socket.makefile("rb")

    def close(self):
        self.stream.close()
        self.socket.close()

    def ask(self, name, version, **fields):
        """The answer, or None if the broker hangs up. It must fill its frame exactly."""
        request = schema(f"{name}Request")
        header = integer(request["apiKey"], 2) + integer(version, 2) + integer(7, 4) + integer(3, 2) + b"raw"
        frame = header + write(name, request, fields, version)
        self.socket.sendall(integer(len(frame), 4) + frame)
        if not (size := self.stream.read(4)):
            return None
        body = io.BytesIO(self.stream.read(int.from_bytes(size)))
        assert body.read(4) == integer(7, 4)
        answer = read(name, schema(f"{name}Response"), body, version)
        assert not body.read(), f"{name} v{version} has bytes to spare"
        return answer


def varint(number):
    rest, out = (number << 1) ^ (number >> 63), b""
    while rest >= 0x80:
        rest, out = rest >> 7, out + bytes([rest & 0x7F | 0x80])
    return out + bytes([rest])


def crc32c(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc >> 1) ^ (0x82F63B78 if crc & 1 else 0)
    return crc ^ 0xFFFFFFFF


def batch(times, key=b"k", producer=(-1, -1, -1), attributes=0, size=1, count=None):
    """A record at each of the times."""
    records = b""
    for number, time in enumerate(times):
        content = (varint(-1) if key is None else varint(len(key)) + key) + varint(size) + b"v" * size + varint(0)
        record = b"\0" + varint(time - times[0]) + varint(number) + content
        records += varint(len(record)) + record
    count = len(times) if count is None else count
    numbers = zip(
        (attributes, count - 1, times[0], max(times), *producer, count), (2, 4, 8, 8, 8, 2, 4, 4), strict=True
    )
    covered = b"".join(integer(*it) for it in numbers)
    covered += gzip.compress(records, mtime=0) if attributes & 7 == 1 else records
    return integer(0, 8) + integer(len(covered) + 9, 4) + integer(-1, 4) + b"\2" + crc32c(covered).to_bytes(4) + covered
