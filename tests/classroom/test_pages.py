"""The student page and /docs in Chromium, on a phone's screen, from the other end of the cable."""

import json
import os
import shutil
import subprocess

from lan import PORT, TEACHER, LanTest
from playwright.sync_api import expect, sync_playwright

URL = f"http://{TEACHER}:{PORT}"
ATTACK = "<script>document.title='run'</script><img src=x onerror=\"document.title='run'\">"


class PagesTest(LanTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        playwright = cls.enterClassContext(sync_playwright())
        cls.browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--no-proxy-server"])
        cls.addClassCleanup(cls.browser.close)
        expect.set_options(timeout=15_000)

    def setUp(self):
        self.serve("--host", "0.0.0.0")
        self.teach("create orders")

    def open(self, path, width=360, **options):
        context = self.browser.new_context(viewport={"width": width, "height": 740}, has_touch=True, **options)
        self.addCleanup(context.close)
        page = context.new_page()
        faults = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda it: it.url.startswith(URL) or faults.append(it.url))
        self.addCleanup(lambda: self.assertEqual(faults, []))
        page.goto(URL + path)
        return page

    def join(self, name, **options):
        page = self.open(f"/?code={self.code}", **options)
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join", exact=True).tap()
        expect(page.locator("#produce")).to_be_enabled()
        expect(page.locator("#standing")).to_contain_text("Group")
        return page

    def assert_fits(self, page, picture):
        self.assertTrue(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        if folder := os.environ.get("MINIKAFKA_PICTURES"):
            page.screenshot(path=f"{folder}/{picture}.png")

    def test_a_student_produces_consumes_and_commits_and_sees_it_on_the_strip(self):
        page = self.join("Ada")
        self.teach("produce orders count=2")
        expect(page.locator(".cell")).to_have_count(2)
        page.get_by_label("Value").fill("{“price”: 19.90}")
        page.locator("#produce").tap()
        expect(page.locator("#produced")).to_have_text("Stored at offset 2.")
        expect(page.locator("#reply")).to_contain_text('"key":"Ada","value":{"price":19.90}')
        for _ in range(2):
            page.locator("#consume").tap()
        expect(page.locator(".position")).to_have_text("position 2")
        expect(page.locator(".committed")).to_be_hidden()
        page.locator("#commit").tap()
        expect(page.locator("#standing")).to_have_text("Group Ada: lag 1")
        self.assertEqual(self.teach("committed orders Ada").strip(), "2")
        self.assert_fits(page, "phone")

        page.reload()  # A crash: the position goes, and the commit stays.
        expect(page.locator(".committed")).to_have_text("committed 2")
        expect(page.locator(".position")).to_have_count(1)
        expect(page.locator(".position")).to_be_hidden()
        page.locator("#rewind").tap()
        expect(page.locator(".committed")).to_have_text("committed 0")

    def test_the_curl_that_is_shown_does_the_same_whatever_was_typed(self):
        page = self.join("O'Neil $(id) `id`")
        page.get_by_label("Value").fill('it\'s $HOME & "more"!')
        for button, field in (("produce", "record"), ("consume", "messages"), ("commit", "group")):
            page.locator(f"#{button}").tap()
            expect(page.locator("#curl")).to_contain_text(f"/{button}")
            expect(page.locator("#reply")).to_contain_text(f'"{field}"')
            again = subprocess.run(["bash", "-c", page.locator("#curl").inner_text()], capture_output=True, check=True)
            self.assertIn("O'Neil $(id) `id`", json.dumps(json.loads(again.stdout)[field]))
        values = json.loads(self.teach("http GET /topics/orders/consume"))["messages"]
        self.assertEqual([it["value"] for it in values], ['it\'s $HOME & "more"!'] * 2)

    def test_two_students_share_a_topic_as_members(self):
        ada = self.join("Ada", width=1100, color_scheme="dark")
        ada.locator("#new-topic").tap()
        ada.get_by_label("Name of the new topic").fill("chat")
        ada.locator("#partition-count").select_option("2")
        ada.get_by_role("button", name="Create").tap()
        expect(ada.locator("#partitions button")).to_have_count(2)
        self.teach("produce chat count=30 stream=clicks")
        bo = self.join("Bo")
        bo.locator("#topic").select_option("chat")
        for page in (ada, bo):
            page.locator("#group").fill("class")
            page.locator("#group").press("Tab")
            page.locator("#membership").tap()
            expect(page.locator("#membership")).to_have_text("Leave group")
        expect(ada.locator("#standing")).to_contain_text("2 members, you own P0")
        expect(bo.locator("#standing")).to_contain_text("you own P1")
        for page in (ada, bo):
            page.locator("#consume").tap()
            page.locator("#commit").tap()
        expect(bo.locator("#consumed")).to_contain_text("Committed P1 1")
        self.assert_fits(ada, "laptop")
        self.assert_fits(bo, "member")
        bo.locator("#membership").tap()
        expect(ada.locator("#standing")).to_contain_text("1 member, you own P0, P1")

    def test_markup_stays_text_even_where_the_browser_would_run_it(self):
        page = self.join("<b>Eve</b>", bypass_csp=True)
        for field in ("Key", "Value"):
            page.get_by_label(field, exact=True).fill(ATTACK)
        page.locator("#produce").tap()
        page.locator(".cell").tap()
        expect(page.locator("#record")).to_contain_text(f"key {ATTACK}")
        expect(page.locator("#who")).to_have_text("<b>Eve</b>")
        self.assertEqual(
            (page.title(), page.locator("img").count(), page.locator("script").count()), ("Mini Kafka", 0, 1)
        )
        self.assert_fits(page, "markup")

        page.goto(URL + "/docs")
        page.locator("#consume summary").tap()
        page.locator("#consume").get_by_role("button", name="Send").tap()
        expect(page.locator("#consume .reply")).to_contain_text("<script>document.title='run'</script>")
        self.assertEqual((page.title(), page.locator("img").count()), ("Mini Kafka API", 0))

    def test_the_page_says_what_the_teacher_has_done(self):
        page = self.open("/")
        page.get_by_label("Your name").fill("Ada")
        page.get_by_label("Join code").fill("AAA AAA")
        page.keyboard.press("Enter")
        expect(page.locator("#refusal")).to_contain_text("not the join code")
        self.assert_fits(page, "welcome")
        page.get_by_label("Join code").fill(self.code.lower().replace("-", " "))
        page.keyboard.press("Enter")
        expect(page.locator("#standing")).to_contain_text("Group Ada")

        self.teach("mute ada")
        page.locator("#produce").tap()
        expect(page.locator("#produced")).to_contain_text("The teacher has muted Ada")
        self.teach("unmute ada", "freeze-writes")
        expect(page.locator("#notice")).to_contain_text("frozen all writes")
        self.teach("stop-sharing")
        expect(page.locator("#notice")).to_contain_text("does not answer")
        self.teach("share")
        expect(page.locator("#notice")).to_contain_text("Join again")
        expect(page.get_by_label("Join code")).to_be_visible()

    def test_docs_has_a_working_form_for_every_route(self):
        paths = self.ask("GET", "/openapi.json")[1]["paths"]
        operations = [it for methods in paths.values() for name, it in methods.items() if name != "parameters"]
        self.teach("produce orders")
        page = self.open(f"/docs?code={self.code}")
        page.on("dialog", lambda dialog: dialog.accept())
        expect(page.locator("details")).to_have_count(len(operations))
        for operation in operations:
            entry = page.locator(f"#{operation['operationId']}")
            entry.locator("summary").click()
            entry.get_by_role("button", name="Send").click()
            expect(entry.get_by_role("status")).to_contain_text("Status")
            status = entry.get_by_role("status").inner_text()
            if (
                operation["tags"] == ["Teacher"] or operation["operationId"] == "createTopic"
            ):  # Its example has a setting.
                self.assertEqual(status, "Status 403", operation["operationId"])
            elif operation["tags"] != ["Members"]:
                self.assertEqual(status, "Status 200", operation["operationId"])
        page.locator("#produce").scroll_into_view_if_needed()
        self.assert_fits(page, "docs")
