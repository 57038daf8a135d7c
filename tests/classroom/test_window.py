"""The student page, when the teacher runs the window and not `serve`."""

import os
import re
import subprocess
import tempfile
import time

from browser import BrowserTest
from lan import BINARY, PORT
from playwright.sync_api import expect


class WindowTest(BrowserTest):
    def setUp(self):
        home = self.enterContext(tempfile.TemporaryDirectory())
        self.folder = f"{home}/data"
        environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        window = self.enterContext(subprocess.Popen([*self.at_desk, BINARY, "--data", self.folder], env=environment))
        self.addCleanup(window.terminate)
        ask = [*self.at_desk, "curl", "--silent", "--fail", "--noproxy", "*", f"http://127.0.0.1:{PORT}/topics"]
        while subprocess.run(ask, stdout=subprocess.DEVNULL).returncode != 0:
            self.assertIsNone(window.poll())
            time.sleep(0.1)
        self.code = re.search(r"join code (\S+)", self.teach("share"))[1]

    def test_the_page_starts_on_the_teachers_topic_and_offers_the_next(self):
        long_name = "jobs-" + "x" * 100
        self.teach("create clicks", "create payments", f"create {long_name}", "show payments")
        page = self.join("Ada", width=320)
        expect(page.locator("#topic")).to_have_value("payments")
        expect(page.locator("#to-stage")).to_be_hidden()

        self.teach(f"show {long_name}")
        expect(page.locator("#to-stage")).to_contain_text(long_name)
        expect(page.locator("#topic")).to_have_value("payments")  # The student may be in the middle of something.
        self.assert_fits(page, "to-stage")
        page.locator("#to-stage").tap()
        expect(page.locator("#topic")).to_have_value(long_name)
        expect(page.locator("#to-stage")).to_be_hidden()
