// Starts the app, whose files the page names by hash.

/**
 * @param {string} id
 * @returns {HTMLLinkElement}
 */
function link(id) {
  return /** @type {HTMLLinkElement} */ (document.getElementById(id));
}

/**
 * As bytes, because some hosts serve wasm with the wrong type.
 * @returns {Promise<ArrayBuffer>}
 */
async function wasm() {
  if (!globalThis.DecompressionStream) return (await fetch(link("packed").dataset.plain ?? "")).arrayBuffer();
  const { body } = await fetch(link("packed").href);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * A page that needs the catalogue asks for its first chunks now, so that the link isn't idle while the app starts.
 * @returns {Promise<void>}
 */
async function begin() {
  if (!/^#\/(browse|record)/.test(location.hash)) return;
  /** @type {Record<string, Promise<Response>>} */
  const begun = {};
  Object.assign(globalThis, { begun });
  for (const { hash } of JSON.parse(link("manifest").textContent ?? "").catalogue.flat().slice(0, 4)) {
    const [path, caches] = [`chunks/${hash}.bin`, globalThis.caches];
    if (await caches?.match(path)) continue;
    begun[hash] = fetch(path, { cache: caches ? "no-store" : "default" });
    // The app reports a failure, when it takes the reply.
    begun[hash].catch(() => null);
  }
}

/**
 * Starts a page that has a bundle of its own, in the place that the app has made for it.
 * @param {string} script
 * @param {Uint8Array} wasm
 * @param {boolean} english
 * @returns {Promise<void>}
 */
async function mountBundle(script, wasm, english) {
  // The bytes lie in the app's memory, which may move.
  const bytes = wasm.slice();
  const bundle = await import(script);
  await bundle.default({ module_or_path: bytes });
  const parent = document.getElementById("bundle");
  if (parent) bundle.mount(parent, english);
}

/** @returns {Promise<void>} */
async function start() {
  Object.assign(globalThis, { mountBundle });
  const [app, bytes] = await Promise.all([import(link("script").href), wasm()]);
  // Some private windows refuse their cache, and the app does without it.
  await begin().catch(() => null);
  await app.default({ module_or_path: bytes });
}

start().catch((/** @type {unknown} */ error) => {
  console.error(error);
  document
    .getElementById("splash-note")
    ?.replaceChildren("打不开，请检查网络后刷新，或换用较新的浏览器。Could not open. Check the network and reload, or use a newer browser.");
});
