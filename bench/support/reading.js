// The reader on one passage in Chromium, beside an encoder of its shape on onnxruntime-web.

import { join } from "node:path";
import { folder } from "../../tests/support/docent.js";
import { blank, inChromium } from "./browser.js";
import { compare, note, turns } from "./figures.js";
import { PYTHON, SIZES, inRepository, national, peer, range } from "./inputs.js";
import { timed } from "./native.js";

const TOKENS = range(128).map((number) => 5 + number);
/** Chromium optimises wasm only after it has run for a while. */
const WARM_UP = 5;

/** These three run in the page. */
async function loadReader([manifest, tokens]) {
  const { script, wasm } = manifest.workers.cpu;
  const unpacked = async ({ hash }) => {
    const { body } = await fetch(`/chunks/${hash}.bin`);
    return new Response(body.pipeThrough(new DecompressionStream("gzip"))).blob();
  };
  const bundle = await import(`/${script}`);
  await bundle.default({ module_or_path: await new Blob(await Promise.all(wasm.map(unpacked))).arrayBuffer() });
  const engine = new bundle.Engine(JSON.stringify(manifest), `${location.origin}/`);
  window.read = () => engine.read(Uint32Array.from(tokens));
}

async function loadEncoder(tokens) {
  const { session } = await import("/peers/runtime.js");
  const run = await session("/models/encoder.onnx");
  window.read = async () => (await run("int32", Int32Array.from(tokens), [1, tokens.length])).data[0];
}

async function time() {
  const started = performance.now();
  if (!Number.isFinite(await window.read())) throw new Error("the network gave no number");
  return performance.now() - started;
}

/** The peer's weights are of so many `bits`, 32 or 8. */
export async function readingPass(bits, target) {
  const [{ site, manifest }, models] = [await national(), folder()];
  const { lines } = await timed([PYTHON, peer("encoder.py"), inRepository("models/weights/reader.bin.gz"), join(models, "encoder.onnx"), String(bits)]);
  note(`${TOKENS.length} tokens, ${lines[0]}, the peer in ${bits} bits, one thread, in turns after ${WARM_UP} passes to warm up`);
  const [ours, theirs] = await inChromium(async (open) => {
    const pages = [await blank(open, { "": site }), await blank(open, { "models/": models })];
    await pages[0].evaluate(loadReader, [manifest, TOKENS]);
    await pages[1].evaluate(loadEncoder, TOKENS);
    const sides = pages.map((page) => () => page.evaluate(time));
    await turns(range(WARM_UP), ...sides);
    return turns(range(SIZES.reads), ...sides);
  });
  return compare({ Docent: ours, "onnxruntime-web": theirs }, { unit: "ms", target });
}
