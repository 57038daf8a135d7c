"""The moving picture at the top of the README."""

import time
from pathlib import Path

from desktop import Desktop, Point, differ
from PIL import Image

# Places in the window of 1280x720.
EMPTY_STAGE = (500, 320)
PRODUCE = (240, 482)
CONSUME = (620, 482)
COMMIT = (731, 482)
CRASH = (946, 482)
COMMITTED_6 = (611, 210)
COMMITTED_2 = (355, 210)
SECOND_TOPIC = (60, 193)

FRAME_MS = 60


class Film:
    """Frames with fixed durations, so that waiting for a slow computer does not lengthen the film."""

    def __init__(self, desktop: Desktop) -> None:
        self.desktop = desktop
        self.frames = [desktop.frame()]
        self.durations = [1000]
        self.pointer = EMPTY_STAGE

    def record(self, hold_ms: int) -> None:
        """Records the window until it has stopped moving, and then holds the last frame."""
        started_at = changed_at = time.monotonic()
        while (now := time.monotonic()) - changed_at < 1 and now - started_at < 10:
            if differ(frame := self.desktop.frame(), self.frames[-1]):
                self.add(frame)
                changed_at = now
            time.sleep(FRAME_MS / 1000)
        self.add(self.desktop.frame(), hold_ms)

    def add(self, frame: Image.Image, duration_ms: int = FRAME_MS) -> None:
        self.frames.append(frame)
        self.durations.append(duration_ms)

    def move_to(self, target: Point, steps: int = 4) -> None:
        (x, y), self.pointer = self.pointer, target
        for step in range(1, steps + 1):
            self.desktop.point_at((x + (target[0] - x) * step // steps, y + (target[1] - y) * step // steps))
            time.sleep(0.2)
            self.add(self.desktop.frame())

    def click(self, target: Point, hold_ms: int) -> None:
        if target != self.pointer:
            self.move_to(target)
        self.desktop.xdotool("click", 1)
        self.record(hold_ms)

    def save(self, file: Path) -> None:
        # With one palette for all frames, the file holds only the pixels that change.
        samples = self.frames[:: len(self.frames) // 8]
        width, height = samples[0].size
        sheet = Image.new("RGB", (width, height * len(samples)))
        for row, sample in enumerate(samples):
            sheet.paste(sample, (0, row * height))
        palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(file, save_all=True, append_images=rest, duration=self.durations, loop=0, optimize=True)


def record_tour(desktop: Desktop, file: Path) -> None:
    desktop.run("create orders\ncreate payments partitions=3")
    with desktop.app("orders"):
        desktop.run("create-group orders analytics")
        desktop.picture()
        film = Film(desktop)
        for _ in range(9):
            film.click(PRODUCE, FRAME_MS)
        for button in (CONSUME, COMMIT, CONSUME, CRASH, CONSUME, COMMIT):
            film.click(button, 1000)
        desktop.wait_for("repeated orders analytics", 3)

        film.move_to(COMMITTED_6)
        desktop.xdotool("mousedown", 1)
        film.move_to(COMMITTED_2, steps=10)
        desktop.xdotool("mouseup", 1)
        film.record(1500)
        desktop.wait_for("committed orders analytics", 2)

        film.click(SECOND_TOPIC, 500)
        desktop.rest_pointer()
        desktop.run("pause\nproduce payments count=12 stream=customers")
        film.record(800)
        for _ in range(3):
            desktop.run("add-member payments billing")
            for _ in range(4):
                film.record(300)
                desktop.run("wait 1s")
        desktop.wait_for("stable payments billing", 1)
        film.record(3000)
    film.save(file)
