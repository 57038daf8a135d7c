// The service worker. It keeps a copy of the app, so that the page opens with no network.
// The build fills in the two constants. A new build has a new version, and so replaces this worker and its copy.
const VERSION = "@VERSION@";
const FILES = "@FILES@".split(";");

const OURS = `minikafka ${registration.scope} `; // Other apps on this host have caches too.
const PATIENCE_MS = 2000;

async function keepCopy() {
  const cache = await caches.open(OURS + VERSION);
  const page = await fetch("index.html", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(VERSION)) throw new Error("The host is between two versions.");
  await cache.addAll(FILES.map((name) => `${VERSION}/${name}`));
  // Some hosts redirect index.html to its folder, and a browser refuses a page that was kept with its redirect.
  await cache.put("index.html", new Response(await page.blob(), { headers: { "Content-Type": "text/html" } }));
  await skipWaiting();
}

async function dropOldCopies() {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== OURS + VERSION);
  await Promise.all(old.map((name) => caches.delete(name)));
}

const copyOf = (request) => caches.match(request, { cacheName: OURS + VERSION });

/** The page comes from the host if that answers soon, so that a new version is seen at once. */
async function newestPage(request) {
  const fetching = fetch(request);
  const late = new Promise((done) => setTimeout(done, PATIENCE_MS));
  const fresh = await Promise.race([fetching.catch(() => null), late]);
  return fresh?.ok ? fresh : ((await copyOf("index.html")) ?? fetching);
}

addEventListener("install", (event) => event.waitUntil(keepCopy()));
addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
addEventListener("fetch", (event) => {
  const path = event.request.url.slice(registration.scope.length).split(/[?#]/)[0];
  if (path === "" || path === "index.html") event.respondWith(newestPage(event.request));
  else if (path.startsWith(`${VERSION}/`))
    event.respondWith(copyOf(event.request).then((copy) => copy ?? fetch(event.request)));
});
