"""The student page when things change behind its back, or a finger slips."""

import json
import re
import subprocess

from browser import URL, BrowserTest
from lan import BINARY, PORT, TEACHER
from playwright.sync_api import expect

# Taps a button again at the moment when its label changes, as the second half of a double tap may.
TAP_TWICE = """(button) => new Promise((done) => {
  const label = button.textContent;
  const watcher = new MutationObserver(() => {
    if (button.textContent === label) return;
    watcher.disconnect();
    done(button.click());
  });
  watcher.observe(button, { childList: true });
  button.click();
  button.click();
})"""


class MishapsTest(BrowserTest):
    def get(self, path):
        return json.loads(self.teach(f"http GET {path}"))

    def members(self):
        return [it["member_id"] for group in self.get("/topics/orders/groups")["groups"] for it in group["members"]]

    def consume(self, page, expected):
        page.locator("#consume").tap()
        expect(page.locator("#consumed")).to_contain_text(f"Read {expected}.")

    def join_group(self, page, group="class"):
        page.locator("#group").fill(group)
        page.locator("#group").press("Tab")
        page.locator("#membership").tap()
        expect(page.locator("#membership")).to_have_text("Leave group")

    def second_tab(self, page):
        other = page.context.new_page()
        other.goto(URL)
        expect(other.locator("#standing")).to_contain_text("Group")
        return other

    def test_a_deleted_topic_is_said_to_be_gone_and_no_other_takes_its_place(self):
        page = self.join("Ada")
        self.teach("create other", "delete orders")
        expect(page.locator("#standing")).to_have_text("The topic orders has been deleted. Choose another.")
        expect(page.locator("#produce")).to_be_disabled()
        self.assert_fits(page, "gone")
        page.locator("#topic").select_option("other")
        expect(page.locator("#produce")).to_be_enabled()
        expect(page.locator("#topic option")).to_have_text(["other"])

    def test_a_tap_just_after_the_deletion_does_not_make_the_topic_again(self):
        page = self.join("Ada")
        for button, action in (("produce", "produce"), ("consume", "consume"), ("rewind", "commit")):
            self.teach("create orders")
            page.route(re.compile(f"/{action}\\b"), lambda route: (self.teach("delete orders"), route.continue_()))
            page.locator(f"#{button}").tap()
            expect(page.locator("#standing")).to_contain_text("has been deleted")
            self.assertEqual(self.get("/topics")["topics"], [])
        expect(page.locator("#produced")).to_contain_text("Nothing was done")

    def test_a_topic_that_is_made_again_between_two_looks_is_read_from_its_start(self):
        self.teach("produce orders count=3")
        page = self.join("Ada")
        for offset in range(2):
            self.consume(page, f"offset {offset}")

        def replace_topic(route):
            self.teach("delete orders", "create orders", "produce orders count=5")
            route.continue_()

        expect(page.locator("#record")).to_contain_text("offset 1")
        page.route("**/peek?*", replace_topic, times=1)
        expect(page.locator(".position")).to_be_hidden()
        self.consume(page, "offset 0")

    def test_joining_after_a_restart_keeps_the_group_and_starts_at_its_commit(self):
        self.teach("produce orders count=5", "commit orders class 1")
        page = self.join("Ada")
        page.locator("#group").fill("class")
        page.locator("#group").press("Tab")
        for offset in (1, 2):
            self.consume(page, f"offset {offset}")
        other = self.second_tab(page)
        self.broker.terminate()
        self.broker.wait()
        self.serve("--host", "0.0.0.0", folder=self.folder)
        expect(other.locator("#notice")).to_contain_text("Join again")
        page.get_by_label("Join code").fill(self.code)
        page.keyboard.press("Enter")
        expect(page.locator("#standing")).to_have_text("Group class: lag 4")
        self.consume(page, "offset 1")
        expect(other.locator("#standing")).to_contain_text("Group Ada:")  # It need not join as "Ada 2".

    def test_a_members_reload_reads_again_what_it_had_not_committed(self):
        self.teach("produce orders count=5")
        page = self.join("Ada")
        self.join_group(page)
        self.consume(page, "offset 0")
        page.locator("#commit").tap()
        self.consume(page, "offset 1")
        page.reload()
        expect(page.locator("#standing")).to_contain_text("1 member, you own P0")
        self.consume(page, "offset 1")

    def test_a_failed_consume_keeps_the_position(self):
        self.teach("produce orders count=5")
        page = self.join("Ada")
        self.consume(page, "offset 0")
        page.route("**/consume?*", lambda route: route.abort(), times=1)
        page.locator("#consume").tap()
        expect(page.locator("#consumed")).to_contain_text("does not answer")
        self.consume(page, "offset 1")

    def test_a_member_skips_no_record_whose_answer_was_lost(self):
        self.teach("produce orders count=5")
        page = self.join("Ada")
        self.join_group(page)
        for offset, is_served in ((0, False), (1, True)):

            def lose(route, _request, is_served=is_served):
                if is_served:
                    route.fetch()
                route.abort()

            page.route("**/poll?*", lose, times=1)
            page.locator("#consume").tap()
            expect(page.locator("#consumed")).to_contain_text("does not answer")
            page.locator("#commit").tap()
            expect(page.locator("#consumed")).to_contain_text("Consume again first")
            self.consume(page, f"offset {offset}")
        page.locator("#commit").tap()
        expect(page.locator("#consumed")).to_contain_text("Committed 2.")

    def test_the_page_lives_on_while_the_partition_in_view_is_offline(self):
        self.teach("delete orders", "create orders partitions=2", "produce orders partition=0 count=2")
        page = self.join("Ada")
        self.teach("stop-broker 1")
        expect(page.locator("#standing")).to_have_text("Group Ada: P0 offline")
        self.assert_fits(page, "offline")
        self.teach("start-broker 1")
        expect(page.locator("#standing")).to_have_text("Group Ada: P0 no commit")
        self.consume(page, "P0 offset 0")

    def test_commit_covers_partitions_that_are_out_of_view(self):
        self.teach("delete orders", "create orders partitions=2", "produce orders partition=0 count=2")
        page = self.join("Ada")
        self.consume(page, "P0 offset 0")
        page.get_by_label("Key", exact=True).fill("d")
        page.locator("#produce").tap()
        expect(page.locator("#produced")).to_have_text("Stored at P1 offset 0.")
        page.locator("#commit").tap()
        expect(page.locator("#consumed")).to_contain_text("Committed P0 1.")
        self.assertEqual(self.get("/topics/orders/groups/Ada?partition=0")["committed_offset"], 1)

    def test_a_double_tap_acts_once(self):
        page = self.open(f"/?code={self.code}")
        page.get_by_label("Your name").fill("Eve")
        page.get_by_role("button", name="Join", exact=True).evaluate("it => { it.click(); it.click() }")
        expect(page.locator("#membership")).to_be_enabled()
        for label, members in (("Leave group", ["Eve"]), ("Join group", [])):
            page.locator("#membership").evaluate(TAP_TWICE)
            expect(page.locator("#membership")).to_be_enabled()
            expect(page.locator("#membership")).to_have_text(label)
            self.assertEqual(self.members(), members)
        self.assertNotIn("Eve 2", self.teach("guests"))

    def test_each_tab_has_its_own_member_which_leaves_when_the_tab_closes(self):
        self.teach("delete orders", "create orders partitions=2")
        first = self.join("Ada")
        self.join_group(first)
        second = self.second_tab(first)
        expect(second.locator("#membership")).to_have_text("Join group")
        self.join_group(second)
        with first.expect_request(lambda it: "member=Ada&session_timeout_ms=45000" in it.url):
            first.reload()  # The heartbeat is for a phone that ends a tab without a word.
        expect(first.locator("#standing")).to_contain_text("2 members, you own P0")
        expect(second.locator("#standing")).to_contain_text("2 members, you own P1")
        first.close()
        expect(second.locator("#standing")).to_contain_text("1 member, you own P0, P1")

    def test_muted_and_frozen_go_when_they_end_and_reading_works_meanwhile(self):
        self.teach("produce orders count=2")
        page = self.join("Ada")
        for offset, (begin, end, word) in enumerate(
            (("mute Ada", "unmute Ada", "muted"), ("freeze-writes", "unfreeze-writes", "frozen"))
        ):
            self.teach(begin)
            self.consume(page, f"offset {offset}")
            page.locator("#produce").tap()
            page.locator("#commit").tap()
            for place in ("#notice", "#produced", "#consumed"):
                expect(page.locator(place)).to_contain_text(word)
            self.assert_fits(page, word)
            self.teach(end)
            expect(page.locator("main")).not_to_contain_text(word, use_inner_text=True)

    def test_a_muted_member_is_told_that_it_is_out(self):
        page = self.join("Ada")
        self.join_group(page)
        self.teach("mute Ada", "commit orders class 0")
        expect(page.locator("#consumed")).to_contain_text("no longer a member")

    def test_on_a_real_cluster_the_page_has_only_the_shared_topics(self):
        self.broker.terminate()
        self.broker.wait()
        self.serve("--http-port", "0", "--kafka-port", "9092")
        self.teach("create clicks format=segments", "produce clicks count=3", "create payroll format=segments")
        options = f"--bootstrap-server 127.0.0.1:9092 --allow-writes --host {TEACHER} --share-topic clicks"
        command = [*self.at_desk, BINARY, "serve", *options.split()]
        front = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(front.terminate)
        printed = [front.stdout.readline() for _ in range(5)]
        self.assertEqual(printed[4], "guests can use clicks\n")
        self.code = printed[3].split()[-1]

        page = self.join("Ada")
        expect(page.locator("#topic option")).to_have_text(["clicks"])
        self.consume(page, "offset 0")
        page.locator("#commit").tap()
        expect(page.locator("#standing")).to_have_text("Group Ada: lag 2")
        self.assertEqual(
            [it["group"] for it in self.get("/topics/clicks/groups")["groups"]], ["minikafka-guest/Ada/Ada"]
        )
        self.assert_fits(page, "cluster")
        unshare = ["curl", "-sf", "-X", "POST", f"http://127.0.0.1:{PORT}/topics/clicks/unshare"]
        subprocess.check_output([*self.at_desk, *unshare])
        expect(page.locator("#standing")).to_contain_text("no longer shared")
