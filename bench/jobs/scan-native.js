// `docent scan` beside RapidOCR.

import { compare, note, sum, turns } from "../support/figures.js";
import { PYTHON, SIZES, cards, national, peer, range } from "../support/inputs.js";
import { CORES, characters, docent, timed } from "../support/native.js";

export default async function () {
  const [{ site }, all] = [await national(), cards(SIZES.nativeCards)];
  const count = Math.min(SIZES.batches, all.length);
  const batches = range(count).map((batch) => all.filter((_, number) => number % count === batch));
  note(`${all.length} cards in ${count} batches that both take in turns, ${CORES}, with a start-up for each batch`);
  const runs = await turns(
    batches,
    (batch) => docent("scan", "--site", site, "--json", ...batch),
    (batch) => timed([PYTHON, peer("rapid.py"), ...batch]),
  );
  note(`characters read: Docent ${characters(runs[0])}, RapidOCR ${characters(runs[1])}`);
  const [ours, theirs] = runs.map((side) => side.map((run) => run.seconds));
  return compare({ Docent: ours, RapidOCR: theirs }, { unit: "s a batch", target: 0.35, by: sum });
}
