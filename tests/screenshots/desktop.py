"""The real window on a virtual screen: start it, act on it, and take its picture."""

import os
import struct
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageChops

BINARY = os.environ["MINIKAFKA"]
SCREEN = (1400, 800)  # Larger than the window, so that the pointer can rest outside the picture.
MAIN_WINDOW = "Mini Kafka"

Point = tuple[int, int]


def wait_until(is_done: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 120
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited two minutes for {what}.")
        time.sleep(0.2)


@contextmanager
def running(*command: str | Path, env: dict[str, str] | None = None) -> Iterator[subprocess.Popen[str]]:
    """Runs a program in the background until the `with` block ends."""
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def first_line(process: subprocess.Popen[str]) -> str:
    assert process.stdout
    return process.stdout.readline().strip()


def run_script(data: Path, script: str) -> str:
    """Runs console commands on a data folder, inside the app if it is open. Returns what they print."""
    command = [BINARY, "run", "--data", str(data), "-"]
    return subprocess.run(command, input=script, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def differ(first: Image.Image, second: Image.Image) -> bool:
    """Whether two pictures differ by more than a blinking text cursor or a counter."""
    box = ImageChops.difference(first, second).getbbox()
    return box is not None and (box[2] - box[0]) * (box[3] - box[1]) > 600


class Desktop:
    """One virtual screen. The app's settings and data are in `home`, so the user's own are not touched."""

    def __init__(self, home: Path, display: str) -> None:
        self.home = home
        self.data = home / "data"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
            "DISPLAY": display,
            "LANG": "C.UTF-8",
            "QT_QPA_PLATFORM": "xcb",
        }
        self.area = (0, 0, *SCREEN)

    @contextmanager
    def app(self, topic: str, *options: str | Path, offer_lesson: bool = False) -> Iterator[None]:
        """Opens the window with `topic` on the stage."""
        settings = self.home / ".config/minikafka/minikafka.conf"
        settings.parent.mkdir(parents=True)
        settings.write_text(
            f"[window]\ndark=false\ntopic={topic}\n[lessons]\noffered={str(not offer_lesson).lower()}\n"
        )
        source = [] if "--bootstrap-server" in options else ["--data", str(self.data)]
        with running(BINARY, *source, *options, env=self.environment):
            self.focus(MAIN_WINDOW)
            self.picture()
            yield

    def run(self, script: str) -> str:
        return run_script(self.data, script)

    def wait_for(self, question: str, answer: int) -> None:
        """Asks a console question until the app gives this answer."""
        wait_until(lambda: self.run(question).split()[0] == str(answer), f"`{question}` to be {answer}")

    def xdotool(self, *words: object) -> str:
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=60)

    def focus(self, title: str) -> None:
        """Waits for a window. Keys then go to that window, and pictures and points are measured from its corner."""
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", f"^{title}$").split()[0]
        self.xdotool("windowfocus", "--sync", window)
        self.rest_pointer()
        self.picture()  # The window may still be changing its size.
        geometry = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", window).split())
        x, y, width, height = (int(geometry[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
        self.area = (x, y, x + width, y + height)

    def point_at(self, point: Point) -> None:
        self.xdotool("mousemove", self.area[0] + point[0], self.area[1] + point[1])

    def rest_pointer(self) -> None:
        self.xdotool("mousemove", SCREEN[0] - 1, SCREEN[1] - 1)

    def click(self, point: Point) -> None:
        self.point_at(point)
        self.xdotool("click", 1)
        self.rest_pointer()

    def frame(self) -> Image.Image:
        """The focused window as it is now. Xvfb keeps its screen in a file, in the XWD format."""
        dump = (self.home / "Xvfb_screen0").read_bytes()
        header = struct.unpack_from(">25I", dump)
        header_bytes, colour_count = header[0], header[19]
        pixels = dump[header_bytes + 12 * colour_count :]
        return Image.frombytes("RGB", SCREEN, pixels, "raw", "BGRX").crop(self.area)

    def picture(self) -> Image.Image:
        """The focused window, once it has not changed for a second and a half."""
        latest, changed_at = self.frame(), time.monotonic()

        def is_still() -> bool:
            nonlocal latest, changed_at
            if differ(frame := self.frame(), latest):
                latest, changed_at = frame, time.monotonic()
            return time.monotonic() - changed_at > 1.5

        wait_until(is_still, "the window to stop changing")
        return latest


@contextmanager
def open_desktop(home: Path) -> Iterator[Desktop]:
    size = f"{SCREEN[0]}x{SCREEN[1]}x24"
    options = ["-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp", "-noreset"]
    with running("Xvfb", *options, "-fbdir", home) as server:
        yield Desktop(home, f":{first_line(server)}")
