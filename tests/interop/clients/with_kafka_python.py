"""One of the drivers that libraries.py describes."""

import sys

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer

job, server, topic, *rest = sys.argv[1:]
if job == "produce":
    codec = None if rest[0] == "none" else rest[0]
    producer = KafkaProducer(bootstrap_servers=server, compression_type=codec, linger_ms=100, acks="all", retries=50)
    sent = [producer.send(topic, key=line.split()[0], value=line.split()[1]) for line in sys.stdin.buffer]
    for future in sent:
        future.get(60)
    sys.exit(topic not in KafkaAdminClient(bootstrap_servers=server).list_topics())

settings = {"auto_offset_reset": "earliest", "auto_commit_interval_ms": 200, "heartbeat_interval_ms": 300}
consumer = KafkaConsumer(topic, bootstrap_servers=server, group_id=topic, client_id=rest[0], **settings)
try:
    while True:
        for records in consumer.poll(1_000).values():
            print(*(record.value.decode() for record in records), sep="\n", flush=True)
finally:
    consumer.close()
