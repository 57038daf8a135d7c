"""The still pictures of the manual. Each function sets one scene, and returns its picture."""

import http.client
import io
import json
import re
import shutil
import subprocess
from contextlib import closing

from desktop import BINARY, MAIN_WINDOW, Desktop, first_line, running
from PIL import Image
from playwright.sync_api import expect, sync_playwright

# Made-up addresses, in a network namespace that has no way out.
TEACHER = "192.168.1.20"
STUDENTS = {"Ada": "192.168.1.31", "Bo": "192.168.1.32", "Chidi": "192.168.1.33"}
KAFKA = "127.0.0.1:9092"

# Controls that have no shortcut, in the window of 1280x720.
PROTOCOL_TAB = (1210, 74)
LEADERS_TAB = (1166, 74)
CELL_6 = (672, 172)


def window(desktop: Desktop) -> Image.Image:
    desktop.run("create orders\ncreate payments")
    with desktop.app("orders", offer_lesson=True):
        desktop.run("""
            produce orders count=9
            consume orders billing 2
            commit orders billing
            produce orders sample=9
            consume orders analytics 5
            commit orders analytics
            consume orders analytics 2
            crash analytics
            consume orders analytics 3
        """)
        return desktop.picture()


def segments(desktop: Desktop) -> Image.Image:
    desktop.run("create orders\ncreate clicks segment.bytes=400 cleanup.policy=compact min.cleanable.dirty.ratio=1")
    with desktop.app("clicks"):
        desktop.run("\n".join(f"produce clicks sample={number}" for number in range(7)))
        desktop.run("""
            produce clicks key=user-2 null
            configure-producer clicks compression.type=lz4
            produce clicks count=2
            commit clicks analytics 9
            compact clicks
        """)
        desktop.picture()
        desktop.click(CELL_6)
        desktop.picture()
        desktop.xdotool("key", "ctrl+1")
        return desktop.picture()


def groups(desktop: Desktop) -> Image.Image:
    desktop.run("create orders\ncreate clicks partitions=3 segment.bytes=400")
    with desktop.app("clicks"):
        desktop.run("""
            pause
            produce clicks count=13 stream=customers
            add-member clicks analytics 4
            wait 10s
            slow clicks analytics 2 2s
            slow clicks analytics 3 2s
            produce clicks count=9 stream=customers sample=13
            wait 3s
        """)
        return desktop.picture()


def share_groups(desktop: Desktop) -> Image.Image:
    desktop.run("create jobs")
    jobs = "\n".join(f'produce jobs key=job-{n} {{"amount":10}}' for n in range(9))
    with desktop.app("jobs"):
        desktop.run(f"""
            pause
            {jobs}
            consume jobs billing 3
            commit jobs billing
            configure-workers jobs workers processing=3s
            add-worker jobs workers 3
            slow jobs workers worker-3 2s
            wait 3500ms
            crash-worker jobs workers worker-3
            reject jobs workers 5
            wait 4s
        """)
        return desktop.picture()


def pipeline(desktop: Desktop) -> Image.Image:
    desktop.run("create orders")
    with desktop.app("orders"):
        desktop.run("""
            pause
            add-service orders charge to=payments guarantee=exactly-once max.poll.records=2
            configure-members payments ledger processing=0ms pace=0ms
            configure-members payments audit processing=0ms pace=0ms isolation.level=read_uncommitted
            add-member payments ledger
            add-member payments audit
            show pipeline
            produce orders key=ada {"amount":10}
            wait 2s
            crash-service charge after=write
            produce orders count=2 key=bo {"amount":10}
            wait 2s
            start-service charge
            wait 3s
            produce orders key=chidi {"amount":10}
            wait 500ms
        """)
        return desktop.picture()


def replication(desktop: Desktop) -> Image.Image:
    desktop.run("create orders\ncreate payments replicas=3 min.insync.replicas=2")
    with desktop.app("payments"):
        desktop.run("""
            pause
            produce payments count=4
            wait 3s
            stop-broker 1
            produce payments count=3 sample=4
            wait 3s
            consume payments billing 5
            commit payments billing
            configure-producer payments acks=1
            produce payments count=2 sample=7
            configure-producer payments acks=all
            produce payments sample=9
        """)
        return desktop.picture()


def cluster(desktop: Desktop) -> Image.Image:
    desktop.run("create clicks partitions=3 replicas=3\ncreate payments partitions=2 replicas=3")
    with desktop.app("clicks"):
        desktop.run("""
            pause
            show cluster
            add-member clicks analytics 2
            add-member payments billing
            keep-producing clicks rate=4 stream=customers
            keep-producing payments stream=customers
            wait 12s
            stop-broker 2
        """)
        return desktop.picture()


def metrics(desktop: Desktop) -> Image.Image:
    with desktop.app("orders", "--lesson", "29"):
        return desktop.picture()


def kafka_port(desktop: Desktop) -> Image.Image:
    desktop.run("create orders\ncreate clicks partitions=3")
    with desktop.app("clicks", "--kafka-port", "9092"):
        desktop.run("add-member clicks billing")
        desktop.wait_for("stable clicks billing", 1)
        settings = ["-X", "client.id=kcat", "-X", "auto.offset.reset=earliest", "-X", "auto.commit.interval.ms=500"]
        settings += ["-X", "fetch.wait.max.ms=10000"]  # Each new fetch changes the picture.
        with running("kcat", "-q", "-b", KAFKA, *settings, "-G", "billing", "clicks"):
            desktop.wait_for("members clicks billing", 2)
            desktop.wait_for("stable clicks billing", 1)
            records = "".join(f'user-{number} {{"amount":{number * 7}}}\n' for number in range(1, 13))
            producer = ["kcat", "-b", KAFKA, "-X", "client.id=shop", "-P", "-K", " ", "-t", "clicks"]
            subprocess.run(producer, input=records, text=True, check=True)
            desktop.wait_for("lag clicks billing", 0)
            desktop.click(PROTOCOL_TAB)
            return desktop.picture()


def real_kafka(desktop: Desktop) -> Image.Image:
    """A second Mini Kafka plays the cluster, through its Kafka port. The caption in the manual says so."""
    desktop.run("""
        create orders partitions=3 replicas=3
        produce orders count=21 stream=customers
        commit orders analytics 3 partition=0
        commit orders analytics 2 partition=1
        commit orders analytics 8 partition=2
    """)
    with running(BINARY, "serve", "--data", desktop.data, "--no-http", "--kafka-port", "9092") as cluster:
        first_line(cluster)
        settings = ["-X", "client.id=billing-app", "-X", "enable.auto.offset.store=false"]
        with running("kcat", "-q", "-b", KAFKA, *settings, "-G", "analytics", "orders"):
            desktop.wait_for("stable orders analytics", 1)
            with desktop.app("orders", "--bootstrap-server", KAFKA):
                desktop.click(LEADERS_TAB)
                return desktop.picture()


def speed_lab(desktop: Desktop) -> Image.Image:
    with desktop.app("orders"):
        desktop.xdotool("key", "ctrl+e")
        desktop.run("measure append guess=100")
        desktop.wait_for("measured append", 1)
        return desktop.picture()


def import_preview(desktop: Desktop) -> Image.Image:
    spreadsheet = desktop.home / "orders.csv"
    spreadsheet.write_text(
        "Orders, December\n\n"
        "order;key;postcode;amount;item\n"
        "1001;user-1;01067;19,90;Notebook\n"
        "1002;user-2;80331;249,00;Chair\n"
        "1003;user-1;01067;4,50;Pencils\n"
        "1004;user-3;20095;12,00;Café crème\n"
        "1005;user-2;80331;89,95;Lamp\n",
        encoding="utf-8",
    )
    with desktop.app("orders"):
        desktop.xdotool("key", "ctrl+i")
        desktop.focus("Import records")
        desktop.xdotool("type", spreadsheet)
        desktop.picture()
        desktop.xdotool("key", "Return")
        desktop.focus("Import")
        return desktop.picture()


def join_code(desktop: Desktop) -> str:
    return str(re.findall(r"\b[A-Z0-9]{3}-[A-Z0-9]{3}\b", desktop.run(f"share {TEACHER}"))[0])


def post_as_guest(address: str, path: str, body: str | None = None) -> dict[str, object]:
    with closing(http.client.HTTPConnection(TEACHER, 8000, timeout=60, source_address=(address, 0))) as connection:
        connection.request("POST", path, body)
        response = connection.getresponse()
        answer: dict[str, object] = json.load(response)
        assert response.status == 200, answer
        return answer


def sharing(desktop: Desktop) -> Image.Image:
    with desktop.app("orders"):
        code = join_code(desktop)
        for records, (name, address) in enumerate(STUDENTS.items(), start=3):
            token = post_as_guest(address, f"/join?name={name}&code={code}")["token"]
            for value in range(records):
                post_as_guest(address, f"/topics/orders/produce?key={name}&value={value}&code={token}")
        desktop.xdotool("key", "ctrl+shift+h")
        desktop.focus("Share with class")
        return desktop.picture()


def vote(desktop: Desktop) -> Image.Image:
    with desktop.app("orders", "--lesson", "2"):
        code, address = join_code(desktop), next(iter(STUDENTS.values()))
        tokens = [post_as_guest(address, f"/join?name=Student{number}&code={code}")["token"] for number in range(24)]
        desktop.xdotool("key", "F11")
        for letters, then in (("AAAAAAAAABBBBBBBBBBBCCCC", "vote-again"), ("AAABBBBBBBBBBBBBBBBBBBBC", "")):
            desktop.focus(MAIN_WINDOW)
            for token, letter in zip(tokens, letters, strict=True):
                post_as_guest(address, f"/vote?answer={letter}&code={token}")
            desktop.run(f"close-vote\n{then}")
        for _ in range(2):
            desktop.picture()
            desktop.xdotool("key", "Next")
        return desktop.picture()


def gradebook(desktop: Desktop) -> Image.Image:
    """The students are made up. Their work is marked like any other."""
    right = ("2 and 3", "0")
    wrong = (("0 and 1 again", "None, until it commits"), ("4", "2, from the read that was under way"))
    read = "consume orders analytics 2"
    solutions = ([read], ["crash orders analytics", read, read, read, "commit orders analytics"])
    with desktop.app("orders"):
        code, address = join_code(desktop), next(iter(STUDENTS.values()))
        for number in range(1, 19):
            steps = {
                title: {
                    "prediction": right[step] if number % (3 - step) else wrong[step][number % 5 // 4],
                    "saw_solution": number % 7 == step * 3,
                    "actions": solutions[step] if number % 6 >= step else [],
                }
                for step, title in enumerate(("read-on-without-committing", "crash"))
            }
            work = {
                "minikafka_work": 1,
                "student": f"Student {number}",
                "lessons": {"position-is-not-the-commit": steps},
            }
            post_as_guest(address, f"/work?code={code}", json.dumps(work))
        desktop.xdotool("key", "alt+l", "i")
        desktop.focus("Handed-in work")
        return desktop.picture()


def student_page(desktop: Desktop) -> Image.Image:
    desktop.run("create orders\nproduce orders count=2")
    with running(BINARY, "serve", "--data", desktop.data) as server, sync_playwright() as playwright:
        first_line(server)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--no-proxy-server"])
        page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True)
        expect.set_options(timeout=60_000)
        page.goto(f"http://{TEACHER}:8000/?code={join_code(desktop)}")
        page.get_by_label("Your name").fill("Ada")
        page.get_by_role("button", name="Join", exact=True).tap()
        page.get_by_label("Value").fill('{"price": 19.90}')
        page.locator("#produce").tap()
        expect(page.locator(".cell")).to_have_count(3)
        for position in (1, 2):
            page.locator("#consume").tap()
            expect(page.locator(".position")).to_have_text(f"position {position}")
        page.locator("#commit").tap()
        expect(page.locator("#standing")).to_have_text("Group Ada: lag 1")
        page.evaluate("scrollTo(0, 0)")
        return Image.open(io.BytesIO(page.screenshot(animations="disabled")))
