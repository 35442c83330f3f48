// Photos that are blurred, cut off or shared by two cards, and what the visitor can do about a doubt.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { build, docent, folder, sample, texts } from "./support/docent.js";
import { ask, scan, visit } from "./support/visit.js";

const site = build();
const browser = await launch();
after(() => browser.close());

/** A picture of some HTML, in which `{1}` is the first sample. */
async function photo(html) {
  const [page, path] = [await browser.newPage({ viewport: { width: 2000, height: 2000 } }), join(folder(), "photo.png")];
  const picture = (_, number) => `data:image/jpeg;base64,${readFileSync(sample(number)).toString("base64")}`;
  await page.setContent(html.replaceAll(/\{(\d)\}/g, picture));
  writeFileSync(path, await page.locator("body > *").screenshot());
  await page.close();
  return path;
}

const pair = (flow) => photo(`<div style="display:flex;flex-flow:${flow};width:fit-content;align-items:center"><img src="{1}" width=900><img src="{2}" width=900></div>`);
const blurred = await photo('<img src="{1}" width=900 style="filter:blur(3.2px)">');
const cut = await photo('<div style="width:520px;overflow:hidden"><img src="{1}" width=900></div>');
const [beside, under] = [await pair("row"), await pair("column")];

test("a bad photo gets advice, and a good one none", () => {
  const scans = docent("scan", "--site", site, "--json", blurred, cut, ...[1, 2, 3, 4, 5, 6].map(sample)).json();
  assert.deepEqual(scans.map(({ advice }) => advice?.join()), ["blurred", "cut_off", ...Array(6)]);
  assert.ok(Object.values(scans[1].fields).some(({ sure }) => !sure));
});

test("two cards in one photo keep their own fields and records", () => {
  const [first, second, ...both] = docent("scan", "--site", site, "--json", sample(1), sample(2), beside, under).json();
  const brief = (card) => [card.match.record, texts(card).name, card.fields.birth_date?.value];
  for (const scan of both) {
    assert.deepEqual([scan, ...scan.others].map(brief).sort(), [first, second].map(brief));
    assert.ok(scan.advice.includes("several_cards"));
  }
});

test("the page gives the advice, turns to the other card, and marks what is doubtful", async (t) => {
  const { page } = await visit(t, browser, site);
  const { name } = await scan(page, beside);
  await page.waitForSelector("[data-advice=several_cards]");
  await page.click("[data-action=other-card]");
  assert.deepEqual([name, await page.textContent("[data-field=name]")].sort(), ["张美芳", "顾文霞"]);

  await scan(page, cut);
  await page.waitForSelector("[data-advice=cut_off]");
  const { fields } = docent("scan", "--site", site, "--json", cut).json()[0];
  const marked = await page.$$eval(".doubtful [data-field]", (all) => all.map((one) => one.dataset.field).sort());
  assert.deepEqual(marked, Object.keys(fields).filter((key) => !fields[key].sure).sort());
});

test("a corrected field links the card anew, and the visitor chooses between namesakes", async (t) => {
  const twins = build(folder({ "inheritors.csv": "id,name,birth_date\n1,顾文霞,\n2,顾文霞,\n3,王阿勇,1931-03\n" }));
  const { page } = await visit(t, browser, twins);
  await scan(page, sample(1));
  await page.click("[data-candidate='inheritor:2']");
  await page.waitForSelector("[data-record='inheritor:2']");
  await page.click("[data-correct=name]");
  await page.fill("input[name=correction]", "王阿勇");
  await page.press("input[name=correction]", "Enter");
  await page.waitForSelector("[data-match='inheritor:3']");
  assert.equal(await page.textContent("[data-field=name]"), "王阿勇");
});

test("two quick corrections are both kept, and so is the person who was chosen", async (t) => {
  const twins = build(folder({ "inheritors.csv": "id,name\n1,顾文霞\n2,顾文霞\n" }));
  const { page } = await visit(t, browser, twins);
  await scan(page, sample(1));
  await page.click("[data-candidate='inheritor:2']");
  // The worker's replies are held back until both corrections have been made.
  await page.evaluate(() => {
    const [send, held] = [Worker.prototype.postMessage, []];
    Worker.prototype.postMessage = function (message) {
      held.push(() => send.call(this, message));
    };
    window.release = () => ((Worker.prototype.postMessage = send), held.forEach((post) => post()));
  });
  const typed = { occupation: "绣娘", description: "自幼学绣。\n后来授徒。" };
  for (const [field, text] of Object.entries(typed)) {
    await page.click(`[data-correct=${field}]`);
    await page.fill(`${field === "description" ? "textarea" : "input"}[name=correction]`, text);
    await page.click(".fields [type=submit]");
  }
  await page.evaluate(() => window.release());
  // A question is answered after the corrections' requests.
  await ask(page, "她叫什么名字？");
  for (const [field, text] of Object.entries(typed)) assert.equal(await page.textContent(`[data-field=${field}]`), text);
  assert.equal(await page.getAttribute("[data-match]", "data-match"), "inheritor:2");
});

test("the person is shown while the description is still being read, and stays", async (t) => {
  const { page } = await visit(t, browser, site);
  await page.evaluate(() => {
    const note = () => (window.early ??= document.querySelector("[data-scan=working] [data-match]")?.dataset.match);
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  await scan(page, sample(1));
  assert.deepEqual([await page.evaluate(() => window.early), await page.getAttribute("[data-record]", "data-record")], Array(2).fill("inheritor:2627"));
});

test("a scan can be cancelled, even while it waits for a download, and the next one works", async (t) => {
  const { context, page } = await visit(t, browser, site);
  await context.route("**/chunks/*", () => {});
  await page.setInputFiles("input[type=file]", sample(1));
  await page.click("[data-action=cancel-scan]");
  await page.waitForSelector(".hero");
  await context.unrouteAll({ behavior: "ignoreErrors" });
  assert.equal((await scan(page, sample(2))).name, "张美芳");
});
