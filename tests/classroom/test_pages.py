"""The student page and /docs."""

import json
import subprocess
import tempfile

from browser import URL, BrowserTest
from lan import BINARY, STUDENTS
from playwright.sync_api import expect

ATTACK = "<script>document.title='run'</script><img src=x onerror=\"document.title='run'\">"


class PagesTest(BrowserTest):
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

    def test_two_phones_drain_one_queue(self):
        ada, bo = self.join("Ada", width=320), self.join("Bo", color_scheme="dark")
        self.teach(f"produce orders key=a {json.dumps(ATTACK)}", "produce orders key=b 12345678901234567890")
        expect(ada.locator(".cell")).to_have_count(2)
        expect(ada.locator("#jobs")).to_be_hidden()
        self.teach("configure-workers orders workers share.record.lock.duration.ms=5000")

        def tap(page, button):
            page.wait_for_timeout(400)  # Or it would count as the second tap of a double tap.
            page.locator(f"#{button}").tap()

        tap(ada, "acquire")
        expect(ada.locator("#job-record")).to_contain_text("<script>")
        self.assert_fits(ada, "job")
        ada.reload()
        tap(ada, "release")
        expect(ada.locator("#worked")).to_contain_text("Offset 0 is given back.")
        tap(bo, "acquire")
        expect(bo.locator("#job-title")).to_have_text("offset 0, delivery 2")
        tap(ada, "acquire")
        expect(ada.locator("#job-record")).to_contain_text("12345678901234567890")
        tap(ada, "accept")
        expect(ada.locator("#jobs-left")).to_have_text("workers: 1 left")

        expect(bo.locator("#lock")).to_have_text("the lock ran out", timeout=8_000)
        self.assert_fits(bo, "job-dark")
        tap(bo, "accept")
        expect(bo.locator("#worked")).to_contain_text("does not hold offset 0")
        tap(bo, "acquire")
        tap(bo, "reject")
        expect(ada.locator("#jobs-left")).to_have_text("workers: 0 left")
        self.assertEqual(self.teach("deliveries orders workers 0").strip(), "3")
        self.assertEqual(ada.title(), "Mini Kafka")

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

    def test_the_settings_for_a_kafka_client_log_in_as_that_student(self):
        name = "O'Neil $(id) \"é\\"
        page = self.join(name)
        command = page.locator("#settings").inner_text()
        subprocess.run(["bash", "-c", command], check=True, timeout=30)
        expect(page.locator(".cell")).to_have_count(1)
        self.assertEqual(self.teach("guests").count("O'Neil"), 1)

        page.get_by_role("button", name="Python").tap()
        settings = page.locator("#settings").inner_text().split("settings = ")[1].split("\nproducer = ")[0]
        self.assertEqual(json.loads(settings)["sasl.username"], name)
        page.get_by_role("button", name="Java", exact=True).tap()
        expect(page.locator("#settings")).to_contain_text(r'''username="O'Neil $(id) \\"\u00e9\\\\"''')
        self.assert_fits(page, "kafka-settings")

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

    def send_examples(self, page):
        """Sends each form as it is filled in, from the top down. Returns the statuses that are not 200."""
        page.on("dialog", lambda dialog: dialog.accept())
        expect(page.locator("#describeApi")).to_be_visible()
        names = [it.get_attribute("id") for it in page.locator("details").all()]
        if "leaveGroupById" in names:  # The route above it has left already.
            names.insert(names.index("leaveGroupById"), "joinGroup")
        refused = {}
        for name in names:
            entry = page.locator(f"#{name}")
            entry.evaluate("it => { it.open = true; it.querySelector('[role=status]').textContent = '' }")
            entry.get_by_role("button", name="Send").click()
            expect(entry.get_by_role("status")).to_contain_text("Status")
            if (status := entry.get_by_role("status").inner_text()) != "Status 200":
                refused[name] = status
        return refused

    def test_every_example_on_docs_works_for_each_guest(self):
        paths = self.ask("GET", "/openapi.json")[1]["paths"]
        paths = {path: it for path, it in paths.items() if not path.startswith("/app")}  # Its files get no form.
        operations = [it for methods in paths.values() for name, it in methods.items() if name != "parameters"]
        teachers = {it["operationId"]: "Status 403" for it in operations if it["tags"] == ["Teacher"]}
        self.teach("delete orders", "create orders partitions=2", "ask Sure? Yes No")
        for _ in range(2):
            page = self.open(f"/docs?code={self.code}", width=320)
            expect(page.locator("details")).to_have_count(len(operations))
            self.assertEqual(self.send_examples(page), teachers)
            page.locator("#joinGroup").get_by_role("button", name="Send").click()  # It stays while the next one tries.
        page.locator("header").scroll_into_view_if_needed()
        self.assert_fits(page, "docs")

    def test_every_example_on_docs_works_for_the_teacher_of_an_empty_folder(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        command = [BINARY, "serve", "--data", folder, "--http-port", "0", "--host", STUDENTS[0]]
        broker = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(broker.terminate)
        own, shared, code = (broker.stdout.readline().split()[-1] for _ in range(3))
        subprocess.check_output(["curl", "-sf", "-X", "POST", f"{shared}/join?name=Bo&code={code}"])
        refused = self.send_examples(self.open("/docs", url=own))
        self.assertEqual(refused.pop("abortTransaction"), "Status 404")  # It needs an open transaction.
        self.assertEqual(refused.pop("castVote"), "Status 409")  # The route that opens a vote comes later.
        # Two need a real cluster, and the third a move that has not finished.
        self.assertEqual(refused, dict.fromkeys(("shareTopic", "unshareTopic", "cancelReassignment"), "Status 409"))

    def test_nothing_is_cramped_on_a_small_phone(self):
        self.teach("delete orders", "create orders partitions=6", "produce orders count=200 stream=customers")
        for width, scheme in ((320, "light"), (320, "dark"), (390, "light"), (390, "dark")):
            page = self.join(f"Maximiliana Featherstonehaugh {width} {scheme}", width=width, color_scheme=scheme)
            page.locator("#new-topic").tap()
            for button in ("consume", "consume", "commit", "consume"):
                page.locator(f"#{button}").tap()
            expect(page.locator(".position")).to_have_text("position 3")
            self.assert_fits(page, f"{width}-{scheme}")
            page.locator("#new-topic").tap()
            page.locator("#membership").tap()
            expect(page.locator("#standing")).to_contain_text("you own")
            self.assert_fits(page, f"{width}-{scheme}-member")
