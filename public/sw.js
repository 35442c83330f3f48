// Keeps the page and its files for offline use. The app keeps the chunks itself, in a cache of their own.
// The builder puts `SITE` before this script.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const base = worker.registration.scope;
const shellPrefix = `docent-shell-1 ${base} `;
const shellName = shellPrefix + SITE.version;
const chunksName = `docent-chunks-1 ${base}`;
const shellFiles = [...SITE.shell, "DecompressionStream" in worker ? SITE.packed : SITE.wasm];
const keepWhole = `${base}keep-whole`;
/** How long a weak signal may hold up a page that is stored, in milliseconds. */
const PATIENCE = 2500;

/**
 * A host that is in the middle of an upload may answer with a page of its own, or with part of a file.
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function chunk(path) {
  const bytes = await (await fetch(path, { cache: "no-store" })).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 10);
  if (!path.includes(Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join(""))) throw new Error(`${path} is damaged`);
  return new Response(bytes);
}

/**
 * Fetches a version. If anything fails, the one before it stays in use.
 * @returns {Promise<void>}
 */
async function install() {
  const page = await fetch(base, { cache: "no-cache" });
  const html = await page.text();
  if (!html.includes(SITE.version)) throw new Error("the page is of another version");
  const shell = await caches.open(shellName);
  for (const path of shellFiles) {
    // What is named by its content and already here is not fetched again.
    const kept = path.startsWith("app/") && (await caches.match(path, { ignoreVary: true }));
    await (kept ? shell.put(path, kept) : shell.add(path));
  }

  const chunks = await caches.open(chunksName);
  if (await chunks.match(keepWhole)) {
    for (const path of SITE.chunks) {
      if (!(await chunks.match(path))) await chunks.put(path, await chunk(path));
    }
  }
  // The page goes in last: the app takes it as the sign that this version's shell is whole.
  await shell.put(base, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await worker.skipWaiting();
}

/**
 * Drops what only earlier versions needed.
 * @returns {Promise<void>}
 */
async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(shellPrefix) && name !== shellName) await caches.delete(name);
  }
  const wanted = new Set([keepWhole, ...SITE.chunks.map((path) => base + path)]);
  const chunks = await caches.open(chunksName);
  for (const request of await chunks.keys()) {
    if (!wanted.has(request.url)) await chunks.delete(request);
  }
  await worker.clients.claim();
}

/**
 * The newest page if the network gives it soon, and otherwise the stored one.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function page(request) {
  const stored = await caches.match(base, { cacheName: shellName });
  if (!stored) return fetch(request);
  const fresh = fetch(request).then(
    (response) => (response.ok ? response : stored),
    () => stored,
  );
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, stored));
  return Promise.race([fresh, late]);
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function file(request) {
  return (await caches.match(request, { cacheName: shellName, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address === base || address === `${base}index.html`) {
    if (event.request.mode === "navigate") event.respondWith(page(event.request));
  } else if (shellFiles.some((path) => base + path === address)) {
    event.respondWith(file(event.request));
  }
});
