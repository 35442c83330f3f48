// Building ten times the national catalogue, beside building it once.

import assert from "node:assert/strict";
import { compare, note } from "../support/figures.js";
import { HERITAGE, SIZES, build, national } from "../support/inputs.js";
import { CORES } from "../support/native.js";
import { tenfold } from "../support/tenfold.js";

const records = ({ manifest: { exhibition } }) => exhibition.inheritors + exhibition.projects;

export default async function () {
  const [before, large, after] = [await national(), await tenfold(), await build(HERITAGE)];
  assert.equal(records(large), SIZES.copies * records(before), "the build dropped records");
  note(`${records(large)} records once, between two builds of ${records(before)}, ${CORES}`);
  const series = (key) => ({ tenfold: [large[key]], national: [before[key], after[key]] });
  const ratio = compare(series("seconds"), { unit: "s", target: 11 });
  console.log("build_tenfold_memory");
  if (large.peak) compare(series("peak"), { unit: "MB resident at most", target: 11 });
  else note("left out: there is no /proc");
  return ratio;
}
