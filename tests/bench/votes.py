"""A class of 200 that votes all at once, and then hands in all at once. Prints "name value" lines.

usage: votes.py ADDRESS:PORT CODE
"""

import asyncio
import json
import sys
import time
from statistics import median

from guests import GUESTS, Guest, join

ROUNDS = 9


async def all_at_once(guests: list[Guest], method: str, path: str, bodies: list[str]) -> float:
    """The milliseconds until the last answer."""
    started = time.perf_counter()
    answers = await asyncio.gather(*(it.ask(method, path, body) for it, body in zip(guests, bodies, strict=True)))
    if any(status != 200 for status, _ in answers):
        raise RuntimeError(f"{method} {path} failed: {max(answers)}")
    return 1e3 * (time.perf_counter() - started)


def work_of(number: int) -> str:
    """Each student's solution is different, so each must be replayed."""
    step = {"prediction": "2 and 3", "actions": [f"produce orders {number}", "consume orders analytics 2"]}
    return json.dumps(
        {"minikafka_work": 1, "lessons": {"position-is-not-the-commit": {"read-on-without-committing": step}}}
    )


async def main(address: str, code: str) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", int(address.rsplit(":", 1)[1]))
    teacher = Guest(reader, writer, code)
    guests = [await join(address, code, number) for number in range(GUESTS)]
    times, ratios, counted = [], [], 0
    for number in range(ROUNDS):
        await teacher.ask("POST", "/vote/ask", json.dumps({"question": f"Question {number}"}))
        times.append(await all_at_once(guests, "POST", "/vote", [f'{{"answer":{it % 4}}}' for it in range(GUESTS)]))
        ratios.append(times[-1] / await all_at_once(guests, "GET", "/me", [""] * GUESTS))
        counted += sum(json.loads((await teacher.ask("POST", "/vote/close"))[1])["counts"])
        await asyncio.sleep(0.5)
    print(f"votes_lost {ROUNDS * GUESTS - counted}\nvotes_ms {median(times)}\nvotes_ratio {median(ratios)}")

    started = time.perf_counter()
    print("receipts_ms", await all_at_once(guests, "POST", "/work", [work_of(it) for it in range(GUESTS)]))
    students = json.loads((await teacher.ask("GET", "/work"))[1])["students"]
    print(f"marked {sum(it['goals_met'] for it in students)}\nmarked_ms {1e3 * (time.perf_counter() - started)}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.argv[2]))
