"""More of the soak's load: services, transactions, a share group and a class, each with books of its own."""

import http.client
import os
import random
import re
import subprocess
from collections import Counter
from contextlib import suppress

from confluent_kafka import KafkaException, Producer

GUESTS = 20
# The window's own clients end with the program, so this runs after each start.
START = """
configure-brokers pace=200ms
create payments replicas=3 min.insync.replicas=2
create transfers replicas=3 min.insync.replicas=2
create jobs format=segments
create class format=segments segment.bytes=65536 retention.ms=60000
create moving replicas=2 segment.bytes=65536 retention.ms=60000
add-service orders charge to=payments guarantee=exactly-once pace=100ms max.poll.records=1000
add-service expiring tally to=counts do=count instances=2 pace=100ms max.poll.records=1000
alter counts segment.bytes=65536 retention.ms=60000
alter tally-changelog segment.bytes=65536
configure-members expiring window processing=0ms max.poll.records=500
add-member expiring window 2
keep-producing moving
configure-workers moving robots share.record.lock.duration.ms=2000 processing=200ms
add-worker moving robots 2
share 127.0.0.2
"""
# Each is done in turn. One that does not fit the moment is refused, which does no harm.
CHORES = [
    "crash-service charge after=write",
    "crash-member expiring window 1",
    "start-service charge",
    "add-member expiring window name=consumer-1",
    "crash-worker moving robots worker-1",
    "reassign moving brokers=2,3",
    "crash-service tally-1",
    "add-worker moving robots",
    "start-service tally",
    "search expiring key=user-1",
    "reassign moving brokers=1,2",
    "export class {home}/class.jsonl replace=yes",
    "delete imported\nimport imported {home}/class.jsonl times=now",
    "create imported",
    "follow moving",
    "stop-following",
]


class Features:
    def __init__(self, load, home):
        self.load, self.home = load, home
        self.code = None
        self.transfers = {}  # For each number, whether it was committed. It is missing if the answer was lost.
        self.jobs, self.accepted, self.receipts = set(), set(), set()

    def console(self, lines):
        command = [os.environ["MINIKAFKA"], "run", "--data", str(self.home / "data"), "-"]
        with self.load.is_up:  # Otherwise `run` would open the folder itself.
            return subprocess.run(command, input=lines, text=True, capture_output=True, check=False, timeout=300)

    def start(self):
        started = self.console(START)
        assert started.returncode == 0, started.stderr
        self.code = re.search(r"code (\S+)", started.stdout)[1]

    def activities(self):
        return self.do_chores, self.transfer, self.work_on_jobs, self.attend_class

    def do_chores(self):
        for turn in self.load.turns(2):
            chore = CHORES[turn % len(CHORES)]
            is_done = self.console(chore.format(home=self.home)).returncode == 0
            self.load.counts["crashes"] += is_done and chore.startswith("crash")
            self.load.call("GET", "/transactions")

    def transfer(self):
        draw, producer = random.Random(3), None
        for number in self.load.turns(0.3):
            try:
                if not producer:
                    producer = Producer(
                        {**self.load.kafka, "transactional.id": "bank", "transaction.timeout.ms": 30_000}
                    )
                    producer.init_transactions(60)
                producer.begin_transaction()
                for side in ("from", "to"):
                    producer.produce("transfers", str(number), side)
                producer.flush(30)
                commits = draw.random() < 0.7
                (producer.commit_transaction if commits else producer.abort_transaction)(30)
                self.transfers[number] = commits
            except KafkaException:
                producer = None  # The next one ends what this one has left open.
        Producer({**self.load.kafka, "transactional.id": "bank"}).init_transactions(60)

    def take_job(self, draw):
        queue = "/topics/jobs/queues/hands"
        _, answer = self.load.call("POST", f"{queue}/acquire", {"worker": "ada", "limit": 3})
        for offset in (it["offset"] for it in answer.get("messages", [])):
            assert offset not in self.accepted, f"job {offset} was accepted, and came again"
            kind = "accept" if draw.random() < 0.9 else "release"
            status, _ = self.load.call(
                "POST", f"{queue}/acknowledge", {"worker": "ada", "offset": offset, "type": kind}
            )
            if status == 200 and kind == "accept":
                self.accepted.add(offset)

    def work_on_jobs(self):
        draw = random.Random(4)
        for turn in self.load.turns(0.2):
            status, answer = self.load.call("POST", "/topics/jobs/produce", {"value": turn})
            if status == 200:
                self.jobs.add(answer["offset"])
            self.take_job(draw)

    def as_guest(self, token, method, path, body=None):
        with suppress(OSError, http.client.HTTPException):
            status, answer = self.load.exchange("127.0.0.2", method, path, body, {"Authorization": f"Bearer {token}"})
            return answer if status == 200 else {}
        return {}

    def attend_class(self):
        draw, code, tokens = random.Random(5), None, []
        for turn in self.load.turns(5):
            if code != self.code:
                code = self.code
                tokens = [self.as_guest(code, "POST", f"/join?name=s{n}").get("token") for n in range(GUESTS)]
            self.console(f'ask "Question {turn}?" "Yes" "No"')
            for number, token in enumerate(tokens):
                self.as_guest(token, "POST", f"/topics/class/produce?value={turn}")
                self.as_guest(token, "GET", f"/topics/class/peek?group=s{number}")
                self.load.counts["votes"] += bool(self.as_guest(token, "POST", f"/vote?answer={draw.choice('AB')}"))
            self.console("close-vote\nclear-vote")
            number = turn % GUESTS
            steps = {"append-three-records": {"prediction": "3", "solved": True, "actions": [f"produce orders {turn}"]}}
            work = {"minikafka_work": 1, "student": f"s{number}", "key": f"the key of student {number}"}
            answer = self.as_guest(tokens[number], "POST", "/work", {**work, "lessons": {"a-log-not-a-queue": steps}})
            self.receipts |= {answer["receipt"]} if answer else set()

    def wait_for_zero(self, question):
        def is_zero():
            self.console("start-service charge")  # The last chore may have crashed it.
            return self.console(question).stdout.split()[:1] == ["0"]

        self.load.wait_until(is_zero, f"{question} did not reach 0")

    def account(self):
        """Yields a figure's name, its value, and whether all is well."""
        load = self.load
        orders = [value for _, value in load.stored("orders").values()]
        for question in ("lag orders charge", "transactions", "unreadable payments", "unreadable transfers"):
            self.wait_for_zero(question)
        payments = [value for _, value in load.stored("payments").values()]
        yield (
            "An exactly-once service: records out, for records in",
            f"{len(payments):,} for {len(orders):,}",
            (payments == orders),
        )

        sides = Counter(number for _, number in load.stored("transfers").values())
        wrong = sum(sides[number] != 2 * commits for number, commits in self.transfers.items())
        wrong += sum(count != 2 for count in sides.values())
        commits = sum(self.transfers.values())
        ended = f"{commits:,} committed and {len(self.transfers) - commits:,} aborted; {wrong} wrong"
        yield "Transactions: whole, or absent", ended, commits > 0 and wrong == 0

        def is_drained():
            self.take_job(random.Random())
            return load.must("GET", "/topics/jobs/queues/hands")["partitions"][0]["lag"] == 0

        load.wait_until(is_drained)
        stored = {offset for _, offset in load.stored("jobs")}
        jobs = f"{len(self.jobs & stored):,} of {len(self.jobs):,}; none came again once accepted"
        yield "A share group: jobs stored and finished", jobs, bool(self.jobs) and self.jobs <= stored

        listed = self.console("handed-in").stdout
        kept = sum(it in listed for it in self.receipts)
        yield "Handed-in work that is still there", f"{kept} of {len(self.receipts)}", kept == len(self.receipts) > 0
        yield "Votes", f"{load.counts['votes']:,}", None
        yield "Crashes of members, workers and services", load.counts["crashes"], None
