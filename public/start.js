// Starts the app, whose files the page names by hash.

/**
 * @param {string} id
 * @returns {string}
 */
function address(id) {
  return /** @type {HTMLLinkElement} */ (document.getElementById(id)).href;
}

/** @returns {Promise<void>} */
async function start() {
  const [app, response] = await Promise.all([import(address("script")), fetch(address("wasm"))]);
  // As bytes, because some hosts serve wasm with the wrong type.
  await app.default({ module_or_path: await response.arrayBuffer() });
}

start().catch((/** @type {unknown} */ error) => {
  console.error(error);
  document
    .getElementById("splash-note")
    ?.replaceChildren("打不开，请检查网络后刷新，或换用较新的浏览器。Could not open. Check the network and reload, or use a newer browser.");
});
