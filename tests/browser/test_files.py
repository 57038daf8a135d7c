"""Files into and out of the tab, and the tab beside the desktop program."""

import json
import re
import subprocess
import urllib.request
import zipfile

from host import PROGRAM, TEACHER
from tab import TabTest, eventually

LESSON = """# My own

## Fill it

```setup
create mine
```

### Act

Produce one.

```goal
There is one: end mine >= 1
```
"""


class FilesTest(TabTest):
    def drop(self, name, text):
        self.tab.run(
            """const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([arguments[1]], arguments[0]));
            for (const type of ['dragover', 'drop'])
                document.getElementById('screen').dispatchEvent(new DragEvent(
                    type, {dataTransfer, clientX: 600, clientY: 200, bubbles: true, cancelable: true}))""",
            name,
            text,
        )

    def choose_file(self, menu, item, path):
        # A driver cannot work the system's dialog. It can fill the field that would open it.
        self.tab.run(
            "HTMLInputElement.prototype.click = function () { this.id = 'chooser'; document.body.append(this); }"
        )
        self.tab.click(menu, item)
        self.driver.find_element("id", "chooser").send_keys(str(path))
        self.tab.run("document.getElementById('chooser').remove()")

    def serve(self, folder, *options):
        command = [PROGRAM, "serve", "--data", folder, "--http-port", "8000", *options]
        broker = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.addCleanup(broker.communicate)
        self.addCleanup(broker.terminate)
        eventually(lambda: re.search("127.0.0.1:8000", broker.stdout.readline()), "the broker")
        return broker

    def test_import_by_drop_and_by_chooser_and_export(self):
        tab = self.tab
        tab.open(self.url)
        self.drop("Größe.csv", "\ufeffkey;amount\r\nann;1\r\nbo;2\r\n")
        tab.control("Import")
        tab.save_picture("import")
        tab.click("Import")
        tab.wait_for(highWatermark=2)
        (self.folder / "more.jsonl").write_text('{"amount":3}\n')
        self.choose_file("File", "Import records", self.folder / "more.jsonl")
        tab.click("Import")
        tab.wait_for(highWatermark=3)
        tab.click("File", "Export as JSON Lines")
        records = [json.loads(line) for line in self.download("orders.jsonl").read_text().splitlines()]
        self.assertEqual([record["value"]["amount"] for record in records], [1, 2, 3])
        tab.click("File", "Save the stage as PNG")
        self.assertTrue(self.download("orders.png").read_bytes().startswith(b"\x89PNG"))
        tab.click("Save script")
        self.assertIn("create orders", self.download("class.txt").read_text())

    def test_a_teachers_lesson_opens_by_drop_and_by_chooser(self):
        tab = self.tab
        tab.open(self.url)
        self.drop("mine.MD", LESSON)
        tab.wait_for(lesson="My own", topic="mine")
        (self.folder / "other.md").write_text(LESSON.replace("My own", "Another"))
        self.choose_file("Lessons", "Open a lesson file", self.folder / "other.md")
        tab.wait_for(lesson="Another")

    def test_a_downloaded_folder_opens_on_the_desktop(self):
        tab = self.tab
        tab.open(self.url)
        tab.console("produce orders count=3", "commit orders analytics 2", "create r partitions=2 replicas=3")
        codecs = ("gzip", "snappy", "lz4", "zstd")
        for codec in codecs:
            tab.console(f"configure-producer r compression.type={codec} partition=1", "produce r count=5")
        eventually(lambda: tab.window()["topic"] == "r" and tab.window()["isAtRest"], "the topic")
        tab.click("File", "Download the data folder")
        with zipfile.ZipFile(self.download("minikafka-data.zip")) as archive:
            archive.extractall(self.folder)
        self.serve(self.folder / "minikafka-data")

        def offsets(path):
            with urllib.request.urlopen("http://127.0.0.1:8000/topics/" + path) as response:
                return [record["offset"] for record in json.load(response)["messages"]]

        self.assertEqual(offsets("orders/consume?group=analytics"), [2])
        eventually(lambda: offsets("r/consume?partition=1&offset=0&limit=99") == list(range(20)), "the records")

    def test_the_desktop_makes_the_same_records(self):
        tab = self.tab
        tab.open(self.url)
        tab.click("Lessons", "Free sandbox")
        tab.console("create same partitions=3", "produce same count=300 stream=customers", "produce same count=50")
        tab.console("export same same.jsonl")
        tab.click("Save script")
        script = self.download("class.txt").rename(self.folder / "same.txt")
        data = ["--data", self.folder / "replayed"]
        subprocess.run([PROGRAM, "run", *data, script], check=True, capture_output=True)
        subprocess.run(
            [PROGRAM, "export", *data, "same", self.folder / "desktop.jsonl"], check=True, capture_output=True
        )
        here, there = (
            [json.loads(line) | {"ts_ms": 0} for line in self.download(name).read_text().splitlines()]
            for name in ("same.jsonl", "desktop.jsonl")
        )
        self.assertEqual((len(here), here), (350, there))

    def test_a_student_who_has_joined_hands_in_with_one_button(self):
        tab = self.tab
        broker = self.serve(self.folder / "teacher", "--host", TEACHER)
        code = eventually(lambda: re.search(r"join code (\S+)", broker.stdout.readline()), "the code")[1]
        self.driver.get(f"http://{TEACHER}:8000/?code={code}")
        name = self.driver.find_element("id", "name")
        eventually(name.is_displayed, "the form")
        name.send_keys("Zoë\n")
        eventually(self.driver.find_element("id", "desk").is_displayed, "the desk")
        tab.open(f"http://{TEACHER}:8000/app/?lesson=1")
        tab.click("3", "Try it", "Produce", "Produce", "Produce")
        tab.click("Lessons", "Hand in my work")
        tab.wait_for_text("The teacher has the work of Zoë, with 1 step.")
        tab.save_picture("receipt")
        marks = subprocess.check_output(["curl", "-sf", "http://127.0.0.1:8000/work/marks.csv"], encoding="utf-8")
        self.assertRegex(marks, r"\nZoë,[^,]*,1,0,,met,,")

    def test_the_teachers_laptop_hands_out_the_app(self):
        tab = self.tab
        self.serve(self.folder / "teacher", "--host", TEACHER)
        self.driver.get(f"http://{TEACHER}:8000/")
        tab.save_picture("student-page")
        self.driver.find_element("partial link text", "Open a broker of your own").click()
        tab.wait_for_picture()
        self.assertFalse(tab.run("return isSecureContext"))  # So the browser withholds its newer clipboard, and more.
        tab.click("Produce")
        tab.reload()
        tab.wait_for(highWatermark=1)
        tab.click("File", "Copy link")
        tab.wait_for_text("The link is on the clipboard.")
        tab.open(tab.clipboard())
        tab.wait_for(isSandbox=True, highWatermark=1)
        self.assertFalse((self.folder / "teacher" / "orders").exists())
