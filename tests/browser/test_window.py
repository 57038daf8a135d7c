"""The window in a tab: mouse, keyboard, touch, lessons and links."""

import json
import re
import subprocess

from host import PROGRAM
from selenium.webdriver import Keys
from tab import TabTest, eventually

SOLVED = 3


class WindowTest(TabTest):
    def test_produce_consume_drag_and_reload(self):
        tab = self.tab
        tab.open(self.url)
        tab.save_picture("first")
        tab.click("Produce", "Produce")
        tab.press("ppp", Keys.SHIFT)
        tab.wait_for(highWatermark=5)
        tab.click("Consume", "Commit")
        tab.drag_flag("committed 3", -2)
        tab.wait_for_flag("committed 1")
        tab.save_picture("dragged")
        tab.reload()
        tab.wait_for(topic="orders", highWatermark=5)
        self.assertEqual(tab.flags(), ["committed 1"])  # A reload is a crash: it forgets the position.
        self.assertEqual(tab.page_text("warning-text"), "")
        loaded = tab.run("return performance.getEntriesByType('resource').map((it) => it.name)")
        self.assertEqual([name for name in loaded if not name.startswith(self.url)], [])

    def test_the_cluster_map_follows_a_record_and_stops_a_broker(self):
        tab = self.tab
        tab.open(self.url)
        tab.console("pause", "create clicks partitions=3 replicas=3", "add-member clicks billing 2", "wait 10s")
        tab.click("Cluster map", "Follow a record", "Next stop", "Next stop")
        tab.wait_for_text("appends it at offset 0")
        tab.save_picture("journey")
        tab.click("Stop following", "Stop or start broker 2")
        tab.wait_for_text("Broker 2 stopped, so Broker 3 now leads clicks-1")
        tab.save_picture("cluster")
        tab.click("Metrics")
        tab.wait_for_text("the last minute")

    def test_a_finger_drags_a_flag(self):
        tab = self.tab
        tab.open(self.url)
        tab.console("produce orders count=8", "commit orders analytics 6")
        tab.drag_flag("committed 6", -4, "touch")
        tab.wait_for_flag("committed 2")
        tab.click("Produce", kind="touch")
        tab.wait_for(highWatermark=9)
        self.assertEqual(tab.run("return document.activeElement.inputMode"), "none")  # No keyboard covers the page.

    def test_a_finger_scrolls_the_lessons_and_opens_none(self):
        tab = self.tab
        tab.open(self.url)
        for _ in range(2):
            tab.point([(90, y) for y in range(740, 539, -50)], "touch")
        self.driver.execute_async_script("setTimeout(arguments[0], 600)")
        tab.wait_for(lesson="")
        tab.point([(90, 740)], "touch")
        eventually(lambda: tab.window()["isSandbox"], "the tap")
        self.assertNotIn(tab.window()["lesson"], ("Compaction", "Retention does not wait"))  # Those were there before.

    def test_keys_work_after_a_field_and_after_a_menu(self):
        tab = self.tab
        tab.open(self.url)
        tab.click("Value", "Produce")
        tab.press("p", Keys.SHIFT)
        tab.wait_for(highWatermark=2)
        tab.click("File", "On disk")
        for _ in range(3):
            tab.press(Keys.ESCAPE)
            self.driver.execute_async_script("setTimeout(arguments[0], 300)")
        tab.click("Value")
        tab.press(Keys.ESCAPE)
        self.driver.execute_async_script("setTimeout(arguments[0], 300)")
        tab.press("p", Keys.SHIFT)
        tab.wait_for(highWatermark=3)
        tab.click("File", "Copy the stage as SVG")
        self.assertIn("<svg", tab.clipboard())

    def test_a_lesson_is_finished_and_stays_finished(self):
        tab = self.tab
        tab.open(self.url + "?lesson=1")
        tab.save_picture("lesson")
        tab.click("3", "Try it", "Produce", "Produce", "Produce", "Next")
        tab.click("Still there, exactly as they were", "Try it", "Consume", "Next")
        tab.click("All three", "Try it", "New group")
        tab.press("billing" + Keys.ENTER)
        tab.click("Consume")
        eventually(lambda: tab.window()["course"][0] == SOLVED, "the tick")
        tab.click("Next")
        tab.reload()
        tab.wait_for(lesson="Position is not the commit")
        self.assertEqual(tab.window()["course"][0], SOLVED)
        tab.click("Lessons", "Export my work")
        tab.press("Zoë" + Keys.ENTER)
        marking = [PROGRAM, "check", "1", "--answers", self.download("Zoë-kafka-work.json")]
        self.assertRegex(subprocess.check_output(marking, text=True), "Zoë,[^,]*,3,")

    def test_every_lesson_is_proved_by_this_engine(self):
        self.tab.open(self.url)
        faults = json.loads(self.tab.run("return minikafka.checkLessons()"))
        self.assertEqual(len(faults), len(self.tab.window()["course"]))
        self.assertEqual({title: fault for title, fault in faults.items() if fault}, {})

    def test_a_copied_link_replays_in_a_sandbox(self):
        tab = self.tab
        tab.open(self.url)
        tab.console("create pay partitions=2", "produce pay count=4 partition=0", "commit pay g 3 partition=0")
        eventually(lambda: "topic=pay" in self.settings(), "the topic to be remembered")
        tab.reload()
        tab.console("produce pay count=2 partition=0")
        tab.click("File", "Copy link")
        tab.wait_for_text("The link is on the clipboard.")
        link = tab.clipboard()
        self.assertRegex(link, "^" + re.escape(self.url) + r"#topic=pay&script=[\w-]+$")

        tab.open(link.replace(self.url, self.host.url("a-classmate")))
        tab.wait_for(isSandbox=True, topic="pay", highWatermark=6)
        tab.save_picture("link")
        tab.press("z", Keys.CONTROL)
        tab.wait_for(highWatermark=4)
        tab.press("w", Keys.SHIFT)
        tab.wait_for(isSandbox=False, topic="orders", highWatermark=0)
        self.assertEqual(self.driver.current_url, self.host.url("a-classmate"))
        tab.run("location.hash = arguments[0]", link.split("#")[1][:-12])
        tab.wait_for_text("It is damaged or cut short.")

    def test_copy_and_paste(self):
        tab = self.tab
        tab.open(self.url)
        tab.click("Console")
        tab.press("produce orders key=é 7")
        for key in "axv":
            tab.press(key, Keys.CONTROL)
        tab.press(Keys.ENTER)
        tab.wait_for(highWatermark=1)
        self.assertEqual(tab.clipboard(), "produce orders key=é 7")

    def test_the_browser_keeps_its_shortcuts(self):
        tab = self.tab
        tab.open(self.url)
        tab.click("Produce")
        taken = tab.run("""return [..."prltjkw+-0123f"].filter((key) => !document.activeElement.dispatchEvent(
            new KeyboardEvent("keydown", {key, code: "", ctrlKey: true, bubbles: true, cancelable: true})))""")
        self.assertEqual(taken, [])
        tab.press("produce orders")  # Typed beside the console, it does nothing.
        tab.settle()
        tab.wait_for(highWatermark=1)

    def test_settings_survive_and_presenting_fills_the_tab(self):
        tab = self.tab
        tab.open(self.url)
        was_dark = tab.window()["isDark"]
        tab.console("create r replicas=3", "produce r count=9")
        tab.press("t", Keys.SHIFT)
        eventually(lambda: "topic=r" in self.settings() and "dark=" in self.settings(), "the settings")
        tab.reload()
        tab.wait_for(isDark=not was_dark, topic="r")
        tab.save_picture("dark")
        tab.press("v", Keys.SHIFT)
        tab.control("Narration")
        tab.save_picture("presenting")
        tab.press(Keys.ESCAPE)
        tab.control("File")

    def test_what_needs_the_desktop_is_absent_or_says_so(self):
        tab = self.tab
        tab.open(self.url + "?lesson=why-kafka-is-fast")
        tab.wait_for_text("needs the desktop version")
        self.assertNotIn("Ports", [control["name"] for control in tab.window()["controls"]])
        tab.click("File")
        tab.save_picture("file-menu")
        names = "\n".join(control["name"] for control in tab.window()["controls"])
        self.assertNotRegex(names, "Quit|Connect|Open a data folder")
        tab.click("For ports and real clusters")
        tab.save_picture("desktop-app")
        tab.click("Close", "Lessons", "Why it is fast")
        tab.control("14  Why Kafka is fast (needs the desktop app)")

    def settings(self):
        """The stored settings, once they are kept."""
        return self.driver.execute_async_script("""const done = arguments[0];
            const text = minikafka.FS.analyzePath('/minikafka/settings.ini').exists
                ? minikafka.FS.readFile('/minikafka/settings.ini', {encoding: 'utf8'}) : '';
            setTimeout(() => done(text), 300)""")


class SharpTextTest(TabTest):
    scale = 1.5

    def test_the_canvas_has_one_pixel_for_each_of_the_screen(self):
        self.tab.open(self.url + "?lesson=9")
        ratio = self.tab.run("""const canvas = document.querySelector('#screen div').shadowRoot.querySelector('canvas');
            return canvas.width / canvas.getBoundingClientRect().width""")
        self.assertAlmostEqual(ratio, self.scale, places=2)
        self.tab.save_picture("sharp")
