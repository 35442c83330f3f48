// `docent scan` through wgpu, beside its CPU path.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { LeftOut, compare, note, turns } from "../support/figures.js";
import { SIZES, cards, national, range } from "../support/inputs.js";
import { CORES, characters, docent, timed } from "../support/native.js";

export default async function () {
  const binary = process.env.DOCENT_GPU;
  if (!binary || !existsSync(binary)) throw new LeftOut("DOCENT_GPU names no binary with the wgpu feature");
  const [{ site }, all] = [await national(), cards(SIZES.nativeCards)];
  // In one batch, since each start-up compiles the shaders again.
  const words = ["--site", site, "--json", ...all];
  note(`${all.length} cards, ${SIZES.rounds} rounds in turns, both ${CORES}, start-up included`);
  const runs = await turns(
    range(SIZES.rounds),
    () => timed([resolve(binary), "scan", "--backend", "wgpu", ...words]),
    () => docent("scan", ...words),
  );
  note(`characters read: wgpu ${characters([runs[0][0]])}, CPU ${characters([runs[1][0]])}`);
  const [wgpu, CPU] = runs.map((side) => side.map((run) => run.seconds));
  return compare({ wgpu, CPU }, { unit: "s", target: 0.2 });
}
