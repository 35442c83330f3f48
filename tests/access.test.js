// Every page for every visitor: axe-core, a narrow screen and the keyboard.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { build, docent, fixture, folder, sample } from "./support/docent.js";
import { ask, scan, visit } from "./support/visit.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const site = build();
const browser = await launch();
after(() => browser.close());

/** With SHOTS naming a folder, it also keeps a picture of each page. */
async function faults(page, name) {
  await page.waitForFunction(() => !document.querySelector("main > .waiting, .page > .waiting, .scan .waiting"));
  await page.evaluate(AXE);
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  assert.ok(passes.length > 5);
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name.replace(/[#/:]/g, "_")}.png`), fullPage: true });
  const overflows = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  const found = violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html.slice(0, 120)}`);
  return overflows ? [...found, `${name}: wider than the screen`] : found;
}

for (const [colorScheme, locale] of [["light", "zh-CN"], ["dark", "en"]]) {
  test(`no page has a violation or overflows 320 px, ${colorScheme}`, async (t) => {
    const { host, page } = await visit(t, browser, site, { colorScheme, locale, width: 320 });
    const found = [];
    const check = async (name) => found.push(...(await faults(page, `${colorScheme} ${name}`)));
    const records = ["inheritor:2627", "object:108", "article:national-list", "costume:明朝", "costume:深衣", "none"].map((id) => `#/record/${id}`);
    for (const path of ["#/", "#/room/1", "#/tour", "#/tour/1", "#/picture/object:108?1", "#/table", "#/browse", "#/saved", "#/costume", ...records, "#/report/inheritor:2627", "records/index.html", "records/inheritor-2627.html", "records/object-108.html#en", "#/ask"]) {
      await page.goto(host.address + path);
      await page.waitForSelector("main h1:visible");
      await check(path);
    }
    for (const question of ["顾文霞得到过谁的指点？", "明朝御史的补子是什么？", "有停车场吗"]) await ask(page, question);
    await page.waitForSelector("[data-downloading]", { state: "detached" });
    for (const summary of await page.locator("summary").all()) await summary.click();
    await check("answers");

    await page.setInputFiles("input[type=file]", sample(1));
    await page.waitForSelector("[data-scan=working]");
    await check("working");
    await page.click("[data-correct=name]");
    await check("scan");
    for (const [name, file] of [["plaque", fixture("plaque.png")], ["failure", fixture("line.json")]]) {
      await scan(page, file);
      await check(name);
    }
    assert.deepEqual(found, []);
  });

  test(`nor have the starter's pages in pale colours, its picture and its labels, ${colorScheme}`, async (t) => {
    const settings = "address = 'https://example.org'\nicp = '京ICP备1号'\n[colours]\nprimary = '#66ccaa'\naccent = '#3399ff'";
    const files = ["inheritors.csv", "projects.csv", "media/batik.png"].map((name) => [name, readFileSync(`kb/starter/${name}`)]);
    const exhibition = folder({ ...Object.fromEntries(files), "exhibition.toml": settings });
    const [labels, [{ record, id }]] = [join(folder(), "labels.html"), docent("export", "records", exhibition, "--format", "jsonl").json()];
    docent("labels", exhibition, "--out", labels);
    const { host, page } = await visit(t, browser, build(exhibition), { colorScheme, locale, width: 320 });
    const found = [];
    const pages = { home: "#/", picture: `#/record/${record}`, plain: `records/project-${id}.html`, labels: `file://${labels}` };
    for (const [name, path] of Object.entries(pages)) {
      await page.goto(new URL(path, host.address).href);
      await page.waitForSelector(name === "picture" ? "main img" : "h1:visible");
      found.push(...(await faults(page, `${colorScheme} starter ${name}`)));
    }
    assert.deepEqual(found, []);
  });
}

test("the keyboard alone scans, corrects, browses, saves and asks", async (t) => {
  const { page } = await visit(t, browser, site, { width: 320 });
  const press = async (selector) => {
    await page.waitForSelector(selector);
    for (let tabs = 0; !(await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)); tabs++) {
      assert.ok(tabs < 200, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  const enter = async (selector, text) => {
    await press(selector);
    await page.keyboard.insertText(text);
    await page.keyboard.press("Enter");
  };
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press("[data-action=album]")]);
  await chooser.setFiles(fixture("small-card.png"));
  await press("[data-correct=occupation]");
  await page.waitForSelector("input[name=correction]:focus");
  await page.keyboard.insertText("农民");
  await page.keyboard.press("Enter");
  await page.waitForSelector("[data-correct=occupation]:focus");
  assert.equal(await page.textContent("[data-field=occupation]"), "农民");

  await press("nav a[href='#/']");
  await press("[data-action=tour]");
  await press("[data-action=zoom]");
  await press("[data-action=zoom-in]");
  await press("[data-action=close]");
  await press("[data-action=next-stop]");
  await page.waitForSelector("[data-stop='2']");

  await press("nav a[href='#/browse']");
  await enter("input[type=search]", "顾文霞");
  await press(".records a[href$='2627']");
  await press("[data-action=save]");
  await enter("input[name=question]", "她哪年出生？");
  assert.match(await page.textContent("[data-answer]"), /1931/);
  await press("[data-citation] summary");
  await page.waitForSelector("[data-citation] mark");
  assert.equal(await page.getAttribute("[data-action=save]", "aria-pressed"), "true");
});
