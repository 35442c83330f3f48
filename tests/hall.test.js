// What a visitor finds beside scanning and asking.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { build, docent, folder } from "./support/docent.js";
import { ask, storeOffline, visit } from "./support/visit.js";

const HOSTILE = "</script><img src=x onerror=alert(1)>";
const exhibition = folder({
  "exhibition.toml": `costume = false\naddress = "https://example.org/"\ntitle = "${HOSTILE}"`,
  "projects.csv": `id,名称,项目编号,类别,申报地区,简介,图片,图片说明,图片署名,音频,音频说明,音频署名
1,蜡染,Ⅷ-25,传统技艺,贵州省丹寨县,画蜡的工具是铜刀。,a.png,圆形纹样,甲摄,a.mp3,讲解,乙录
2,蜡染,Ⅷ-25,传统技艺,四川省珙县,,,,,,,
3,苏绣,Ⅶ-18,传统美术,江苏省苏州市,,,,,,,`,
  "inheritors.csv": `id,姓名,project_id,籍贯,展位,简介,简介（英文）
1,林秀芳,1,贵州丹寨,东厅七号,她八岁学艺。,She began at eight.
2,王阿勇,1,贵州丹寨,,,
3,${HOSTILE},3,,${HOSTILE},${HOSTILE},`,
  "media/a.png": readFileSync("kb/starter/media/batik.png"),
  "media/a.mp3": readFileSync("tests/fixtures/office/tagged.mp3"),
});
const site = build(exhibition);
const browser = await launch();
after(() => browser.close());

const names = (page, within = "") => page.locator(`${within} .records strong`).allTextContents();

test("records are browsed by category, by region and by a curator's own column", async (t) => {
  const { page } = await visit(t, browser, site, { at: "#/browse" });
  await page.selectOption("select[name=category]", "传统技艺");
  assert.deepEqual(await names(page), ["蜡染", "蜡染", "林秀芳", "王阿勇"]);
  await page.selectOption("select[name=region]", "贵州");
  assert.deepEqual(await names(page), ["蜡染", "林秀芳", "王阿勇"]);
  await page.fill("input[type=search]", "東廳");
  await page.waitForFunction(() => document.querySelectorAll(".records li").length === 1);
  await page.click(".records a");
  assert.match(await page.textContent(".facts"), /展位东厅七号/);
  assert.deepEqual(await names(page, ".record"), ["蜡染", "王阿勇"]);
});

test("the first records of a long catalogue are listed while the rest is on its way", async (t) => {
  const rows = Array.from({ length: 900 }, (_, number) => `${number},技艺${number}号`);
  const long = build(folder({ "exhibition.toml": "costume = false", "projects.csv": ["id,名称", ...rows].join("\n") }));
  const [last] = JSON.parse(readFileSync(join(long, "docent.json"))).catalogue.at(-1);
  const { host, page } = await visit(t, browser, long, { plainHttp: true });
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  await page.route(`**/${last.hash}.bin`, (route) => arrived.then(() => route.continue()));
  await page.goto(`${host.address}#/browse`);
  assert.equal(await page.textContent(".records strong"), "技艺0号");
  await page.fill("input[type=search]", "技艺899号");
  await page.waitForSelector(".records", { state: "detached" });
  arrive();
  await page.waitForSelector(".chips");
  assert.deepEqual(await names(page), ["技艺899号"]);
});

test("a page that opens on the catalogue fetches it once, and again only if that failed", async (t) => {
  const [[{ hash }]] = JSON.parse(readFileSync(join(site, "docent.json"))).catalogue;
  const { host, page } = await visit(t, browser, site, { at: "#/browse" });
  const fetched = () => host.requests.filter((path) => path.includes(hash)).length;
  await page.waitForSelector(".chips");
  await page.reload();
  await page.waitForSelector(".chips");
  assert.equal(fetched(), 1);

  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  host.refuses = (path) => path.includes(hash);
  await page.reload();
  await page.waitForSelector("[data-action=retry]");
  host.refuses = () => false;
  await page.click("[data-action=retry]");
  await page.waitForSelector(".chips");
  assert.equal(fetched(), 3);
});

test("a picture is there offline, and sound loads only when it is played", async (t) => {
  const { host, page } = await visit(t, browser, site);
  await storeOffline(page);
  await page.goto(`${host.address}#/record/project:1`);
  await page.waitForSelector("audio");
  assert.deepEqual(await names(page, ".record"), ["林秀芳", "王阿勇", "蜡染"]);
  assert.ok(!host.requests.some((path) => path.endsWith(".mp3")));
  await Promise.all([page.waitForResponse(/media\/.*mp3/), page.$eval("audio", (audio) => void audio.play().catch(() => null))]);
  host.stop();
  await page.reload();
  await page.waitForFunction(() => document.querySelector("img[alt=圆形纹样]")?.naturalWidth === 900);
});

test("saved records last, and a list of format 1 opens", async (t) => {
  const { host, page } = await visit(t, browser, site, { at: "#/record/inheritor:1" });
  await page.evaluate((key) => localStorage.setItem(key, '["project:3","project:404"]'), `docent-saved-1 ${host.address}`);
  await page.click("[data-action=save]");
  await page.goto(`${host.address}#/saved`);
  await page.reload();
  await page.waitForSelector(".records");
  assert.deepEqual(await names(page), ["林秀芳", "苏绣"]);
});

test("a text is read aloud by a voice on the device, and by no other", async (t) => {
  const before = () => {
    speechSynthesis.getVoices = () => [{ lang: "zh-CN", localService: false }, { lang: "en-GB", localService: true }];
    speechSynthesis.speak = ({ text, lang }) => (window.spoken = [text, lang]);
    Object.defineProperty(SpeechSynthesisUtterance.prototype, "voice", { set() {} });
  };
  const { page } = await visit(t, browser, site, { at: "#/record/inheritor:1", before });
  await page.waitForSelector("[data-action=save]");
  assert.equal(await page.locator("[data-action=read-aloud]").count(), 0);
  await page.click("[data-action=language]");
  await page.click("[data-action=read-aloud]");
  assert.deepEqual(await page.evaluate(() => window.spoken), ["She began at eight.", "en-GB"]);
});

test("a kiosk forgets its visitor after a pause", async (t) => {
  const { host, context, page } = await visit(t, browser, site);
  await context.clock.install();
  await page.goto(`${host.address}?kiosk#/record/inheritor:1`);
  await page.click("[data-action=save]");
  await ask(page, "她是哪里人？");
  await page.click("[data-action=language]");
  assert.ok(await page.isHidden("[data-action=share]"));
  await context.clock.fastForward(110_000);
  await page.waitForSelector(".kiosk-notice");
  assert.equal(await page.evaluate(() => localStorage.length), 3);
  await Promise.all([page.waitForEvent("load"), context.clock.fastForward(11_000)]);
  await page.waitForSelector(".hero:has-text('拍摄卡片')");
  assert.deepEqual([page.url(), await page.evaluate(() => localStorage.length)], [`${host.address}?kiosk`, 0]);
});

test("a record's plain page has its text and JSON-LD, and leads into the guide", async (t) => {
  const { host, page } = await visit(t, browser, site, { at: "#/record/inheritor:1" });
  await page.click("[data-action=share]");
  await page.waitForURL(/inheritor-1\.html/);
  const data = JSON.parse(await page.textContent("script[type='application/ld+json']"));
  assert.deepEqual([data["@type"], data.name, data.knowsAbout["@id"]], ["Person", "林秀芳", "https://example.org/records/project-1.html"]);
  assert.match(await page.textContent("main"), /她八岁学艺/);
  await page.click(".button");
  await page.waitForSelector("[data-record='inheritor:1']");
  assert.equal(page.url(), `${host.address}#/record/inheritor:1`);
  assert.match(readFileSync(join(site, "records/sitemap.txt"), "utf8"), /^https:\/\/example.org\/records\/project-1.html$/m);
});

test("a cell's markup stays text in plain pages and labels, and nothing is asked of another host", async (t) => {
  const { host, context, page } = await visit(t, browser, site);
  const asked = [];
  context.on("request", (request) => asked.push(request.url()));
  const labels = join(folder(), "labels.html");
  docent("labels", exhibition, "--out", labels);
  for (const address of ["#/record/inheritor:3", "records/inheritor-3.html", "records/index.html"].map((path) => host.address + path).concat(`file://${labels}`)) {
    await page.goto(address);
    await page.getByText(HOSTILE).filter({ visible: true }).last().waitFor();
    assert.equal(await page.locator("img[src=x]").count(), 0, address);
  }
  assert.deepEqual(asked.filter((url) => !url.startsWith(host.address) && !url.startsWith("file:")), []);
  assert.ok(asked.length > 3);
});
