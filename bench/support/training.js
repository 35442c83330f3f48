// A training step of the reader, beside the same network in PyTorch.

import { compare, note, spread, turns } from "./figures.js";
import { DATA, PYTHON, SIZES, peer, range } from "./inputs.js";
import { timed } from "./native.js";

/** `words` are further options of `docent-train pace`. */
export async function trainingStep(binary, backend, target, ...words) {
  const report = async (...command) => JSON.parse((await timed(command, { pinned: backend === "cpu" })).lines.at(-1));
  // Docent has the first turn, and so gives the shapes.
  let shape;
  const [ours, theirs] = await turns(
    range(SIZES.rounds),
    async () => (shape = await report(binary, "pace", "--backend", backend, "--data", DATA, ...words)),
    () => report(PYTHON, peer("train.py"), JSON.stringify(shape), backend),
  );
  note(`${shape.layers} × ${shape.width} encoder, batch ${shape.batch} × ${shape.tokens}, AdamW, PyTorch in f32 on ${theirs[0].device}`);
  const column = (runs, key) => runs.map((run) => run[key]);
  spread("our card model", column(ours, "card_ms"), "ms a step");
  return compare({ "our reader": column(ours, "reader_ms"), PyTorch: column(theirs, "reader_ms") }, { unit: "ms a step", target });
}
