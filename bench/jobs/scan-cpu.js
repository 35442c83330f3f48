// Photo to fields in the real page, beside PaddleOCR's usual pipeline on onnxruntime-web.

import { dirname } from "node:path";
import { blank, inChromium, scan } from "../support/browser.js";
import { compare, note, sum, turns } from "../support/figures.js";
import { PYTHON, SIZES, cards, inRepository, national, peer } from "../support/inputs.js";
import { timed } from "../support/native.js";

/** Runs in the page, which shows fields only. The worker's last reply has all the lines. */
function keepLastReply() {
  window.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", ({ data }) => data[0].startsWith('{"Done":{"Ok":{"Scanned"') && (window.reply = data[0]));
    }
  };
}

async function docent(open, site) {
  const { page } = await open({ "": site }, "?backend=cpu", { before: keepLastReply });
  return async (card) => ({
    milliseconds: await scan(page, card),
    texts: await page.evaluate(() => JSON.parse(window.reply).Done.Ok.Scanned.lines.map((line) => line.text)),
  });
}

async function paddle(open) {
  const { files, dictionary } = JSON.parse((await timed([PYTHON, peer("models.py")])).lines[0]);
  const page = await blank(open, { "models/": dirname(files[0]) });
  const addresses = files.map((file) => `/models${file.slice(dirname(file).length)}`);
  await page.evaluate(async (own) => (window.read = await (await import("/peers/paddle.js")).load(...own)), [addresses, dictionary]);
  return async (card) => {
    await page.setInputFiles("input", card);
    return page.evaluate(async () => {
      const started = performance.now();
      const texts = await window.read(document.querySelector("input").files[0]);
      return { milliseconds: performance.now() - started, texts };
    });
  };
}

export default async function () {
  const [{ site }, chosen] = [await national(), cards(SIZES.browserCards)];
  const results = await inChromium(async (open, browser) => {
    note(`${chosen.length} cards in Chromium ${browser.version()}, one thread, in turns card by card, after one to warm up`);
    const sides = [await docent(open, site), await paddle(open)];
    await turns([inRepository("kb/demo/samples/1.jpg")], ...sides);
    return turns(chosen, ...sides);
  });
  const [ours, theirs] = results.map((side) => side.map((result) => result.milliseconds));
  const read = results.map((side) => [...side.flatMap((result) => result.texts).join("")].length);
  note(`characters read: Docent ${read[0]}, onnxruntime-web ${read[1]}`);
  return compare({ Docent: ours, "onnxruntime-web": theirs }, { unit: "ms a card", target: 0.7, by: sum });
}
