// Starts the engine in a worker. The first message brings its code, and each later one is a request.

/** @typedef {{ handle(request: string, bytes: Uint8Array): Promise<void> | void }} Engine */
/** @typedef {{ message: string }} Cause */
/** @typedef {EventTarget & { lost: Promise<Cause>, popErrorScope(): Promise<Cause | null> }} Device */

/** @type {Promise<Engine> | undefined} */
let engine;

/**
 * @param {[script: string, wasm: Uint8Array, manifest: string, base: string]} message
 * @returns {Promise<Engine>}
 */
async function start([script, wasm, manifest, base]) {
  const bundle = await import(script);
  postMessage([JSON.stringify("Started"), new Uint8Array()]);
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

/**
 * The GPU's library only logs a shader that fails, and gives back an old buffer as its result. So every error of the
 * device ends the worker's use, and the page goes on with the CPU.
 * @param {Device} device
 * @returns {Device}
 */
function watch(device) {
  device.addEventListener("uncapturederror", (event) => fail(Reflect.get(event, "error")?.message));
  device.lost.then((cause) => fail(`the GPU was lost: ${cause.message}`));
  const pop = device.popErrorScope.bind(device);
  device.popErrorScope = async () => {
    const error = await pop();
    if (error) fail(error.message);
    return error;
  };
  return device;
}

const adapters = Reflect.get(globalThis, "GPUAdapter")?.prototype;
if (adapters) {
  const { requestDevice } = adapters;
  adapters.requestDevice = async function (/** @type {unknown} */ descriptor) {
    return watch(await requestDevice.call(this, descriptor));
  };
}

addEventListener("message", ({ data }) => {
  if (engine) {
    engine.then((started) => started.handle(data[0], data[1])).catch(fail);
  } else {
    engine = start(data);
    engine.catch(fail);
  }
});
