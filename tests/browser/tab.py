"""A real browser, and a user's hands on the window in it."""

import json
import os
import shutil
import tempfile
import time
import unittest
from pathlib import Path

from host import Host, start_network
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

BROWSER = os.environ.get("MINIKAFKA_BROWSER", "chromium")


def launch(browser, downloads, scale=1, firefox_settings=None):
    if browser == "chromium":
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("--headless", "--no-proxy-server", f"--force-device-scale-factor={scale}"):
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium does not start as root without it.
        options.add_experimental_option(
            "prefs",
            {
                "download.default_directory": str(downloads),
                "profile.default_content_setting_values.automatic_downloads": 1,
            },
        )
        driver = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
    else:
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        options.add_argument("--headless")
        settings = {
            "browser.download.folderList": 2,
            "browser.download.dir": str(downloads),
            "browser.download.alwaysOpenPanel": False,
            "layout.css.devPixelsPerPx": str(scale),
            "network.proxy.type": 0,
            "network.manage-offline-status": False,
        }
        for name, value in (settings | (firefox_settings or {})).items():
            options.set_preference(name, value)
        driver = webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    driver.set_script_timeout(300)
    return driver


def eventually(look, what, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited in vain for {what() if callable(what) else what}")
        time.sleep(0.05)
    return found


class Tab:
    """The browser's current tab."""

    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def resize(self, width=1366, height=768):
        outer = self.driver.get_window_size()
        inner_width, inner_height = self.run("return [innerWidth, innerHeight]")
        self.driver.set_window_size(width + outer["width"] - inner_width, height + outer["height"] - inner_height)

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)
        self.wait_for_picture()

    def reload(self):
        self.driver.refresh()
        self.wait_for_picture()

    def wait_for_picture(self):
        eventually(lambda: self.run("return document.getElementById('cover').hidden"), lambda: self.page_text("status"))
        self.settle()

    def page_text(self, element):
        return self.run("return document.getElementById(arguments[0]).textContent", element)

    def window(self):
        return json.loads(self.run("return minikafka.describeWindow()"))

    def settle(self):
        eventually(lambda: self.window()["isAtRest"], "the window to come to rest")

    def texts(self):
        return [control["text"] for control in self.window()["controls"]]

    def flags(self):
        return [flag["text"] for flag in self.window()["flags"]]

    def wait_for(self, **wanted):
        def shown():
            window = self.window()
            return {name: window[name] for name in wanted}

        eventually(lambda: shown() == wanted, lambda: f"{wanted}, and saw {shown()}")

    def wait_for_text(self, part):
        return eventually(
            lambda: next((text for text in self.texts() if part in text), None), lambda: f"{part!r} in {self.texts()}"
        )

    def wait_for_flag(self, label):
        def find():
            return next((flag for flag in self.window()["flags"] if flag["text"] == label), None)

        return eventually(find, lambda: f"{label!r} in {self.flags()}")

    def control(self, name):
        def find():
            controls = self.window()["controls"]
            exact = [it for it in controls if it["name"] == name]
            return next(iter(exact or [it for it in controls if it["name"].startswith(name)]), None)

        return eventually(find, lambda: f"{name!r} in {[it['name'] for it in self.window()['controls']]}")

    def point(self, path, kind="mouse", milliseconds=30):
        """Presses at the first point of `path`, moves through the others, and lets go."""
        actions = ActionBuilder(self.driver, mouse=PointerInput(kind, kind), duration=milliseconds)
        for index, (x, y) in enumerate(path):
            actions.pointer_action.move_to_location(round(x), round(y))
            if index == 0:
                actions.pointer_action.pointer_down()
        actions.pointer_action.pointer_up()
        actions.perform()

    def click(self, *names, kind="mouse"):
        for name in names:
            control = self.control(name)
            self.point([(control["x"], control["y"])], kind)
            self.settle()

    def drag_flag(self, label, cells, kind="mouse"):
        self.settle()
        flag = self.wait_for_flag(label)
        distance = cells * self.window()["cellWidth"]
        self.point([(flag["x"] + distance * step / 4, flag["y"]) for step in range(5)], kind)

    def press(self, keys, holding=None):
        actions = ActionChains(self.driver)
        if holding:
            actions.key_down(holding).send_keys(keys).key_up(holding)
        else:
            actions.send_keys(keys)
        actions.perform()

    def console(self, *lines):
        self.click("Console")
        for line in lines:
            self.press(line + Keys.ENTER)
            self.settle()
        self.press(Keys.ESCAPE)

    def clipboard(self):
        """Pastes into a field of the page, as the user would into another program."""
        self.run("document.body.append(Object.assign(document.createElement('textarea'), {id: 'pasted'}))")
        self.run("""for (const type of ['keydown', 'paste'])
                        addEventListener(type, (it) => it.target.id === 'pasted' && it.stopPropagation(), true);
                    pasted.focus({preventScroll: true})""")
        self.press("v", Keys.CONTROL)
        return self.run("const text = pasted.value; pasted.remove(); return text")

    def save_picture(self, name):
        if folder := os.environ.get("MINIKAFKA_PICTURES"):
            time.sleep(0.5)
            self.driver.save_screenshot(f"{folder}/{name}-{self.driver.name}.png")


class TabTest(unittest.TestCase):
    scale = 1
    firefox_settings = None

    @classmethod
    def setUpClass(cls):
        start_network()
        cls.host = Host()
        cls.addClassCleanup(cls.host.close)
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.driver = launch(BROWSER, cls.folder, cls.scale, cls.firefox_settings)
        cls.addClassCleanup(cls.driver.quit)
        cls.tab = Tab(cls.driver)
        cls.tab.resize()

    def setUp(self):
        self.url = self.host.url(self._testMethodName)
        for earlier in self.folder.glob("*.*"):  # Otherwise the browser gives a download another name.
            earlier.unlink()

    def tearDown(self):
        self.tab.save_picture("end-of-" + self._testMethodName)

    def new_tab(self):
        """Opens a second tab, and returns the handles of both."""
        first = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        second = self.driver.current_window_handle
        self.addCleanup(self.driver.switch_to.window, first)
        self.addCleanup(self.driver.close)
        self.addCleanup(self.driver.switch_to.window, second)
        return first, second

    def download(self, name):
        path = self.folder / name
        eventually(lambda: path.exists() and path.stat().st_size and not list(self.folder.glob("*.part")), name)
        return path
