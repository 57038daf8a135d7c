// Loads the program, and hands it the parts of the page that it needs. app/browser/page.cpp is the other side.
import { Disk } from "./disk.js";
import { UserFiles } from "./files.js";
import { keepFocus, leaveKeysToBrowser, showKeyboard } from "./keyboard.js";
import { Store } from "./store.js";

const element = (id) => document.getElementById(id);
const besideThisFile = (name) => new URL(name, import.meta.url);

function stop(why) {
  element("cover").hidden = false;
  element("progress").hidden = true;
  element("status").textContent = why;
}

/** The program is a gzip file that we unpack ourselves, so it is small even on a host that compresses nothing. */
async function compileProgram() {
  const response = await fetch(besideThisFile("minikafka.bin"));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const total = Number(document.body.dataset.programBytes);
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  let received = 0;
  const counter = new TransformStream({
    transform(piece, output) {
      received += piece.length;
      element("progress").value = received / total;
      element("status").textContent =
        received < total ? `Loading ${megabytes(received)} of ${megabytes(total)} MB` : "Starting the broker";
      output.enqueue(piece);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

/** Emscripten's script, which defines createMiniKafka(). */
function loadRuntime() {
  return new Promise((onload, fail) => {
    const onerror = () => fail(new Error("a file is missing"));
    document.body.append(Object.assign(document.createElement("script"), { src: besideThisFile("minikafka.js"), onload, onerror }));
  });
}

/** Says why changes are not being kept. An empty text hides the warning. */
function warn(text, takeOver) {
  element("warning").hidden = !text;
  element("warning-text").textContent = text;
  element("take-over").hidden = !takeOver;
  element("take-over").onclick = takeOver;
}

/** Qt draws its windows in a shadow tree, which page.css does not reach. It follows only the size of the whole tab. */
function fitWindow(program) {
  const screen = element("screen");
  const style = Object.assign(document.createElement("link"), { rel: "stylesheet", href: besideThisFile("frames.css") });
  screen.firstElementChild.shadowRoot.append(style);
  new ResizeObserver(() => program.qtResizeContainerElement(screen)).observe(screen);
}

function showWindow() {
  element("cover").hidden = true;
  performance.mark("first picture");
  // Browsers offer this only over HTTPS and on localhost. Without it the page still works, but not offline.
  navigator.serviceWorker?.register("offline.js").catch((error) => console.warn("No offline copy:", error));
}

/** The name and the token that the student page on this host has kept, if the student has joined there. */
function guest() {
  try {
    const { name, token } = JSON.parse(localStorage.getItem("minikafka"));
    return { name: String(name ?? ""), token: String(token ?? "") };
  } catch {
    return { name: "", token: "" };
  }
}

/** Answers with the status and the body, or with 0 and the reason why there is no answer. */
async function post(path, bearer, body) {
  try {
    const headers = bearer ? { Authorization: `Bearer ${bearer}` } : {};
    const response = await fetch(path, { method: "POST", headers, body, signal: AbortSignal.timeout(10_000) });
    return [response.status, await response.text()];
  } catch (error) {
    return [0, error.message.replace(/\.$/, "")];
  }
}

async function start() {
  const store = new Store(`minikafka ${new URL(".", location).pathname}`, warn);
  const [compiled, stored] = await Promise.all([compileProgram(), store.open(), loadRuntime()]);
  const program = await new Promise((started, fail) => {
    createMiniKafka({
      noInitialRun: true,
      qtContainerElements: [element("screen")],
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(compiled, imports).then(done, fail);
        return {};
      },
      onAbort: (why) => stop(`Mini Kafka has stopped (${why}). Reload the page to go on with what was kept.`),
    }).then(started, fail);
  });

  const disk = new Disk(program.FS, "/minikafka", store, stored);
  const files = new UserFiles(program);
  program.page = {
    showWindow,
    showKeyboard,
    chooseFile: (suffixes) => files.choose(suffixes),
    guest,
    post: (...request) => void post(...request).then((answer) => program.postAnswered(...answer)),
    whenKept: () => disk.whenKept(() => program.writesAreKept()),
  };
  leaveKeysToBrowser();
  keepFocus();
  addEventListener("hashchange", () => program.addressChanged());
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) program.onAbort(error.message);
  });
  window.minikafka = program; // For the tests, and for the curious.
  program.callMain([]);
  fitWindow(program);
}

start().catch((error) => stop(`Mini Kafka did not load: ${error.message}. Check the connection, and reload the page.`));
