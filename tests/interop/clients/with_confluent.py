"""One of the drivers that libraries.py describes."""

import sys

from confluent_kafka import Consumer, Producer

job, server, topic, *rest = sys.argv[1:]
if job == "produce":
    settings = {"compression.type": rest[0], "enable.idempotence": True, "linger.ms": 100}
    producer = Producer({"bootstrap.servers": server, **settings})
    for line in sys.stdin:
        producer.produce(topic, key=line.split()[0], value=line.split()[1])
    sys.exit(producer.flush(60))
if job == "transact":
    producer = Producer({"bootstrap.servers": server, "transactional.id": "t"})
    producer.init_transactions(60)
    producer.begin_transaction()
    for line in sys.stdin:
        producer.produce(topic, key=line.split()[0], value=line.split()[1])
    producer.commit_transaction(60)
    sys.exit()

settings = {"group.id": topic, "client.id": rest[0], "auto.offset.reset": "earliest", "auto.commit.interval.ms": 200}
settings |= dict(word.split("=") for word in rest[1:])
settings |= {} if settings.get("group.protocol") == "consumer" else {"heartbeat.interval.ms": 300}
consumer = Consumer({"bootstrap.servers": server, **settings})
consumer.subscribe([topic])
try:
    while True:
        if (record := consumer.poll(0.2)) and not record.error():
            print(record.value().decode(), flush=True)
finally:
    consumer.close()
