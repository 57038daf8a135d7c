"""Measures the browser build against its targets, and prints a table. docs/performance.md describes the method."""

import subprocess
import tempfile
from pathlib import Path
from statistics import median

from host import PROGRAM, Host, start_network
from tab import Tab, launch

RECORDS = 100_000
TRIALS = 5
# Holds the flag, and moves it once in each of the browser's frames for three seconds. It counts the pictures that Qt
# puts on its canvas. A driver's own mouse is too slow for this.
DRAG = """
const [flag, done] = arguments;
const target = document.querySelector('#screen div').shadowRoot.querySelector('.qt-window-contents');
target.setPointerCapture = target.releasePointerCapture = () => {};
const send = (type, clientX, buttons) => target.dispatchEvent(new PointerEvent(
    type, {clientX, clientY: flag.y, buttons, button: type === 'pointermove' ? -1 : 0, pointerType: 'mouse'}));
let pictures = 0;
const put = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (...all) { pictures += 1; put.apply(this, all); };
send('pointerdown', flag.x, 1);
const start = performance.now();
requestAnimationFrame(function move() {
    const seconds = (performance.now() - start) / 1000;
    const x = flag.x + 300 * Math.sin(seconds * 2);
    send('pointermove', x, 1);
    if (seconds < 3) return requestAnimationFrame(move);
    send('pointerup', x, 0);
    done(pictures / seconds);
});
"""


def measure(browser, host, folder):
    """One first visit, in a new profile."""
    driver = launch(browser, folder)
    try:
        tab = Tab(driver)
        tab.resize()
        before = host.bytes_sent
        tab.open(host.url("bench"))
        driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
        megabytes = (host.bytes_sent - before) / 1e6
        seconds = tab.run("return performance.getEntriesByName('first picture')[0].startTime") / 1000
        tab.console(*[f"produce orders count={RECORDS // 10}"] * 10, f"commit orders analytics {RECORDS // 2}")
        tab.wait_for(highWatermark=RECORDS)
        tab.click("View", "Whole log")
        rate = driver.execute_async_script(DRAG, tab.wait_for_flag(f"committed {RECORDS // 2:,}"))
        tab.settle()
        if f"committed {RECORDS // 2:,}" in tab.flags():
            raise RuntimeError("The flag did not move.")
        return megabytes, seconds, rate
    finally:
        driver.quit()


def measure_desktop(folder):
    command = ["xvfb-run", "-a", "-s", "-screen 0 1366x768x24", "env", "QT_QPA_PLATFORM=xcb"]
    lines = subprocess.check_output([*command, PROGRAM.with_name("window_bench"), folder, "drag"], text=True)
    figures = {name: float(value) for name, value in map(str.split, lines.splitlines())}
    return figures["first_picture_ms"] / 1000, figures["drag_fps"]


def main():
    start_network()
    host = Host()
    trials = {"chromium": [], "firefox": [], "desktop": []}
    for _ in range(TRIALS):
        for name, found in trials.items():
            with tempfile.TemporaryDirectory() as folder:
                found.append(measure_desktop(folder) if name == "desktop" else measure(name, host, Path(folder)))
    host.close()
    native_seconds, native_rate = map(median, zip(*trials.pop("desktop"), strict=True))
    print("| Where | Transferred (at most 8 MB) | First picture (within 3 s) | Dragging a flag (30 frames a second) |")
    print("|---|---|---|---|")
    for name, found in trials.items():
        megabytes, seconds, rate = map(median, zip(*found, strict=True))
        print(
            f"| {name.title()} | {megabytes:.1f} MB | {seconds:.1f} s, {seconds / native_seconds:.0f}× the desktop's "
            f"| {rate:.0f}, {rate / native_rate:.2f}× the desktop's |"
        )
    print(f"| Desktop | | {native_seconds:.2f} s | {native_rate:.0f} |")


if __name__ == "__main__":
    main()
