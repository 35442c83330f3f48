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

/** @returns {Promise<void>} */
async function start() {
  const [app, bytes] = await Promise.all([import(link("script").href), wasm()]);
  await app.default({ module_or_path: bytes });
}

start().catch((/** @type {unknown} */ error) => {
  console.error(error);
  document
    .getElementById("splash-note")
    ?.replaceChildren("打不开，请检查网络后刷新，或换用较新的浏览器。Could not open. Check the network and reload, or use a newer browser.");
});
