// Building again after a one-cell edit, with 200 photos of 12 MP and 500 fixed answers. Its ratio is to 3 seconds.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "../../tests/support/chromium.js";
import { folder } from "../../tests/support/docent.js";
import { compare, note } from "../support/figures.js";
import { HERITAGE, build, cards, jsonLines, range, rows, spaced } from "../support/inputs.js";
import { CORES, docent } from "../support/native.js";

const [PHOTOS, ANSWERS, EDITS, LIMIT_SECONDS] = [200, 500, 5, 3];
const QUESTIONS = ["是跟谁学的手艺", "的作品卖多少钱", "得过什么奖", "现在还收徒弟吗", "为什么坚持做这一行"];

/** Cards enlarged to 4,000 × 3,000 pixels under a camera's grain, each moved a little so that no two are alike. */
async function photos() {
  const browser = await launch();
  const page = await browser.newPage();
  const draw = async ([card, shift]) => {
    const canvas = new OffscreenCanvas(4000, 3000);
    const context = canvas.getContext("2d");
    context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(atob(card), (c) => c.charCodeAt(0))])), -shift, 0, 4000 + shift, 3000);
    const grain = new OffscreenCanvas(500, 500);
    grain.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(1e6).map((_, at) => (at % 4 < 3 ? Math.random() * 255 : 20)), 500), 0, 0);
    context.fillStyle = context.createPattern(grain, "repeat");
    context.fillRect(0, 0, 4000, 3000);
    return new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 })).arrayBuffer()).toBase64();
  };
  const [sources, made] = [cards(PHOTOS), []];
  for (const number of range(PHOTOS)) made.push(Buffer.from(await page.evaluate(draw, [readFileSync(sources[number % sources.length], "base64"), number]), "base64"));
  await browser.close();
  return made;
}

export default async function () {
  const named = new Map(rows(join(HERITAGE, "inheritors.jsonl")).filter(({ biography }) => biography).map((person) => [person.name, person]));
  const people = spaced([...named.values()], PHOTOS);
  const pictures = await photos();
  const answers = range(ANSWERS).map((number) => `${people[number % 100].name}${QUESTIONS[Math.floor(number / 100)]},${number % 10 ? `第${number}条答复。` : "不回答"}`);
  const exhibition = folder({
    "inheritors.jsonl": jsonLines(people),
    "answers.csv": ["问题,答案", ...answers].join("\n"),
    ...Object.fromEntries(people.map(({ name }, number) => [`media/${name}.jpg`, pictures[number]])),
  });
  const { site, seconds, manifest } = await build(exhibition);
  assert.equal(manifest.photos.length, PHOTOS);
  note(`${(pictures.reduce((sum, { length }) => sum + length, 0) / 1e6).toFixed(0)} MB of photos; the first build took ${seconds.toFixed(1)} s, ${CORES}`);
  const rebuilds = [];
  for (const edit of range(EDITS)) {
    people[edit].biography += "近年仍在授徒。";
    writeFileSync(join(exhibition, "inheritors.jsonl"), jsonLines(people));
    rebuilds.push((await docent("build", exhibition, "--out", site)).seconds);
  }
  return compare({ rebuild: rebuilds, limit: [LIMIT_SECONDS] }, { unit: "s", target: 1 });
}
