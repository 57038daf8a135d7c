"""Share groups beside real Kafka, with Java's KafkaShareConsumer as the client of both. Prints a Markdown table."""

import os
import tempfile
from pathlib import Path

from bench_wire import by_turns, make_brokers, row

RECORDS = 2_000_000
# A name, the number of workers, the most records in a poll, and how many records they drain.
LOADS = [
    ("one worker, 500 in a poll", 1, 500, RECORDS),
    ("eight workers, 500 in a poll", 8, 500, RECORDS),
    ("eight workers, one at a time", 8, 1, 2_500),
]


def drain(broker, *load):
    return broker.figure_of("Queue.java", *map(str, load))


def main():
    print("| Figure | Measured | Target | |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory(prefix="bench-", dir=Path(os.environ["MINIKAFKA"]).parent) as scratch:
        brokers = make_brokers(Path(scratch))
        with brokers[0] as mini, brokers[1]:
            for broker in brokers:
                broker.produce(100, RECORDS, ())
            for name, *load in LOADS:
                (rate,) = by_turns(brokers, lambda broker, load=load: drain(broker, *load))
                row(f"Records acknowledged: {name}", rate, "a second", "1× or more", lambda it: it >= 1)
            before = mini.megabytes()
            mini.produce(100, 9 * RECORDS, ())
            drain(mini, 8, 500, 10 * RECORDS)
            memory = [(mini.megabytes(), before)]
            row("Our memory after a log ten times as long", memory, "MB", "1.1× or less", lambda it: it <= 1.1)


if __name__ == "__main__":
    main()
