# pip install confluent-kafka
# python hello.py
import os

from confluent_kafka import Consumer, Producer

broker = {"bootstrap.servers": "127.0.0.1:9092", "client.id": f"python-{os.getpid()}"}

producer = Producer({**broker, "partitioner": "murmur2_random"})  # Hash keys as Java and the window do.
producer.produce("orders", key="user-1", value="hello from Python")
producer.flush()

consumer = Consumer({**broker, "group.id": "python-readers", "auto.offset.reset": "earliest"})
consumer.subscribe(["orders"])
try:
    while True:  # Until Ctrl+C.
        if record := consumer.poll(1):
            print(record.partition(), record.offset(), record.error() or record.value(), flush=True)
finally:
    consumer.close()
