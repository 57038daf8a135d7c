"""Makes resources/recordings/consumer.txt again: what kcat says as it joins, reads three records, commits and leaves.

MINIKAFKA=build/minikafka python3 tests/interop/record_consumer.py
"""

import base64
import re
import socket
import tempfile
import threading
from pathlib import Path

from kafka import HERE
from libraries import run
from mini import Mini

NAMES = {1: "Fetch", 2: "ListOffsets", 3: "Metadata", 8: "OffsetCommit", 9: "OffsetFetch", 10: "FindCoordinator"}
NAMES |= {11: "JoinGroup", 12: "Heartbeat", 13: "LeaveGroup", 14: "SyncGroup", 18: "ApiVersions"}


def frames(connection):
    stream = connection.makefile("rb")
    while size := stream.read(4):
        yield size + stream.read(int.from_bytes(size))


def relay(client, broker_port, own_port, requests):
    """The broker's answers name its own port, so that is swapped for ours."""
    with client, socket.create_connection(("127.0.0.1", broker_port)) as broker:
        answers = frames(broker)
        for request in frames(client):
            requests.append(request[4:])
            broker.sendall(request)
            addresses = (b"127.0.0.1" + port.to_bytes(4) for port in (broker_port, own_port))
            client.sendall(next(answers, b"").replace(*addresses))


def main():
    requests = []
    with tempfile.TemporaryDirectory() as folder, Mini(Path(folder), kafka_port=0) as mini:
        for value in range(3):
            mini.call("POST", f"orders/produce?value={value}")
        listener = socket.create_server(("127.0.0.1", 0))
        port = listener.getsockname()[1]

        def accept():
            while client := listener.accept()[0]:
                threading.Thread(target=relay, args=(client, mini.kafka_port, port, requests), daemon=True).start()

        threading.Thread(target=accept, daemon=True).start()
        # Its session must outlast a learner who reads each line.
        settings = "client.id=kcat auto.offset.reset=earliest session.timeout.ms=1800000 max.poll.interval.ms=1800000"
        options = [word for setting in settings.split() for word in ("-X", setting)]
        status, output = run(["kcat", "-b", f"127.0.0.1:{port}", "-G", "billing", "-c", "3", *options, "orders"])
        assert status == 0, output

    member = re.search(rb"kcat-[0-9a-f]{8}", b"".join(requests)).group().decode()
    lines = ["# The requests of kcat, in order. tests/interop/record_consumer.py writes this file.", f"member {member}"]
    lines += [f"{NAMES[int.from_bytes(it[:2])]} {base64.b64encode(it).decode()}" for it in requests]
    (HERE.parent.parent / "resources" / "recordings" / "consumer.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
