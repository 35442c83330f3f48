// Photo to fields in the real page, beside onnxruntime-web, each on one thread.

import { compare, sum } from "../support/figures.js";
import { scans, times } from "../support/scanning.js";

export default async function () {
  const [ours, theirs] = (await scans(1)).map(times);
  return compare({ Docent: ours, "onnxruntime-web": theirs }, { unit: "ms a card", target: 0.35, by: sum });
}
