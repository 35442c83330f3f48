// A training step of the reader on CUDA, beside PyTorch.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { LeftOut, compare, note, spread, turns } from "../support/figures.js";
import { DATA, PYTHON, SIZES, peer, range } from "../support/inputs.js";
import { timed } from "../support/native.js";

const report = async (...command) => JSON.parse((await timed(command, { pinned: false })).lines.at(-1));

export default async function () {
  const binary = process.env.DOCENT_TRAIN_CUDA;
  if (!binary || !existsSync(binary)) throw new LeftOut("DOCENT_TRAIN_CUDA names no trainer with the cuda feature");
  if (spawnSync("nvidia-smi").status !== 0) throw new LeftOut("nvidia-smi finds no GPU");
  // Docent has the first turn, and so gives the shapes.
  let shape;
  const [ours, theirs] = await turns(
    range(SIZES.rounds),
    async () => (shape = await report(resolve(binary), "pace", "--backend", "cuda", "--data", DATA)),
    () => report(PYTHON, peer("train.py"), JSON.stringify(shape)),
  );
  note(`${shape.layers} × ${shape.width} encoder, batch ${shape.batch} × ${shape.tokens}, AdamW in f32, on ${theirs[0].device}`);
  const column = (runs, key) => runs.map((run) => run[key]);
  spread("our card model", column(ours, "card_ms"), "ms a step");
  return compare({ "our reader": column(ours, "reader_ms"), PyTorch: column(theirs, "reader_ms") }, { unit: "ms a step", target: 2 });
}
