"""The installer and the installed program, under Wine. Run it with ./run windows test."""

import http.client
import json
import os
import pty
import re
import select
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PREFIX = Path(os.environ["WINEPREFIX"])
LINUX_PROGRAM = ROOT / "build/minikafka"
INSTALLED = PREFIX / "drive_c/Programme für Ж/Mini Kafka"
AWKWARD_TOPICS = ["orders", "Orders", "con", "aux.1", "a.", "x" * 249]


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def wine(*words, **options):
    # Wine's own messages and servers must not hold our pipes, so standard error goes through a file.
    with tempfile.TemporaryFile() as errors:
        done = subprocess.run(["wine", *words], stdout=subprocess.PIPE, stderr=errors, timeout=1800, **options)
        errors.seek(0)
        return done.returncode, done.stdout.decode(errors="replace"), errors.read().decode(errors="replace")


def minikafka(*words, **options):
    return wine(INSTALLED / "minikafka.com", *words, **options)


def install():
    (setup,) = (ROOT / "build/packages").glob("*-setup.exe")
    # NSIS takes the rest of the line as the folder, and allows no quotes around it.
    status, _, errors = wine(setup, "/S", "/D=C:\\Programme", "für", "Ж\\Mini", "Kafka")
    assert status == 0, errors


def eventually(look, what):
    deadline = time.monotonic() + 60
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited in vain for {what}")
        time.sleep(0.1)
    return found


def ask(method, path, body=None, port=8000):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request(method, path, body and body.encode(), {"Content-Type": "application/json"})
        response = connection.getresponse()
        return response.status, response.read().decode()
    except ConnectionError:
        return None
    finally:
        connection.close()


def count_orders():
    return len(json.loads(ask("GET", "/topics/orders/consume?offset=0&limit=99")[1])["messages"])


def listeners():
    """The addresses at which any program of this private network listens."""
    lines = subprocess.check_output(["ss", "--no-header", "--listening", "--tcp", "--numeric"], text=True)
    return {line.split()[3] for line in lines.splitlines()}


class InstalledTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        install()

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="Zoë 日本 ")))
        self.data = ["--data", windows_path(self.folder / "data")]

    def start(self, *words):
        process = subprocess.Popen(
            ["wine", INSTALLED / "minikafka.exe", *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.addCleanup(eventually, lambda: not listeners(), "the ports to close")
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        eventually(lambda: ask("GET", "/topics"), "the broker")
        return process

    def test_check_proves_every_lesson(self):
        status, out, errors = minikafka("check")
        self.assertEqual((status, out.count("ok      ")), (0, len(list(ROOT.glob("resources/lessons/*/*.md")))), errors)

    def test_the_basic_routes_answer_as_recorded(self):
        self.start("serve", *self.data)
        for case in map(json.loads, (ROOT / "tests/fixtures/basic-routes.jsonl").read_text().splitlines()):
            status, text = ask(case["method"], case["path"], case.get("body"))
            reply = json.loads(re.sub(r'"ts_ms":\d{13}', '"ts_ms":"now"', text))
            if status == 422:
                reply = [it["loc"][: 1 if it["type"] == "json_invalid" else None] for it in reply["detail"]]
            self.assertEqual((status, reply), (case["status"], case["reply"]), case)

    def test_what_kcat_was_told_survives_a_kill(self):
        kcat = ["kcat", "-b", "127.0.0.1:9092", "-t", "t"]
        lines = "".join(f"{number}\n" for number in range(2000))
        broker = self.start("serve", *self.data, "--kafka-port", "9092")
        ask("POST", "/topics/t?format=segments&segment.bytes=4096")
        subprocess.run([*kcat, "-P", "-z", "zstd", "-X", "batch.num.messages=50"], input=lines, text=True, check=True)
        ask("POST", "/topics/t/commit", '{"group":"g","next_offset":1500}')
        broker.kill()
        eventually(lambda: not listeners(), "the ports to close")
        self.start("serve", *self.data, "--kafka-port", "9092")
        self.assertEqual(subprocess.check_output([*kcat, "-C", "-e", "-q"], text=True, timeout=60), lines)
        self.assertEqual(json.loads(ask("GET", "/topics/t/groups/g")[1])["lag"], 500)

    def test_it_shows_another_cluster_through_librdkafka(self):
        words = [LINUX_PROGRAM, "serve", "--data", self.folder / "linux", "--http-port", "8001", "--kafka-port", "9092"]
        with subprocess.Popen(words, stdout=subprocess.DEVNULL) as cluster:
            try:
                eventually(lambda: ask("POST", "/topics/t/produce", '{"value":"é"}', 8001), "the cluster")
                status, out, errors = minikafka("export", "t", "--bootstrap-server", "127.0.0.1:9092")
            finally:
                cluster.terminate()
        self.assertEqual((status, json.loads(out or "{}").get("value")), (0, "é"), errors)

    def test_pipes_and_exit_codes_work_from_cmd(self):
        shutil.copytree(INSTALLED, self.folder / "app")
        (self.folder / "app/in.csv").write_bytes("key,text\r\na,Größe\x1a\r\nb,日本\r\n".encode())
        script = "< in.csv minikafka import t - --format csv --data d\r\nminikafka export t --data d > out.jsonl\r\n"
        script += "minikafka --nonsense 2> why.txt\r\nexit %errorlevel%\r\n"
        (self.folder / "app/try.bat").write_text(script, newline="")
        status, _, errors = wine("cmd", "/c", "try.bat", cwd=self.folder / "app")
        self.assertEqual(status, 2, errors)
        self.assertIn("--help", (self.folder / "app/why.txt").read_text())
        exported = (self.folder / "app/out.jsonl").read_bytes()
        self.assertNotIn(b"\r", exported)
        self.assertEqual([json.loads(it)["value"]["text"] for it in exported.splitlines()], ["Größe\x1a", "日本"])

    def test_a_script_reaches_the_running_broker_and_ctrl_c_stops_it(self):
        process, terminal = pty.fork()  # Wine makes a console of it.
        if process == 0:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.execvp("wine", ["wine", INSTALLED / "minikafka.com", "serve", *self.data])
        self.addCleanup(os.close, terminal)
        shown = b""
        while b"8000" not in shown and select.select([terminal], [], [], 60)[0]:
            shown += os.read(terminal, 1000)
        self.assertIn(b"listening on http://127.0.0.1:", shown)
        self.assertEqual(minikafka("run", "-", *self.data, input=b"create t\nend t\n")[:2], (0, "Created t\n0\n"))
        self.assertIn('"t"', ask("GET", "/topics")[1])
        self.assertIn("is in use by minikafka serve", minikafka("serve", *self.data, "--http-port", "0")[2])
        os.write(terminal, b"\x03")
        self.assertEqual(
            eventually(lambda: os.waitid(os.P_PID, process, os.WEXITED | os.WNOHANG), "the end").si_status, 0
        )
        self.assertFalse((self.folder / "data/@cluster/console").exists())

    def test_a_data_folder_moves_both_ways(self):
        data = self.folder / ("y" * 150) / ("z" * 150)
        make = "".join(f"create {name} partitions=2\n" for name in AWKWARD_TOPICS)
        add = "".join(f"produce {name} partition=1 7\nroll {name} partition=1\n" for name in AWKWARD_TOPICS)
        count = "".join(f"end {name} partition=1\n" for name in AWKWARD_TOPICS)

        def on_linux(script):
            return subprocess.check_output([LINUX_PROGRAM, "run", "-", "--data", data], input=script, text=True)

        def on_windows(script):
            status, out, errors = minikafka("run", "-", "--data", windows_path(data), input=script.encode())
            self.assertEqual((status, errors.count("minikafka:")), (0, 0), errors)
            return out

        for first, second in ((on_linux, on_windows), (on_windows, on_linux)):
            first(make + add)
            second(add)
            self.assertEqual(first(count).split(), ["2"] * len(AWKWARD_TOPICS))
            second("".join(f"delete {name}\n" for name in AWKWARD_TOPICS))
            self.assertEqual([it.name for it in data.iterdir()], ["@cluster"])
            shutil.rmtree(data)

    def test_the_window_opens_and_listens_only_on_loopback(self):
        dpi = ["reg", "add", r"HKCU\Control Panel\Desktop", "/f", "/v", "LogPixels", "/t", "REG_DWORD", "/d"]
        self.addCleanup(wine, *dpi, "96")
        for scale in (1, 1.5):
            wine(*dpi, str(round(96 * scale)))
            with self.subTest(scale=scale):
                window = self.start(*self.data, "--kafka-port", "9092")
                eventually(lambda: len(listeners()) > 1, "the Kafka port")
                self.assertEqual({it.split(":")[0] for it in listeners()}, {"127.0.0.1"})
                with self.assertRaises(OSError), socket.socket() as thief:
                    thief.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                    thief.bind(("127.0.0.1", 8000))
                search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "^Mini Kafka$"]
                found = subprocess.check_output(search, text=True, timeout=60).split()[0]
                before = count_orders()
                keys = ["ctrl+p"] * 5 + ["ctrl+r", "ctrl+t"]
                subprocess.run(
                    ["xdotool", "windowfocus", "--sync", found, "sleep", "1", "key", "--delay", "200", *keys],
                    check=True,
                )
                self.assertEqual(count_orders(), before + 5)
                if pictures := os.environ.get("MINIKAFKA_PICTURES"):
                    time.sleep(1)
                    subprocess.run(["import", "-window", "root", f"{pictures}/windows-{scale}.png"], check=True)
                self.assertEqual(ask("GET", "/app/")[0], 200 if (ROOT / "build/web").exists() else 404)
                subprocess.run(["xdotool", "key", "ctrl+q"], check=True)
                self.assertEqual(window.wait(30), 0)

    def test_the_zip_holds_what_the_installer_installs(self):
        (archive,) = (ROOT / "build/packages").glob("*-windows-*.zip")
        with zipfile.ZipFile(archive) as zipped:
            names = {name.split("/", 1)[1] for name in zipped.namelist() if not name.endswith("/")}
        files = {str(it.relative_to(INSTALLED)) for it in INSTALLED.rglob("*") if it.is_file()}
        self.assertEqual(names | {"uninstall-minikafka.exe"}, files)
        for page in INSTALLED.glob("manual/**/*.md"):
            for target in re.findall(r"\]\((?!https?:|data:)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name} links to {target}")

    def test_uninstalling_leaves_the_users_data(self):
        self.addCleanup(install)
        for place in ([], ["--data", windows_path(INSTALLED / "mine")]):
            self.assertEqual(minikafka("run", "-", *place, input=b"create kept\n")[0], 0)
        self.addCleanup(shutil.rmtree, INSTALLED / "mine")
        self.assertTrue(list(PREFIX.glob("drive_c/users/*/AppData/**/Programs/Mini Kafka.lnk")))
        wine(INSTALLED / "uninstall-minikafka.exe", "/S")
        eventually(lambda: [it.name for it in INSTALLED.iterdir()] == ["mine"], "the program to go")
        eventually(lambda: not list(PREFIX.glob("drive_c/users/*/AppData/**/Mini Kafka*.lnk")), "the shortcuts to go")
        self.assertTrue(list(PREFIX.glob("drive_c/users/*/AppData/Local/minikafka/data/kept/log.jsonl")))
