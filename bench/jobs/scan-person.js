// Photo to the linked person in the real page, beside onnxruntime-web's whole scan of the same cards.

import { compare, sum } from "../support/figures.js";
import { scans, times } from "../support/scanning.js";

export default async function () {
  const [ours, theirs] = await scans(1);
  const isLinked = (_, number) => ours[number].untilPerson !== undefined;
  const untilPerson = ours.filter(isLinked).map((result) => result.untilPerson);
  return compare({ Docent: untilPerson, "onnxruntime-web": times(theirs.filter(isLinked)) }, { unit: "ms a card", target: 0.2, by: sum });
}
