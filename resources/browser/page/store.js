// Keeps the files in IndexedDB, and makes sure that only one tab writes them.
//
// A new tab asks the other tabs whether one of them keeps the files. If one answers, the new tab works on a copy and
// keeps nothing. But a frozen tab cannot answer. So each write also raises an epoch, and is refused if another tab has
// raised it since. Kafka fences an old leader in the same way. (Web Locks would be shorter, but a page that comes from
// the teacher's laptop over plain HTTP does not have them.)

const ANSWER_MS = 300;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const resultOf = (request) =>
  new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });

export class Store {
  /** False once this tab has stopped keeping files. It never starts again without a reload. */
  isKeeping = true;
  /** Whether the last write failed. */
  isFailing = false;
  /** Called before this tab lets another one take over. It returns when all changes are written. */
  finishWriting = async () => {};

  #name;
  #warn;
  #tabs;
  #database;
  #epoch;
  #isOpen = false;
  #hasWritten = false;

  /** `warn(text, takeOver)` shows why changes are not kept. */
  constructor(name, warn) {
    this.#name = name;
    this.#warn = warn;
  }

  /** Returns `entries`, which lists the files and folders, and `pieces`, which holds the bytes of the files. */
  async open() {
    try {
      this.#tabs = new BroadcastChannel(this.#name);
      this.#tabs.onmessage = ({ data }) => this.#hear(data);
      this.#tabs.postMessage("who keeps the files?");
      await pause(ANSWER_MS);
      const opening = indexedDB.open(this.#name, 1);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore("entries", { keyPath: "id" });
        opening.result.createObjectStore("pieces", { keyPath: ["id", "start"] });
        opening.result.createObjectStore("epoch");
      };
      this.#database = await resultOf(opening);
      const { entries, pieces, epoch } = this.#begin("readonly");
      const found = await Promise.all([entries.getAll(), pieces.getAll(), epoch.get(0)].map(resultOf));
      this.#epoch = found[2] ?? 0;
      this.#isOpen = true;
      return { entries: found[0], pieces: found[1] };
    } catch (error) {
      this.#stopKeeping(`This browser does not let Mini Kafka store anything (${error.name}). You can work here, but ` +
        "nothing is kept after a reload. To keep your topics, choose File > Download the data folder.");
      return { entries: [], pieces: [] };
    }
  }

  /** Deletes files and folders. Unlike write(), it adds nothing, so it works when the storage is full. */
  async erase(ids) {
    const { entries, pieces, epoch } = this.#begin("readwrite");
    if (((await resultOf(epoch.get(0))) ?? 0) !== this.#epoch) return;
    for (const id of ids) {
      entries.delete(id);
      pieces.delete(IDBKeyRange.bound([id, 0], [id, Infinity]));
    }
  }

  /** Lets `change(entries, pieces)` work on those two tables, all or nothing. Returns whether it was kept. */
  async write(change) {
    try {
      const { transaction, entries, pieces, epoch } = this.#begin("readwrite");
      if (((await resultOf(epoch.get(0))) ?? 0) !== this.#epoch) {
        this.#giveWay();
        return false;
      }
      await new Promise((done, fail) => {
        transaction.oncomplete = done;
        transaction.onabort = () => fail(transaction.error);
        try {
          change(entries, pieces);
          epoch.put(this.#epoch + 1, 0);
        } catch (error) {
          transaction.abort();
          fail(error);
        }
      });
      this.#epoch += 1;
      this.#hasWritten = true;
      this.#report("");
    } catch (error) {
      this.#report(error?.name === "QuotaExceededError"
        ? "The browser has no more room for Mini Kafka. Your latest changes are not kept, and new records are refused. " +
          "To keep everything, choose File > Download the data folder. Then delete a topic, or free some disk space."
        : `The browser could not store your latest changes (${error?.name}), so new records are refused. ` +
          "Choose File > Download the data folder, and then reload the page.");
    }
    return !this.isFailing;
  }

  #begin(mode) {
    const tables = ["entries", "pieces", "epoch"];
    const transaction = this.#database.transaction(tables, mode);
    return { transaction, ...Object.fromEntries(tables.map((name) => [name, transaction.objectStore(name)])) };
  }

  #report(problem) {
    if (!this.isKeeping) return;
    this.isFailing = problem !== "";
    this.#warn(problem);
  }

  #stopKeeping(why, takeOver) {
    this.isKeeping = false;
    this.isFailing = false;
    this.#warn(why, takeOver);
  }

  #giveWay() {
    this.#stopKeeping("Another tab keeps your topics and your progress. You can work here, but what you do in this tab " +
      "is not kept.", async () => {
      if (!confirm("This tab will reload, and show what the other tab has kept. What you did in this tab is lost.")) return;
      this.#tabs.postMessage("let go");
      await pause(ANSWER_MS);
      location.reload();
    });
  }

  async #hear(message) {
    if (!this.isKeeping) return;
    if (message === "who keeps the files?" && this.#isOpen) {
      this.#tabs.postMessage("I do");
    } else if (message === "I do" && !this.#hasWritten) {
      this.#giveWay();
    } else if (message === "let go") {
      await this.finishWriting();
      this.#giveWay();
    }
  }
}
