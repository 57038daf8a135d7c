"""Chromium on a phone's screen, at the students' end of the cable."""

import os
import shutil

from lan import PORT, TEACHER, LanTest
from playwright.sync_api import expect, sync_playwright

URL = f"http://{TEACHER}:{PORT}"
# The controls that are too narrow to use, cut their own text, or reach out of their card.
CRAMPED = """[...document.querySelectorAll(".card :is(button, input, select, h2, label, .mark span)")].filter((it) => {
  if (!it.checkVisibility() || it.closest("#partitions") || it.matches(".cell")) return false;
  const [box, card] = [it, it.closest(".card")].map((element) => element.getBoundingClientRect());
  const least = it.matches("input") ? 96 : it.matches("select") ? 56 : 0;
  const text = document.createRange();
  text.selectNodeContents(it);
  const margins = it.matches("button") ? 12 : 0;
  const isCut = box.width < (least || text.getBoundingClientRect().width + margins - 1);
  return isCut || box.left < card.left || box.right > card.right;
}).map((it) => it.id || it.textContent)"""


class BrowserTest(LanTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        playwright = cls.enterClassContext(sync_playwright())
        cls.browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--no-proxy-server"])
        cls.addClassCleanup(cls.browser.close)
        expect.set_options(timeout=15_000)

    def setUp(self):
        self.serve("--host", "0.0.0.0", "--kafka-port", "9092")
        self.teach("create orders")

    def open(self, path, width=360, url=URL, **options):
        context = self.browser.new_context(viewport={"width": width, "height": 740}, has_touch=True, **options)
        self.addCleanup(context.close)
        faults = []
        context.on("weberror", lambda it: faults.append(str(it.error)))
        context.on("request", lambda it: it.url.startswith(url) or faults.append(it.url))
        self.addCleanup(lambda: self.assertEqual(faults, []))
        page = context.new_page()
        page.goto(url + path)
        return page

    def join(self, name, **options):
        page = self.open(f"/?code={self.code}", **options)
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join", exact=True).tap()
        expect(page.locator("#produce")).to_be_enabled()
        expect(page.locator("#standing")).to_contain_text("Group")
        return page

    def assert_fits(self, page, picture):
        if folder := os.environ.get("MINIKAFKA_PICTURES"):
            page.screenshot(path=f"{folder}/{picture}.png", full_page=picture != "docs", animations="disabled")
        self.assertTrue(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        self.assertEqual(page.evaluate(CRAMPED), [])
