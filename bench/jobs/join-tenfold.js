// Joining people to 50,000 projects of one name, beside 5,000. Comparing each with each would take a hundred times as long.

import assert from "node:assert/strict";
import { folder } from "../../tests/support/docent.js";
import { compare, note, turns } from "../support/figures.js";
import { range } from "../support/inputs.js";
import { CORES, docent } from "../support/native.js";

const [PROJECTS, ROUNDS] = [5000, 5];

function exhibition(count) {
  const rows = (header, row) => [header, ...range(count).map(row)].join("\n");
  const path = folder({
    "exhibition.toml": "costume = false",
    "projects.csv": rows("名称,申报地区", (number) => `剪纸,河北省第${number}县`),
    "inheritors.csv": rows("姓名,项目名称,申报地区", (number) => `某${number},剪纸,河北省第${number}${number % 2 ? "县" : "区"}`),
  });
  return async () => {
    const { seconds, lines } = await docent("export", "records", path, "--format", "jsonl");
    assert.equal(new Set(lines.map((line) => JSON.parse(line).project_id).filter(Boolean)).size, count, "not all were joined");
    return seconds;
  };
}

export default async function () {
  const [large, small] = await turns(range(ROUNDS), exhibition(10 * PROJECTS), exhibition(PROJECTS));
  note(`as many people as projects, read, joined and exported, ${CORES}`);
  return compare({ "50,000": large, "5,000": small }, { unit: "s", target: 15 });
}
