"""Votes on the student page, at the size of a phone."""

import json

from browser import BrowserTest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=\"document.title='run'\">"


class VotesTest(BrowserTest):
    def test_a_vote_can_be_changed_survives_a_reload_and_shows_two_rounds(self):
        ada, bo = self.join("Ada", width=320), self.join("Bo", width=390, color_scheme="dark")
        expect(ada.locator("#vote")).to_be_hidden()
        choices = ["Offsets 6, 7 and 8, because only the commit survives a crash", "Nothing", MARKUP]
        self.teach(
            "ask " + " ".join(map(json.dumps, ["The position is 9 and the commit 6. What comes again?", *choices]))
        )
        ada.get_by_role("button", name="Nothing").tap()
        expect(ada.locator("#voted")).to_contain_text("Your vote is in")
        ada.get_by_role("button", name="Offsets 6").tap()
        chosen = ada.locator('.choice[aria-pressed="true"]')
        expect(chosen).to_contain_text("Offsets 6")
        ada.reload()
        expect(chosen).to_contain_text("Offsets 6")
        self.assert_fits(ada, "vote")
        expect(bo.locator("#vote-count")).to_have_text("1 answered")
        expect(bo.locator('.choice[aria-pressed="true"], .bar')).to_have_count(0)
        bo.get_by_role("button", name="onerror").tap()
        expect(ada.locator("#vote-count")).to_have_text("2 answered")

        self.teach("close-vote")
        expect(bo.locator(".bar small")).to_have_text(["1 · 50%", "0 · 0%", "1 · 50%"])
        self.teach("vote-again")
        expect(bo.locator("#vote-title")).to_have_text("Vote again")
        bo.get_by_role("button", name="Offsets 6").tap()
        expect(bo.locator("#voted")).to_contain_text("Your vote is in")
        self.teach("close-vote")
        expect(bo.locator(".result").first.locator("small")).to_have_text(["1 · 50%", "1 · 100%"])
        expect(ada.locator("#voted")).to_contain_text("You did not vote.")
        self.assert_fits(bo, "vote-closed-dark")
        self.assertEqual(bo.title(), "Mini Kafka")
        self.teach("clear-vote")
        expect(bo.locator("#vote")).to_be_hidden()

    def test_a_number_and_several_choices(self):
        page = self.join("Ada", width=320)
        self.teach('ask "What is the lag?"')
        number = page.get_by_label("Your number")
        number.fill("a lot")
        page.locator("#cast").tap()
        expect(page.locator("#vote-problem")).to_contain_text("is not a number")
        number.fill("1,200")
        page.wait_for_timeout(1200)  # The page asks again meanwhile, which must not wipe what was typed.
        number.press("Enter")
        expect(page.locator("#voted")).to_contain_text("Your vote is in: 1200.")
        self.assert_fits(page, "vote-number")

        self.teach('ask "Which survive a crash?" commits records positions several=yes')
        for name in ("commits", "positions", "records", "positions"):
            page.locator(".choice", has_text=name).tap()
        expect(page.locator("#voted")).to_have_text("Press Vote to send these.")
        page.locator("#cast").tap()
        expect(page.locator("#voted")).to_contain_text("Your vote is in")
        self.assertRegex(self.teach("close-vote", "voters"), r"-1  Ada: commits \+ records")
