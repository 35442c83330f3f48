// Starts the app, whose files the page names by hash.

/** The download of the app fails after so long without a byte. */
const SILENCE_MILLISECONDS = 16_000;
/** So many pieces of the catalogue are asked for ahead. */
const PIECES_AHEAD = 4;

/**
 * @param {string} id
 * @returns {HTMLLinkElement}
 */
function link(id) {
  return /** @type {HTMLLinkElement} */ (document.getElementById(id));
}

/**
 * As bytes, because some hosts serve wasm with the wrong type.
 * @param {() => void} heard Is called as they come.
 * @returns {Promise<ArrayBuffer>}
 */
async function wasm(heard) {
  const isPacked = "DecompressionStream" in globalThis;
  const response = await fetch(isPacked ? link("packed").href : (link("packed").dataset.plain ?? ""));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const [body, watched] = response.body?.tee() ?? [];
  const bytes = new Response(isPacked ? body?.pipeThrough(new DecompressionStream("gzip")) : body).arrayBuffer();
  const watch = async () => {
    for (const reader = watched?.getReader(); reader && !(await reader.read()).done; ) heard();
  };
  return (await Promise.all([bytes, watch()]))[0];
}

/**
 * A page that needs more code and the catalogue asks for them now, so that the link isn't idle while the app starts.
 * @returns {Promise<void>}
 */
async function begin() {
  const group = /^#\/browse/.test(location.hash) ? "lists" : /^#\/record\/(?!costume)/.test(location.hash) && "records";
  if (!group) return;
  /** @type {{ catalogue: { hash: string }[][], pages: { name: string, modules: { hash: string }[][] }[] }} */
  const { catalogue, pages } = JSON.parse(link("manifest").textContent ?? "");
  const code = pages.filter(({ name }) => name === group).flatMap(({ modules }) => modules.flat());
  /** @type {Record<string, Promise<Response>>} */
  const begun = {};
  Object.assign(globalThis, { begun });
  for (const { hash } of [...code, ...catalogue.flat().slice(0, PIECES_AHEAD)]) {
    const [path, caches] = [`chunks/${hash}.bin`, globalThis.caches];
    if (await caches?.match(path)) continue;
    begun[hash] = fetch(path, { cache: caches ? "no-store" : "default" });
    // The app reports a failure, when it takes the reply.
    begun[hash].catch(() => null);
  }
}

/**
 * Tells the service worker which version is in use, so that it can drop the others.
 * @returns {void}
 */
function announce() {
  navigator.serviceWorker?.controller?.postMessage(document.documentElement.dataset.version);
}

/**
 * Without a network, a link to another site would end in the browser's error page.
 * @param {MouseEvent} event
 * @returns {void}
 */
function holdOutwardLink(event) {
  const target = event.target instanceof Element && event.target.closest("a");
  if (navigator.onLine || !target || !target.protocol.startsWith("http") || target.origin === location.origin) return;
  event.preventDefault();
  const isEnglish = document.documentElement.lang === "en";
  const notice = Object.assign(document.createElement("p"), { className: "notice" });
  notice.setAttribute("role", "alert");
  notice.textContent = isEnglish ? "That page is on another site, and needs a network." : "这个网页不在导览里，需要联网才能打开。";
  document.body.append(notice);
  setTimeout(() => notice.remove(), 4000);
}

/** @returns {Promise<void>} */
async function start() {
  let timer = 0;
  // If the bytes come after all, the app still starts.
  const heard = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => failToStart(new Error("the download has stalled")), SILENCE_MILLISECONDS);
  };
  heard();
  const [app, bytes] = await Promise.all([import(link("script").href), wasm(heard)]).finally(() => clearTimeout(timer));
  // Some private windows refuse their cache, and the app does without it.
  await begin().catch(() => null);
  await app.default({ module_or_path: bytes });
  announce();
  navigator.serviceWorker?.addEventListener("controllerchange", announce);
  addEventListener("click", holdOutwardLink);
}

// `early.js` takes an old browser to the plain pages.
if ("failToStart" in globalThis) start().catch(failToStart);

export {};
