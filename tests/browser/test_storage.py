"""What the browser keeps, and what the page says when it does not."""

import unittest

from host import SITE
from selenium.webdriver import Keys
from tab import BROWSER, TabTest, eventually


class StorageTest(TabTest):
    def wait_for_warning(self, part):
        eventually(lambda: part in self.tab.page_text("warning-text"), lambda: self.tab.page_text("warning-text"))

    def files(self):
        return self.tab.run("""const fs = minikafka.FS;
            const walk = (path) => fs.isDir(fs.stat(path).mode)
                ? fs.readdir(path).filter((it) => !/^[.]|checkpoint/.test(it)).sort()
                    .flatMap((it) => walk(`${path}/${it}`))
                : [[path, fs.readFile(path).length, fs.readFile(path).reduce((sum, it) => (sum * 31 + it) | 0, 0)]];
            return walk('/minikafka/data/s')""")

    def test_segments_come_back_byte_for_byte(self):
        tab = self.tab
        tab.open(self.url)
        tab.console("create s format=segments", "produce s count=2000 stream=customers", "roll s")
        tab.console("produce s count=900 stream=customers", "compact s", "delete orders")
        tab.wait_for(topic="s", highWatermark=2900)
        before = self.files()
        self.assertGreater(max(size for _, size, _ in before), 32 * 1024)  # More than one piece.
        tab.reload()
        tab.wait_for(topic="s", highWatermark=2900)
        self.assertEqual(self.files(), before)
        self.assertFalse(tab.run("return minikafka.FS.analyzePath('/minikafka/data/orders').exists"))

    def test_a_record_is_shown_only_after_it_is_kept(self):
        tab = self.tab
        tab.open(self.url)
        # A transaction of our own holds up the page's.
        self.driver.execute_async_script("""const done = arguments[0];
            const opening = indexedDB.open(`minikafka ${location.pathname}`);
            opening.onsuccess = () => {
                const table = opening.result.transaction('epoch', 'readwrite').objectStore('epoch');
                const hold = () => window.letGo || (table.get(0).onsuccess = hold);
                hold();
                done();
            }""")
        tab.press("p", Keys.SHIFT)
        written = "return minikafka.FS.stat('/minikafka/data/orders/log.jsonl').size"
        eventually(lambda: tab.run(written), "the write")
        self.driver.execute_async_script("setTimeout(arguments[0], 500)")
        self.assertEqual(tab.window()["highWatermark"], 0)
        tab.run("window.letGo = true")
        tab.wait_for(highWatermark=1)

    def test_a_second_tab_keeps_nothing_until_it_takes_over(self):
        tab = self.tab
        tab.open(self.url)
        tab.click("Produce")
        first, second = self.new_tab()
        tab.open(self.url)
        self.wait_for_warning("Another tab keeps")
        tab.save_picture("second-tab")
        tab.console("produce orders count=5", "delete orders")
        self.driver.switch_to.window(first)
        tab.click("Produce")
        tab.reload()
        tab.wait_for(topic="orders", highWatermark=2)
        self.assertEqual(tab.page_text("warning-text"), "")

        self.driver.switch_to.window(second)
        tab.run("window.isOld = true; window.confirm = () => true")
        self.driver.find_element("id", "take-over").click()
        eventually(lambda: not tab.run("return window.isOld"), "the reload")
        tab.wait_for_picture()
        tab.wait_for(topic="orders", highWatermark=2)
        self.assertEqual(tab.page_text("warning-text"), "")
        self.driver.switch_to.window(first)
        self.wait_for_warning("Another tab keeps")

    def test_a_tab_that_did_not_answer_is_fenced(self):
        tab = self.tab
        tab.open(self.url)
        tab.click("Produce")
        tab.run("BroadcastChannel.prototype.postMessage = () => {}")
        first, second = self.new_tab()
        tab.open(self.url)
        tab.click("Produce")
        self.driver.switch_to.window(first)
        tab.console("produce orders count=7")
        self.wait_for_warning("Another tab keeps")
        self.driver.switch_to.window(second)
        tab.reload()
        tab.wait_for(highWatermark=2)

    def test_it_opens_offline_after_one_visit(self):
        tab = self.tab
        tab.open(self.url)
        tab.click("Produce")
        self.driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
        self.host.is_up = False
        self.addCleanup(setattr, self.host, "is_up", True)
        tab.open(self.url + "?lesson=2")
        tab.wait_for(lesson="Position is not the commit")
        tab.press("w", Keys.SHIFT)
        tab.wait_for(isSandbox=False, highWatermark=1)

    def run_first(self, script):
        added = self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})
        self.addCleanup(self.driver.execute_cdp_cmd, "Page.removeScriptToEvaluateOnNewDocument", added)

    @unittest.skipUnless(BROWSER == "chromium", "Only Chromium's driver can run a script before the page.")
    def test_refused_storage_is_said_at_once(self):
        self.run_first("IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }")
        self.tab.open(self.url)
        self.assertIn("does not let Mini Kafka store anything", self.tab.page_text("warning-text"))
        self.tab.click("Produce")
        self.tab.wait_for(highWatermark=1)

    @unittest.skipUnless(BROWSER == "chromium", "Only Chromium's driver can run a script before the page.")
    def test_an_old_browser_gets_a_plain_message(self):
        self.run_first("delete window.DecompressionStream")
        self.driver.get(self.url)
        self.assertIn("This browser is too old", self.tab.page_text("status"))
        self.tab.save_picture("too-old")

    def test_opened_as_a_file_it_says_what_to_do(self):
        self.driver.get((SITE / "index.html").as_uri())
        self.assertIn("Put its folder on a web server", self.tab.page_text("status"))


class FullStorageTest(TabTest):
    QUOTA_KB = 12_000  # The offline copy takes about half of it.
    firefox_settings = {"dom.quotaManager.temporaryStorage.fixedLimit": QUOTA_KB}

    def test_full_storage_is_said_and_deleting_cures_it(self):
        tab = self.tab
        if BROWSER == "chromium":
            quota = {"origin": self.host.origin, "quotaSize": self.QUOTA_KB * 1024}
            self.driver.execute_cdp_cmd("Storage.overrideQuotaForOrigin", quota)
        tab.open(self.url)
        tab.click("Produce")
        # Random text, because a browser compresses what it stores.
        tab.run("""const noise = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(30000))));
            minikafka.FS.writeFile('/Uploads/noise.txt', Array.from({length: 600}, noise).join('\\n'))""")
        tab.console("import big /Uploads/noise.txt format=lines")
        eventually(lambda: "no more room" in tab.page_text("warning-text"), tab.texts)
        tab.save_picture("full")
        tab.console("produce orders 1")
        tab.console("delete big")
        if BROWSER == "chromium":  # It gives the room back only much later.
            self.driver.execute_cdp_cmd("Storage.overrideQuotaForOrigin", {"origin": self.host.origin})
        eventually(lambda: tab.page_text("warning-text") == "", "the warning to go")
        tab.console("produce orders 2")
        tab.reload()
        tab.wait_for(topic="orders", highWatermark=2)
