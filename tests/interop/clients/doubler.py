"""The job "loop" of Doubler.java, with librdkafka."""

import sys
import time

from confluent_kafka import Consumer, Producer

server, name = sys.argv[1:]
producer = Producer({"bootstrap.servers": server, "transactional.id": name})
settings = {"group.id": name, "group.instance.id": name, "enable.auto.commit": False, "auto.offset.reset": "earliest"}
consumer = Consumer({"bootstrap.servers": server, **settings})
producer.init_transactions()
consumer.subscribe([f"{name}-in"])
while True:
    if not (records := [it for it in consumer.consume(10, 0.2) if not it.error()]):
        continue
    producer.begin_transaction()
    for record in records:
        producer.produce(f"{name}-out", key=record.key(), value=str(2 * int(record.value())))
    producer.send_offsets_to_transaction(consumer.position(consumer.assignment()), consumer.consumer_group_metadata())
    producer.flush()
    print("written", flush=True)
    time.sleep(0.25)
    producer.commit_transaction()
