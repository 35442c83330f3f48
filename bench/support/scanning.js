// Photo to fields in the real page, beside PaddleOCR's usual pipeline on onnxruntime-web.

import { dirname } from "node:path";
import { blank, inChromium, scan } from "./browser.js";
import { note, turns } from "./figures.js";
import { PYTHON, SIZES, cards, inRepository, national, peer } from "./inputs.js";
import { timed } from "./native.js";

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
    untilPerson: await page.evaluate(() => window.untilPerson),
    texts: await page.evaluate(() => JSON.parse(window.reply).Done.Ok.Scanned.lines.map((line) => line.text)),
  });
}

async function paddle(open, threads) {
  const { files, dictionary } = JSON.parse((await timed([PYTHON, peer("models.py")])).lines[0]);
  const page = await blank(open, { "models/": dirname(files[0]) }, threads);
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

async function measure(threads) {
  const [{ site }, chosen] = [await national(), cards(SIZES.browserCards)];
  const results = await inChromium(async (open, browser) => {
    note(`${chosen.length} cards in Chromium ${browser.version()}, in turns card by card, after one to warm up`);
    const sides = [await docent(open, site), await paddle(open, threads)];
    await turns([inRepository("kb/demo/samples/1.jpg")], ...sides);
    return turns(chosen, ...sides);
  });
  const read = results.map((side) => [...side.flatMap((result) => result.texts).join("")].length);
  note(`characters read: Docent ${read[0]} on one thread, onnxruntime-web ${read[1]} on ${threads}`);
  return results;
}

const measured = {};

/** Docent's and the peer's result for each card, with so many threads for the peer. Jobs share a measurement. */
export const scans = (threads) => (measured[threads] ??= measure(threads));

export const times = (side) => side.map((result) => result.milliseconds);
