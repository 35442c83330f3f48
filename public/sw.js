// Keeps the page and its files for offline use. The app keeps the chunks and media itself, in a cache of their own.
// The builder puts `SITE` before this script.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const base = worker.registration.scope;
const shellPrefix = `docent-shell-1 ${base} `;
const shellName = shellPrefix + SITE.version;
const chunksName = `docent-chunks-1 ${base}`;
const shellFiles = [...SITE.shell, "DecompressionStream" in worker ? SITE.packed : SITE.wasm];
/** Notes among the chunks: that updates are to be fetched whole, the page to open next, and the days on which the host has failed. */
const [keepWhole, nextPage, failures] = ["keep-whole", "next-page", "failures"].map((name) => base + name);
/** How long a weak signal may hold up a page that is stored, and how long a download may be silent, in milliseconds. */
const [PATIENCE, SILENCE] = [2500, 16_000];
/** A host is taken to be gone if it has failed on so many days, over so many, on a device that is online. */
const [FAILING_DAYS, FAILING_SPAN] = [5, 30];
const [MINUTE, DAY] = [60_000, 86_400_000];
/** @type {Record<string, string>} */
const TYPES = { jpg: "image/jpeg", mp3: "audio/mpeg", m4a: "audio/mp4", wav: "audio/wav", ogg: "audio/ogg" };

/**
 * @param {string} path
 * @param {RequestCache} cache
 * @returns {Promise<Blob>}
 */
async function download(path, cache) {
  const abort = new AbortController();
  let timer = setTimeout(() => abort.abort(), SILENCE);
  const response = await fetch(path, { cache, signal: abort.signal });
  if (!response.ok || !response.body) throw new Error(`${path}: HTTP ${response.status}`);
  const [reader, pieces] = [response.body.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(), SILENCE);
    pieces.push(piece.value);
  }
  clearTimeout(timer);
  return new Blob(pieces, { type: response.headers.get("Content-Type") ?? "" });
}

/**
 * A host that is in the middle of an upload may answer with a page of its own, or with part of a file.
 * @param {string} path
 * @param {RequestCache} cache
 * @returns {Promise<Response>}
 */
async function checked(path, cache) {
  const file = await download(path, cache);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()), 0, 10);
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!(SITE.hashes[path] ?? path).includes(hash)) throw new Error(`${path} is damaged`);
  return new Response(file);
}

/**
 * Fetches a version. If anything fails, the one before it stays in use.
 * @returns {Promise<void>}
 */
async function install() {
  const html = await (await download(base, "no-cache")).text();
  if (!html.includes(SITE.version) || !html.includes("</html>")) throw new Error("the page is of another version, or cut short");
  const shell = await caches.open(shellName);
  for (const path of shellFiles) {
    // What is named by its content and already here is not fetched again.
    const kept = path.startsWith("app/") && (await caches.match(path, { ignoreVary: true }));
    await shell.put(path, kept || (await checked(path, "default").catch(() => checked(path, "reload"))));
  }

  const chunks = await caches.open(chunksName);
  const note = await chunks.match(keepWhole);
  if (note) {
    const unwanted = (await note.text()) ? SITE.networks : [];
    for (const path of SITE.chunks.filter((own) => !unwanted.includes(own))) {
      if (!(await chunks.match(path))) await chunks.put(path, await checked(path, "no-store"));
    }
  }
  // The page goes in last: the app takes it as the sign that this version's shell is whole.
  await shell.put(base, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await worker.skipWaiting();
}

/**
 * Drops what only other versions need, unless a page that is open may be of one.
 * @param {unknown} version That of a page that has started.
 * @returns {Promise<void>}
 */
async function tidy(version) {
  const pages = (await worker.clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(base));
  if (version !== SITE.version || pages.length > 1 || worker.registration.installing || worker.registration.waiting) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(shellPrefix) && name !== shellName) await caches.delete(name);
  }
  const wanted = new Set([keepWhole, failures, ...SITE.chunks.map((path) => base + path)]);
  const chunks = await caches.open(chunksName);
  for (const request of await chunks.keys()) {
    if (!wanted.has(request.url)) await chunks.delete(request);
  }
}

/**
 * Whether the site has moved or gone. If so, it is forgotten, though not what the visitor saved and asked.
 * @param {Request} request
 * @param {Response | undefined} response
 * @returns {Promise<boolean>}
 */
async function isGone(request, response) {
  const [chunks, { origin, pathname, searchParams }] = [await caches.open(chunksName), new URL(request.url)];
  if (response?.ok) return chunks.delete(failures).then(() => false);
  // Some hosts redirect index.html to its folder, and a shared screen may have a network that leads nowhere.
  if (origin + pathname !== base || (!response && (!navigator.onLine || searchParams.has("kiosk")))) return false;
  const today = Math.floor(Date.now() / DAY);
  /** @type {number[]} */
  const days = [...new Set([...((await (await chunks.match(failures))?.json()) ?? []), today])];
  await chunks.put(failures, new Response(JSON.stringify(days)));
  // A host may answer 404 in the middle of an upload, so that takes a second day.
  const isSaid = response?.type === "opaqueredirect" || response?.status === 410 || (response?.status === 404 && days.length > 1);
  if (!isSaid && (days.length < FAILING_DAYS || today - days[0] < FAILING_SPAN)) return false;
  await worker.registration.unregister();
  for (const name of await caches.keys()) {
    if (name.startsWith(shellPrefix) || name === chunksName) await caches.delete(name);
  }
  return true;
}

/**
 * The newest page if the network gives it soon, and otherwise the stored one.
 * @param {FetchEvent} event
 * @returns {Promise<Response>}
 */
async function page(event) {
  const next = await caches.match(nextPage, { cacheName: chunksName });
  if (next) await (await caches.open(chunksName)).delete(nextPage);
  if (next && Date.now() - Date.parse(next.headers.get("Date") ?? "") < MINUTE) return next;
  const stored = await caches.match(base, { cacheName: shellName });
  if (!stored) return fetch(event.request);
  const fresh = fetch(event.request)
    .catch(() => undefined)
    .then(async (response) => {
      const isOver = await isGone(event.request, response).catch(() => false);
      if (isOver) return response ?? Response.error();
      return response?.ok || response?.status === 404 || response?.type === "opaqueredirect" ? response : stored;
    });
  event.waitUntil(fresh);
  return Promise.race([fresh, later(stored)]);
}

/**
 * @param {Response} response
 * @returns {Promise<Response>}
 */
function later(response) {
  return new Promise((resolve) => setTimeout(resolve, PATIENCE, response));
}

/**
 * The plain pages are not stored, so without a network the app shows their records.
 * @param {Request} request
 * @param {string} name
 * @returns {Promise<Response>}
 */
function plainPage(request, name) {
  const inApp = () => Response.redirect(`${base}#/plain/${name}`);
  const fetched = fetch(request).then((response) => (response.status >= 500 ? inApp() : response), inApp);
  return Promise.race([fetched, later(inApp())]);
}

/**
 * A player asks for ranges, and Safari's plays nothing unless it gets them.
 * @param {Request} request
 * @param {string} type
 * @returns {Promise<Response>}
 */
async function medium(request, type) {
  const stored = await caches.match(request.url, { cacheName: chunksName });
  if (!stored) return fetch(request);
  const [file, range] = [await stored.blob(), /^bytes=(\d+)-(\d*)$/.exec(request.headers.get("Range") ?? "")];
  const headers = { "Content-Type": type, "Accept-Ranges": "bytes" };
  if (!range) return new Response(file, { headers });
  const [start, end] = [Number(range[1]), Math.min(Number(range[2] || Infinity), file.size - 1)];
  const part = { "Content-Range": `bytes ${start}-${end}/${file.size}`, "Content-Length": String(end + 1 - start) };
  return new Response(file.slice(start, end + 1), { status: 206, headers: { ...headers, ...part } });
}

/**
 * One that is named by its content may be an earlier version's, whose page is still open.
 * @param {Request} request
 * @param {boolean} isHashed
 * @returns {Promise<Response>}
 */
async function file(request, isHashed) {
  return (await caches.match(request, { cacheName: isHashed ? undefined : shellName, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(tidy(event.data)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (!(origin + pathname).startsWith(base) || request.method !== "GET") return;
  const path = (origin + pathname).slice(base.length);
  const [folder, name = ""] = path.split("/");
  const type = TYPES[name.split(".")[1]];
  if (["", "index.html"].includes(path) && request.mode === "navigate") event.respondWith(page(event));
  else if (folder === "records" && name.endsWith(".html") && request.mode === "navigate") event.respondWith(plainPage(request, name));
  else if (folder === "media" && type) event.respondWith(medium(request, type));
  else if (folder === "app" || path in SITE.hashes) event.respondWith(file(request, folder === "app"));
});
