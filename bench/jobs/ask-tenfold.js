// An answer on the tenfold site, beside one on the national site.

import { compare, note, turns } from "../support/figures.js";
import { SIZES, batchFile, national, questions, range, spaced } from "../support/inputs.js";
import { CORES, docent } from "../support/native.js";
import { tenfold } from "../support/tenfold.js";

export default async function () {
  const sites = [(await tenfold()).site, (await national()).site];
  const asked = spaced(questions("a").filter(({ evidence }) => evidence?.length), SIZES.questions);
  // The first question needs the reader and the indexes, so their loading counts as start-up.
  const [first, all] = [batchFile(asked.slice(0, 1)), batchFile(asked)];
  const side = (site) => async () => {
    const start = await docent("ask", "--site", site, "--batch", first);
    const { seconds, lines } = await docent("ask", "--site", site, "--batch", all);
    const answers = lines.map((line) => JSON.parse(line).answer);
    return { milliseconds: (1000 * (seconds - start.seconds)) / (asked.length - 1), start: start.seconds, answers };
  };
  note(`a batch of ${asked.length} questions less a batch of its first, ${SIZES.rounds} rounds in turns, ${CORES}`);
  const runs = await turns(range(SIZES.rounds), ...sites.map(side));
  const [[large], [small]] = runs;
  const same = large.answers.filter((answer, number) => answer === small.answers[number]).length;
  note(`${same} answers are the same on both; start-up takes ${large.start.toFixed(1)} s and ${small.start.toFixed(1)} s`);
  const [ours, theirs] = runs.map((own) => own.map((run) => run.milliseconds));
  return compare({ tenfold: ours, national: theirs }, { unit: "ms an answer", target: 1.5 });
}
