// The broker's disk. Its files live in Emscripten's file system, in memory, because the broker cannot wait for a write.
// This notes every change to them, and copies the changes to the store a moment later. Each copy is one transaction,
// so a reload finds the files as they were at one instant, as after `kill -9`.
//
// Emscripten's own IDBFS stores a whole file again after each append. This stores only the last piece.

const PIECE_BYTES = 32 * 1024;
const MOST_BYTES = 512 * 1024 * 1024; // All of it is in memory too, and a browser ends a tab that grows too much.
const RETRY_MS = 5000;
const ROOT_ID = 0;
const ENOSPC = 51; // Emscripten's number for "no space left on device".

export class Disk {
  #fs;
  #store;
  #lastId = ROOT_ID;
  #bytes = 0;
  /** Each node that has changed, with the position of its first changed byte. */
  #changed = new Map();
  /** The last copy that has been asked for, or null if it has ended. */
  #copying = null;
  #isCopyWaiting = false;
  #retry;

  /** Makes `folder`, with the files that are `stored`. */
  constructor(fs, folder, store, stored) {
    this.#fs = fs;
    this.#store = store;
    store.finishWriting = () => this.#copying;
    fs.mkdir(folder);
    fs.mount(fs.filesystems.MEMFS, {}, folder);
    this.#restore(fs.lookupPath(folder).node, stored);
  }

  /** Calls `next` when every change so far is in the store, or when the page has said why it is not. */
  whenKept(next) {
    Promise.resolve(this.#copying).then(next);
  }

  #restore(root, { entries, pieces }) {
    const children = new Map();
    for (const entry of entries) {
      if (!children.has(entry.parent)) children.set(entry.parent, []);
      children.get(entry.parent).push(entry);
    }
    const nodes = new Map([[ROOT_ID, root]]);
    for (const [id, node] of nodes) { // The loop also visits the nodes that it adds.
      for (const entry of children.get(id) ?? []) {
        const child = node.node_ops.mknod(node, entry.name, entry.mode, 0);
        if (this.#fs.isFile(entry.mode)) child.node_ops.setattr(child, { size: entry.size });
        child.kept = { parent: node, name: entry.name };
        nodes.set(entry.id, child);
        this.#bytes += entry.size;
      }
      this.#watch(node, id);
      this.#lastId = Math.max(this.#lastId, id);
    }
    for (const { id, start, bytes } of pieces) nodes.get(id).contents.set(bytes, start);
  }

  /** Puts a note-taking step around each operation that can change `node`. */
  #watch(node, id) {
    const { node_ops: plain, stream_ops: plainStream } = node;
    node.storedId = id;
    node.node_ops = {
      ...plain,
      mknod: (parent, name, mode, device) => {
        const made = plain.mknod(parent, name, mode, device);
        this.#watch(made, ++this.#lastId);
        this.#note(made, 0);
        return made;
      },
      rename: (moved, folder, name) => {
        const replaced = folder.contents[name];
        plain.rename(moved, folder, name);
        if (replaced) {
          this.#fs.destroyNode(replaced); // Emscripten forgets this, and would find the old file again later.
          this.#noteRemoval(replaced);
        }
        this.#note(moved, Infinity);
      },
      unlink: (parent, name) => this.#remove(plain.unlink, parent, name),
      rmdir: (parent, name) => this.#remove(plain.rmdir, parent, name),
      setattr: (file, change) => {
        if (change.size === undefined) return plain.setattr(file, change);
        this.#resize(file, change.size, change.size);
        plain.setattr(file, change);
      },
    };
    node.stream_ops = {
      ...plainStream,
      write: (stream, buffer, offset, length, position) => {
        this.#resize(node, Math.max(node.usedBytes, position + length), position);
        return plainStream.write(stream, buffer, offset, length, position);
      },
    };
  }

  #resize(file, size, firstChange) {
    if (file.isRemoved) return;
    const growth = size - file.usedBytes;
    if (growth > 0 && (this.#store.isFailing || this.#bytes + growth > MOST_BYTES)) throw new this.#fs.ErrnoError(ENOSPC);
    this.#bytes += growth;
    this.#note(file, Math.min(firstChange, file.usedBytes));
  }

  #remove(operation, parent, name) {
    const removed = parent.contents[name];
    operation(parent, name);
    this.#noteRemoval(removed);
  }

  #noteRemoval(node) {
    node.isRemoved = true;
    this.#bytes -= node.usedBytes ?? 0;
    this.#note(node, 0);
  }

  #note(node, firstChange) {
    if (!this.#store.isKeeping) return;
    this.#remember(node, firstChange);
    this.#copySoon();
  }

  #remember(node, firstChange) {
    this.#changed.set(node, Math.min(firstChange, this.#changed.get(node) ?? Infinity));
  }

  /** One copy runs at a time, and one more may wait behind it. */
  #copySoon() {
    if (this.#isCopyWaiting) return;
    this.#isCopyWaiting = true;
    const copying = Promise.resolve(this.#copying).then(async () => {
      this.#isCopyWaiting = false;
      await this.#copy();
      if (this.#copying === copying) this.#copying = null;
    });
    this.#copying = copying;
  }

  async #copy() {
    clearTimeout(this.#retry);
    if (!this.#store.isKeeping || this.#changed.size === 0) return;
    if (this.#store.isFailing) await this.#store.erase(this.#deletedFolders()).catch(() => {}); // write() will say why.
    let taken = new Map();
    let places = [];
    const isKept = await this.#store.write((entries, pieces) => {
      [taken, this.#changed] = [this.#changed, new Map()];
      places = [...taken.keys()].map((node) => [node, { parent: node.parent, name: node.name }]);
      for (const [node, firstChange] of taken) this.#copyNode(node, firstChange, entries, pieces);
    });
    if (isKept) {
      for (const [node, place] of places) node.kept = place;
    } else {
      for (const [node, firstChange] of taken) this.#remember(node, firstChange);
      this.#retry = setTimeout(() => this.#copySoon(), RETRY_MS);
    }
  }

  /**
   * The ids of each stored folder that is gone with all that it held, such as a deleted topic, and of what it held.
   * Only these may be erased ahead of the other changes. Any other removal may be one half of a replacement.
   */
  #deletedFolders() {
    const isVacant = ({ isRemoved, kept, mode }) => isRemoved && this.#fs.isDir(mode) && !kept.parent.isRemoved && !kept.parent.contents[kept.name];
    const contents = new Map();
    for (const node of this.#changed.keys()) {
      let folder = node;
      while (folder.kept && !isVacant(folder)) folder = folder.kept.parent;
      if (!folder.kept) continue;
      if (!contents.has(folder)) contents.set(folder, []);
      contents.get(folder).push(node);
    }
    const whole = [...contents.values()].filter((nodes) => nodes.every((node) => node.isRemoved));
    return whole.flat().map((node) => node.storedId);
  }

  #copyNode(node, firstChange, entries, pieces) {
    const id = node.storedId;
    const size = node.isRemoved ? 0 : (node.usedBytes ?? 0);
    if (node.isRemoved) entries.delete(id);
    else entries.put({ id, parent: node.parent.storedId, name: node.name, mode: node.mode, size });
    if (firstChange === Infinity) return;

    const first = firstChange - (firstChange % PIECE_BYTES);
    pieces.delete(IDBKeyRange.bound([id, first], [id, Infinity]));
    for (let start = first; start < size; start += PIECE_BYTES)
      pieces.put({ id, start, bytes: node.contents.slice(start, Math.min(start + PIECE_BYTES, size)) });
  }
}
