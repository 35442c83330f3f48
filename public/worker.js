// Starts the engine in a worker. The first message brings its code, and each later one is a request.

/** @typedef {{ handle(request: string, bytes: Uint8Array): Promise<void> }} Engine */

/** @type {Promise<Engine> | undefined} */
let engine;

/**
 * @param {[script: string, wasm: Uint8Array, manifest: string, base: string]} message
 * @returns {Promise<Engine>}
 */
async function start([script, wasm, manifest, base]) {
  const bundle = await import(script);
  await bundle.default({ module_or_path: wasm });
  return new bundle.Engine(manifest, base);
}

/**
 * Sends the page a `Reply::Done` with a `Failure::Engine`.
 * @param {unknown} error
 * @returns {void}
 */
function fail(error) {
  postMessage([JSON.stringify({ Done: { Err: { Engine: String(error) } } }), new Uint8Array()]);
}

addEventListener("message", ({ data }) => {
  if (engine) {
    engine.then((started) => started.handle(data[0], data[1])).catch(fail);
  } else {
    engine = start(data);
  }
});
