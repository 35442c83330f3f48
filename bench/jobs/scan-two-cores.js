// Photo to fields in the real page, beside onnxruntime-web on two threads, for which its host must send two headers.

import { compare, sum } from "../support/figures.js";
import { scans, times } from "../support/scanning.js";

export default async function () {
  const [ours, theirs] = (await scans(2)).map(times);
  return compare({ Docent: ours, "onnxruntime-web": theirs }, { unit: "ms a card", by: sum });
}
