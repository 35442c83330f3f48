// What the demo answers, right or not, so that any change shows. `make golden` writes the present answers.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { build, docent } from "./support/docent.js";

const GOLDEN = "tests/golden/answers.jsonl";

const lines = () => readFileSync(GOLDEN, "utf8").trim().split("\n").map((line) => JSON.parse(line));

test("the demo gives its golden answers", () => {
  const run = docent("ask", "--site", build(), "--batch", GOLDEN);
  assert.equal(run.status, 0, run.stderr);
  const replies = run.json();
  const present = lines().map(({ question, about, history }, number) => {
    const { answer, abstained, citations, closest } = replies[number];
    const records = [...new Set([...citations, ...closest].map(({ record }) => record))];
    return JSON.stringify({ question, about, history, answer, abstained, records });
  });
  if (process.env.DOCENT_UPDATE_GOLDEN) {
    writeFileSync(GOLDEN, `${present.join("\n")}\n`);
  }
  assert.deepEqual(present.map((line) => JSON.parse(line)), lines());
});
