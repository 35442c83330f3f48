// onnxruntime-web at its defaults, on as many threads as the page's address says.

import { InferenceSession, Tensor, env } from "/ort/ort.wasm.min.mjs";

env.wasm.numThreads = Number(new URLSearchParams(location.search).get("threads"));
if (env.wasm.numThreads > 1 && !crossOriginIsolated) throw new Error("the page may not use threads");

/** Gives a function from a model's one input, as type, values and shape, to its first output. */
export async function session(address) {
  const own = await InferenceSession.create(address, { executionProviders: ["wasm"] });
  return async (...input) => (await own.run({ [own.inputNames[0]]: new Tensor(...input) }))[own.outputNames[0]];
}
