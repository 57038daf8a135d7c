// Files from the user and to the user. A page sees no real folder, so two folders in memory stand in for them:
// a file that the user chooses or drops is put in /Uploads, and a file that is saved in /Downloads is downloaded.

const MOST_UPLOAD_BYTES = 256 * 1024 * 1024;
const SMALL_BYTES = 1024 * 1024;

export class UserFiles {
  #program;
  #fs;

  constructor(program) {
    this.#program = program;
    this.#fs = program.FS;
    this.#fs.mkdir("/Uploads");
    this.#downloadWhatIsSaved(this.#fs.mkdir("/Downloads"));
    this.#fs.chdir("/Downloads"); // So that `export orders orders.csv` in the console is a download too.
    this.#takeDrops();
  }

  /** Opens the browser's file chooser. `suffixes` is a list such as ".csv,.json". */
  choose(suffixes) {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: suffixes });
    input.onchange = () => this.#upload(input.files[0], this.#program.fileChosen);
    input.click();
  }

  /** The app always saves a file under another name first, and renames it when it is whole. */
  #downloadWhatIsSaved(folder) {
    const plain = folder.node_ops;
    folder.node_ops = {
      ...plain,
      rename: (moved, into, name) => {
        plain.rename(moved, into, name);
        queueMicrotask(() => this.#download(name));
      },
    };
  }

  #download(name) {
    const path = `/Downloads/${name}`;
    const href = URL.createObjectURL(new Blob([this.#fs.readFile(path)], { type: "application/octet-stream" }));
    this.#fs.unlink(path);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** Qt's own handling of drops reads a file of any size, and cannot show where a file would go. */
  #takeDrops() {
    const listen = (type, handle) => addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      const screen = document.getElementById("screen").getBoundingClientRect();
      handle(event.dataTransfer, event.clientX - screen.left, event.clientY - screen.top);
    }, { capture: true });

    listen("dragover", (dragged, x, y) => this.#program.filesDragged(dragged.items.length, x, y));
    listen("dragleave", () => this.#program.filesDragged(0, 0, 0));
    listen("drop", ({ files }, x, y) => {
      this.#program.filesDragged(0, 0, 0);
      if (files.length === 1) this.#upload(files[0], (path) => this.#program.fileDropped(path, x, y));
    });
  }

  async #upload(file, answer) {
    if (file.size > MOST_UPLOAD_BYTES)
      return this.#program.showRefusal(`${file.name} is larger than 256 MiB, which is the limit in a browser.`);
    const path = `/Uploads/${file.name}`;
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      this.#forgetUploads(path);
      this.#fs.writeFile(path, bytes, { canOwn: true });
    } catch {
      return this.#program.showRefusal(`The browser could not read ${file.name}. Is it a folder?`);
    }
    answer(path);
  }

  /** Removes the file at `replaced`, and each large one that is not being read. A lesson file stays. */
  #forgetUploads(replaced) {
    for (const name of this.#fs.readdir("/Uploads")) {
      const path = `/Uploads/${name}`;
      const isOpen = this.#fs.streams.some((stream) => stream?.path === path);
      if (path === replaced || (this.#fs.stat(path).size > SMALL_BYTES && !isOpen)) this.#fs.unlink(path);
    }
  }
}
