// The visitor's place: Back, several tabs, a kiosk's history, and a page that stays still.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { build, folder } from "./support/docent.js";
import { ask, tenTimes, visit } from "./support/visit.js";

const story = Array.from({ length: 40 }, (_, year) => `${1960 + year}年，她在村里染布。`).join("\n");
const site = build(
  folder({
    "projects.csv": ["id,名称,申报地区", ...Array.from({ length: 200 }, (_, id) => `${id + 2},技艺${id}号,贵州省丹寨县`)].join("\n"),
    "inheritors.csv": `id,姓名,籍贯,申报地区,简介\n1,林秀芳,浙江诸暨,甘肃省酒泉市,"${story}\n代表作是《百鸟图》。\n${story}"\n2,王阿勇,,甘肃省酒泉市,"他和林秀芳是同乡。"\n`,
  }),
);
const { models } = JSON.parse(readFileSync(join(site, "docent.json")));
const reading = [...models.reader, ...models.question, ...models.embedder];
const browser = await launch();
after(() => browser.close());

const scrolled = (page) => page.evaluate(() => Math.round(scrollY));
const settlesAt = (page, y) => page.waitForFunction((own) => Math.abs(scrollY - own) <= 1, y, { timeout: 20_000 });
const isInSight = (page, selector) =>
  page.waitForFunction((own) => {
    const box = document.querySelector(own)?.getBoundingClientRect();
    return box && box.top >= 0 && box.bottom <= innerHeight;
  }, selector);

test("Back finds a list with its search, its rows and its scroll position, also after a reload", (t) =>
  tenTimes(t, "in turn", async (t, round) => {
    const { page } = await visit(t, browser, site, { at: "#/browse" });
    await page.fill("input[type=search]", "技艺");
    await page.waitForSelector(".chip:has-text('全部200')");
    await page.click(".more");
    const link = page.locator(".records a").nth(70 + 4 * round);
    await link.scrollIntoViewIfNeeded();
    await link.evaluate((own) => own.scrollIntoView({ block: "center" }));
    const y = await scrolled(page);
    await link.click();
    await page.waitForSelector("[data-record]");
    assert.equal(await scrolled(page), 0);
    if (round % 2) await page.reload();
    await page.goBack();
    await settlesAt(page, y);
    assert.deepEqual([await page.inputValue("input[type=search]"), await page.locator(".records li").count(), y > 3000], ["技艺", 120, true]);
  }));

test("Back finds the graph as it was opened, and what was unfolded", (t) =>
  tenTimes(t, "in turn", async (t) => {
    const { page } = await visit(t, browser, site, { at: "#/record/costume:深衣" });
    await page.click(".explorer summary");
    await page.locator(".explorer li .expand").nth(3).click();
    await page.click(".zoom .button");
    const graph = () => page.$eval(".canvas", (canvas) => [canvas.querySelector("[data-view]").getAttribute("transform"), canvas.textContent]);
    const link = page.locator(".explorer li a").last();
    await link.evaluate((own) => own.scrollIntoView({ block: "center" }));
    const [before, y] = [await graph(), await scrolled(page)];
    await link.click();
    await page.waitForSelector(".entity:not([data-record='costume:深衣'])");
    await page.goBack();
    await page.waitForSelector(".explorer details[open]");
    await settlesAt(page, y);
    assert.deepEqual(await graph(), before);
  }));

test("tabs that save and ask at once lose nothing, and clearing in one clears all", (t) =>
  tenTimes(t, "in turn", async (t) => {
    const { host, context, page } = await visit(t, browser, site, { at: "#/record/inheritor:1" });
    // Keywords answer these, and the reader would be most of the test's time.
    host.refuses = (path) => reading.some(({ hash }) => path.includes(hash));
    const other = await context.newPage();
    await other.goto(`${host.address}#/record/inheritor:2`);
    const tabs = [page, other];
    await Promise.all(tabs.map((tab) => tab.click("[data-action=save]")));
    await Promise.all(tabs.map((tab) => ask(tab, "申报地区是哪里？")));
    await page.goto(`${host.address}#/saved`);
    await page.waitForFunction(() => document.querySelectorAll(".records li").length === 2);
    await page.goto(`${host.address}#/record/inheritor:2`);
    await page.waitForSelector("[data-answer]");
    await other.goto(`${host.address}#/record/inheritor:1`);
    await other.waitForSelector("[data-record='inheritor:1'] [data-answer]");
    await page.click("[data-action=forget]");
    await other.waitForSelector("[data-answer]", { state: "detached" });
    await ask(other, "她的籍贯是哪里？");
    await other.reload();
    await other.waitForSelector("[data-answer]");
    assert.deepEqual(await other.locator(".question").allTextContents(), ["她的籍贯是哪里？"]);
  }));

test("a thumb down counts only on its own record", async (t) => {
  const { host, page } = await visit(t, browser, site, { at: "#/record/inheritor:1" });
  const first = await ask(page, "林秀芳的籍贯是哪里？");
  await page.click("[data-thumb=down]");
  assert.notEqual(await page.locator("[data-answer]").nth(1).textContent(), first);
  await page.goto(`${host.address}#/record/inheritor:2`);
  await page.waitForSelector("[data-record='inheritor:2']");
  assert.equal(await ask(page, "林秀芳的籍贯是哪里？"), first);
});

test("a kiosk's Back and Forward show nothing of the last visitor", (t) =>
  tenTimes(t, "in turn", async (t) => {
    const { host, context, page } = await visit(t, browser, site);
    await context.clock.install();
    await page.goto(`${host.address}?kiosk#/browse`);
    await page.fill("input[type=search]", "林秀芳");
    await page.click(".records li:only-child a");
    await page.click("nav a[href='#/ask']");
    await page.fill("input[name=question]", "写了一半的问题");
    await Promise.all([page.waitForEvent("load"), context.clock.fastForward(121_000)]);
    for (const step of [-1, -1, 1]) {
      await page.waitForSelector(".hero");
      await page.evaluate((own) => history.go(own), step);
      await page.waitForTimeout(200);
      await page.waitForSelector(".hero");
      assert.equal(page.url(), `${host.address}?kiosk`);
    }
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage])), /林秀芳|一半/);
  }));

test("an answer that arrives doesn't move the page, wherever the visitor has scrolled", (t) =>
  tenTimes(t, "in turn", async (t, round) => {
    const { host, page } = await visit(t, browser, site, { at: "#/record/inheritor:1" });
    await page.fill("input[name=question]", "她的籍贯是哪里？");
    let arrive;
    const arrival = new Promise((resolve) => (arrive = resolve));
    host.waits = () => arrival;
    await page.keyboard.press("Enter");
    await isInSight(page, ".question");
    await page.evaluate((up) => new Promise((resolve) => requestAnimationFrame(() => resolve(scrollBy(0, -up)))), 150 * round);
    const y = await scrolled(page);
    arrive();
    await page.waitForSelector("[data-citation]");
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    assert.equal(await scrolled(page), y);
  }));

test("a source's link scrolls to its sentence", async (t) => {
  const { page } = await visit(t, browser, site, { at: "#/ask" });
  await ask(page, "林秀芳的代表作是什么？");
  await page.waitForSelector("[data-downloading]", { state: "detached" });
  await page.click("[data-citation] summary");
  await page.click("[data-citation] blockquote a");
  await isInSight(page, ".prose mark");
  assert.deepEqual([await page.textContent(".prose mark"), (await scrolled(page)) > 500], ["代表作是《百鸟图》。", true]);
});

test("a typed number opens its label, lists those that share it, or says that there is none", async (t) => {
  const { page } = await visit(t, browser, site);
  const type = async (text) => {
    await page.fill("#number", text);
    await page.keyboard.press("Enter");
  };
  await type("999");
  await page.waitForSelector(".numbered:has-text('没有编号为 999 的展签')");
  await type("2");
  await page.waitForSelector(".numbered li:nth-child(2)");
  await type("编号：１");
  assert.equal(await page.textContent("[data-record] h1"), "林秀芳");
  await page.goBack();
  await page.waitForSelector(".hero");
  await type("No. 150");
  assert.equal(await page.textContent("[data-record] h1"), "技艺148号");
});

test("the region menu goes by what a record's page says, and a search tells what a filter hides", async (t) => {
  const { page } = await visit(t, browser, site, { at: "#/browse" });
  await page.selectOption("select[name=region]", "浙江");
  assert.match(await page.textContent(".records"), /^林林秀芳浙江诸暨$/);
  await page.selectOption("select[name=region]", "甘肃");
  assert.deepEqual(await page.locator(".records strong").allTextContents(), ["王阿勇"]);
  await page.fill("input[type=search]", "lin xiu fang");
  await page.click("[data-action=unfilter]");
  await page.click(".records a");
  assert.match(await page.textContent(".facts"), /地区浙江诸暨/);
});
