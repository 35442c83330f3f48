// Draws evaluation cards, and writes what each one says to truth.jsonl.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "../../tests/support/chromium.js";
import { chooseCondition, openCamera } from "./camera.js";
import { loadCatalogue, makeCard } from "./content.js";
import { makeDice } from "../../tests/support/dice.js";

function refuse(message) {
  console.error(message);
  process.exit(2);
}

const [folder, set, out, count, seed = "1", only] = process.argv.slice(2);
if (!["development", "held-out", "walls"].includes(set) || !/^[1-9]\d*$/.test(count)) {
  refuse("Usage: node bench/cards/draw.js CATALOGUE development|held-out|walls OUT COUNT [SEED] [LAYOUT]");
}
const { layouts } = await import(`./${set}.js`);
if (only && !Object.hasOwn(layouts, only)) refuse(`No layout ${only}. There are: ${Object.keys(layouts).join(", ")}`);
const names = only ? [only] : Object.keys(layouts);
const catalogue = loadCatalogue(folder);
mkdirSync(out, { recursive: true });

const browser = await launch();
try {
  const shoot = await openCamera(browser);
  const truth = [];
  for (let index = 0; index < Number(count); index++) {
    // Separate dice, so that editing a layout changes neither the people nor the conditions.
    const diceFor = (part) => makeDice(`${set}/${seed}/${index}/${part}`);
    const file = `card_${String(index).padStart(3, "0")}.jpg`;
    const layout = names[index % names.length];
    const { card, shown, inheritorId } = makeCard(catalogue, diceFor("content"));
    const html = layouts[layout](card, diceFor("layout"), shown);
    const condition = chooseCondition(diceFor("condition"));
    const { jpeg, tooSmall } = await shoot(html, Object.values(shown), condition, diceFor("camera"));
    if (tooSmall) console.warn(`${file}: the text of ${layout} is too small for the size of the card`);
    writeFileSync(join(out, file), jpeg);
    truth.push(`${JSON.stringify({ file, layout, condition, inheritor_id: shown.name ? inheritorId : null, fields: shown })}\n`);
  }
  writeFileSync(join(out, "truth.jsonl"), truth.join(""));
} finally {
  await browser.close();
}
