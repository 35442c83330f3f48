// Many cards into a table, on the command line and on the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { build, docent, fixture, folder, sample, texts } from "./support/docent.js";
import { scan, storeOffline, visit } from "./support/visit.js";

const site = build();
const browser = await launch();
after(() => browser.close());

const files = {
  "1 顾.JPG": readFileSync(sample(1)),
  "2 broken.jpg": "not a picture",
  "3 plaque.png": readFileSync(fixture("plaque.png")),
  "more/=4.heic": readFileSync(fixture("small-card.heic")),
};
const photos = folder({ ...files, "notes.txt": "", ".hidden/5.jpg": "" });

/** The people that `docent build` would publish from a sheet. */
function published(sheet) {
  const { status, stderr, json } = docent("export", "records", folder({ "inheritors.csv": sheet }), "--format", "jsonl");
  assert.equal(status, 0, stderr);
  return json().filter(({ record }) => record.startsWith("inheritor:"));
}

test("a folder becomes a sheet with no site, and every photo has its row or its message", () => {
  const { status, stdout, stderr } = docent("scan", "--format", "csv", photos);
  assert.equal(status, 1);
  assert.match(stderr, /notes\.txt: passed over[^]*broken\.jpg: this file is not[^]*plaque\.png: no inheritor[^]*1 of 4 files/);
  const [header, ...rows] = stdout.trimEnd().split("\n");
  assert.ok(header.startsWith("\ufefffile,name,gender,") && header.endsWith(",description,match,doubtful"));
  assert.deepEqual(rows.map((row) => row.split(",").slice(0, 2)), [[join(photos, "1 顾.JPG"), "顾文霞"], [join(photos, "more/=4.heic"), "林秀芳"]]);
  assert.deepEqual(published(stdout).map(({ name }) => name), ["顾文霞", "林秀芳"]);
  assert.match(docent("scan", folder({ "notes.txt": "" })).stderr, /holds no JPEG/);
});

test("a HEIC photo opens on the page, and only that fetches its decoder", async (t) => {
  const { host, page } = await visit(t, browser, site);
  const [{ hash }] = JSON.parse(readFileSync(join(site, "docent.json"))).workers.heic.wasm;
  const isFetched = () => host.requests.includes(`chunks/${hash}.bin`);
  const plain = await scan(page, fixture("small-card.png"));
  assert.ok(!isFetched());
  assert.deepEqual([await scan(page, fixture("small-card.heic")), isFetched()], [plain, true]);
});

test("the page reads many photos offline, and saves what was corrected as a sheet that builds", async (t) => {
  const { host, page } = await visit(t, browser, site);
  await storeOffline(page);
  host.stop();
  await page.click("a[href='#/table']");
  await page.setInputFiles("input[name=photos]", Object.keys(files).map((name) => join(photos, name)));
  await page.waitForSelector("[data-row='=4.heic']");
  assert.equal(await page.locator("[data-row] .trouble").count(), 2);
  await page.fill("[data-row='=4.heic'] [name=occupation]", "=1+1");

  // The table outlasts another page and another language.
  await page.click(".brand");
  await page.click("[data-action=language]");
  await page.click("a[href='#/table']");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("text=Save the sheet")]);
  const sheet = readFileSync(await download.path(), "utf8");
  assert.ok(sheet.startsWith("\ufeff") && sheet.includes(",'=1+1,"), sheet);
  const [first, second] = published(sheet);
  const read = texts(docent("scan", "--json", sample(1)).json()[0]);
  assert.deepEqual([first.name, first.project_name, first.biography], [read.name, read.project_name, read.description]);
  assert.deepEqual([second.name, second.occupation], ["林秀芳", "=1+1"]);
});

test("a doubtful cell shows its piece of the photo until it is confirmed", async (t) => {
  const drawn = await browser.newPage();
  await drawn.setContent(`<div style="width:520px;overflow:hidden"><img width=900 src="data:image/jpeg;base64,${files["1 顾.JPG"].toString("base64")}"></div>`);
  const buffer = await drawn.locator("div").screenshot();
  await drawn.close();
  const { page } = await visit(t, browser, site, { at: "#/table" });
  await page.setInputFiles("input[name=photos]", { name: "cut.png", mimeType: "image/png", buffer });
  await page.waitForSelector(".doubtful .piece");
  const doubts = await page.locator(".doubtful").count();
  await page.locator("[data-action=confirm]").first().click();
  await page.waitForFunction((count) => document.querySelectorAll(".doubtful").length === count, doubts - 1);
});
