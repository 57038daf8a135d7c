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
NO_ID = bytes(16)


@cache
def schema(name):
    with zipfile.ZipFile(next(Path(classpath()).parent.glob("kafka-clients-*.jar"))) as jar:
        return json.loads(re.sub(r"(?m)^\s*//.*$", "", jar.read(f"common/message/{name}.json").decode()))


def has(versions, version):
    first, *last = map(int, re.findall(r"\d+", versions) or [99])
    return first <= version <= (99 if versions.endswith("+") else (last or [first])[0])


def integer(value, size):
    return int(value).to_bytes(size, signed=True)


def unsigned(rest):
    out = b""
    while rest >= 0x80:
        rest, out = rest >> 7, out + bytes([rest & 0x7F | 0x80])
    return out + bytes([rest])


def read_unsigned(stream):
    byte = stream.read(1)[0]
    return byte if byte < 0x80 else byte & 0x7F | read_unsigned(stream) << 7


def default(field):
    given = str(field.get("default", ""))
    if field["type"] in SIZES:
        return given.lower() == "true" if field["type"] == "bool" else int(given or "0", 0)
    if given == "null" or field["name"] == "TransactionalId":
        return None
    return {"string": "", "uuid": NO_ID}.get(field["type"], b"")


class Codec:
    """One version of one message."""

    def __init__(self, name, version):
        self.message, self.version = schema(name), version
        self.flexible = has(self.message["flexibleVersions"], version)
        self.shared = {it["name"]: it["fields"] for it in self.message.get("commonStructs", [])}

    def fields(self, kind, field, tagged=False):
        """The fields of a structure in this version, or None if `kind` is no structure."""
        every = field.get("fields") or self.shared.get(kind)
        if every is None:
            return None if "apiKey" not in field else []
        return [it for it in every if has(it["versions"], self.version) and ("tag" in it) == tagged]

    def length(self, kind, size):
        return unsigned(size + 1) if self.flexible else integer(size, 2 if kind == "string" else 4)

    def write(self, kind, field, value):
        if kind in SIZES or kind == "uuid":
            return value if kind == "uuid" else integer(value, SIZES[kind])
        if kind.startswith("[]") and value is not None:
            return self.length(kind, len(value)) + b"".join(self.write(kind[2:], field, it) for it in value)
        if kind.startswith("[]") or (fields := self.fields(kind, field)) is None:
            data = value.encode() if isinstance(value, str) else value
            return self.length(kind, -1) if data is None else self.length(kind, len(data)) + data
        if value is None:
            return integer(-1, 1)
        assert value.keys() <= {it["name"] for it in field.get("fields") or self.shared.get(kind, [])}, value
        out = b"\1" if field.get("type") == kind and "nullableVersions" in field else b""
        out += b"".join(self.write(it["type"], it, value.get(it["name"], default(it))) for it in fields)
        tagged = [it for it in self.fields(kind, field, tagged=True) if it["name"] in value]
        for it in tagged:
            data = self.write(it["type"], it, value[it["name"]])
            out += unsigned(len(tagged)) if it is tagged[0] else b""
            out += unsigned(it["tag"]) + unsigned(len(data)) + data
        return out + (b"\0" if self.flexible and not tagged else b"")

    def read(self, kind, field, stream):
        if kind in SIZES or kind == "uuid":
            assert len(data := stream.read(SIZES.get(kind, 16))) == SIZES.get(kind, 16), field["name"]
            return data if kind == "uuid" else int.from_bytes(data, signed=True)
        if not kind.startswith("[]") and (fields := self.fields(kind, field)) is not None:
            if field.get("type") == kind and "nullableVersions" in field and self.read("int8", field, stream) < 0:
                return None
            value = {it["name"]: self.read(it["type"], it, stream) for it in fields}
            tagged = {it["tag"]: it for it in self.fields(kind, field, tagged=True)}
            for _ in range(read_unsigned(stream) if self.flexible else 0):
                it, data = tagged[read_unsigned(stream)], stream.read(read_unsigned(stream))
                value[it["name"]] = self.read(it["type"], it, io.BytesIO(data))
            return value
        fixed = "int16" if kind == "string" else "int32"
        if (size := read_unsigned(stream) - 1 if self.flexible else self.read(fixed, field, stream)) < 0:
            assert has(field.get("nullableVersions", "none"), self.version), field["name"]
            return None
        if kind.startswith("[]"):
            return [self.read(kind[2:], field, stream) for _ in range(size)]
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
        request, response = Codec(f"{name}Request", version), Codec(f"{name}Response", version)
        header = integer(request.message["apiKey"], 2) + integer(version, 2) + integer(7, 4) + integer(3, 2) + b"raw"
        frame = header + (b"\0" if request.flexible else b"") + request.write(name, request.message, fields)
        self.socket.sendall(integer(len(frame), 4) + frame)
        if not (size := self.stream.read(4)):
            return None
        body = io.BytesIO(self.stream.read(int.from_bytes(size)))
        expected = integer(7, 4) + (b"\0" if response.flexible and name != "ApiVersions" else b"")
        assert body.read(len(expected)) == expected
        answer = response.read(name, response.message, body)
        assert not body.read(), f"{name} v{version} has bytes to spare"
        return answer


def varint(number):
    return unsigned((number << 1) ^ (number >> 63))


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
