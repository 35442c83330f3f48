import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { build, docent, fixture, folder, sample } from "./support/docent.js";
import { ask, scan, visit } from "./support/visit.js";

const site = build();
const browser = await launch();
after(() => browser.close());

test("a bad file gets its own message, and the next scan works", async (t) => {
  const { page } = await visit(t, browser, site, { locale: "en-GB" });
  const photo = readFileSync(sample(1));
  const huge = Buffer.from(photo);
  huge.writeUInt32BE(0x4e204e20, huge.indexOf(Buffer.from([0xff, 0xc0])) + 5);
  const files = [
    [photo.subarray(0, photo.length / 2), /cut short/],
    [Buffer.from("name,gender"), /not a picture/],
    [huge, /20000 × 20000 pixels, over the limit of 120 megapixels/],
    [Buffer.from("\0\0\0\x18ftypheic\0\0\0\0"), /HEIC.*JPEG/],
  ];
  for (const [buffer, message] of files) {
    assert.deepEqual(await scan(page, { name: "photo.jpg", mimeType: "image/jpeg", buffer }), {});
    assert.match(await page.textContent("[role=alert]"), message);
  }
  assert.equal((await scan(page, fixture("small-card.png"))).name, "林秀芳");
  assert.match(await page.textContent(".verdict"), /No record/);
});

test("a plaque shows its text and the project that it names, and no field", async (t) => {
  const { page } = await visit(t, browser, site);
  assert.deepEqual(await scan(page, fixture("plaque.png")), {});
  assert.match(await page.textContent(".text"), /请勿触摸/);
  await page.click(".records a");
  assert.equal(await page.textContent(".record h1"), "湘绣");
});

test("a scan that lost the network can be tried again", async (t) => {
  const { host, page } = await visit(t, browser, site);
  const [lost] = JSON.parse(readFileSync(join(site, "docent.json"))).models.card;
  host.refuses = (path) => path.includes(lost.hash);
  assert.deepEqual(await scan(page, fixture("small-card.png")), {});
  host.refuses = () => false;
  await page.click("[data-action=retry]");
  assert.equal(await page.textContent("[data-field=name]"), "林秀芳");
});

test("one button asks for the camera and the other for the album", async (t) => {
  const { page } = await visit(t, browser, site);
  for (const [action, capture] of [["camera", "environment"], ["album", null]]) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click(`[data-action=${action}]`)]);
    assert.equal(await chooser.element().getAttribute("capture"), capture);
  }
});

test("browsing, searching and asking need no model, and the language is remembered", async (t) => {
  const { host, page } = await visit(t, browser, site, { at: "#/browse" });
  await page.fill("input[type=search]", "顧文霞");
  await page.click(".records li:first-child a:has-text('顾文霞')");
  assert.equal(await ask(page, "她哪年出生？"), "顾文霞生于1931年3月。");
  await page.click("[data-action=language]");
  await page.reload();
  assert.deepEqual([await page.textContent(".record h1"), await page.getAttribute("html", "lang")], ["Gu Wenxia", "en"]);

  const models = Object.values(JSON.parse(readFileSync(join(site, "docent.json"))).models).flat();
  assert.deepEqual(models.filter(({ hash }) => host.requests.some((path) => path.includes(hash))), []);
});

test("every suggested question has an answer", async (t) => {
  for (const locale of ["zh-CN", "en-GB"]) {
    const { page } = await visit(t, browser, site, { at: "#/ask", locale });
    for (let turn = 0; turn < 4; turn++) {
      await page.click(".chip");
      assert.equal(await page.locator(".answer").nth(turn).getAttribute("class"), "answer");
    }
  }
});

test("the Enter that confirms an IME candidate sends nothing", async (t) => {
  const { context, page } = await visit(t, browser, site, { at: "#/ask" });
  await page.fill("input[name=question]", "苏绣");
  const input = await context.newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "shi", selectionStart: 3, selectionEnd: 3 });
  await page.keyboard.press("Enter");
  assert.equal(await page.locator(".question").count(), 0);
});

test("a curator's text stays text", async (t) => {
  const markup = "</script><img src=x>{{version}}";
  const exhibition = folder({
    "exhibition.toml": `title = "${markup}"\napprove.column."inheritors/${markup}" = true`,
    "inheritors.jsonl": JSON.stringify({ id: "甲/1 #2", name: markup, biography: markup, url: "javascript:void 0", [markup]: "x" }),
  });
  const { page } = await visit(t, browser, build(exhibition), { at: "#/browse" });
  await page.click(".records a");
  for (const selector of [".brand span + span", ".record h1", ".prose p", ".facts dt"]) {
    assert.equal(await page.textContent(selector), markup);
  }
  assert.equal(await page.locator("img, a[href^=javascript]").count(), 0);
});

test("the site can be installed", async (t) => {
  const { context, page } = await visit(t, browser, site);
  const { installabilityErrors } = await (await context.newCDPSession(page)).send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
});

test("a citation opens its passage with the quote marked, and the rounds are shown", async (t) => {
  const { page } = await visit(t, browser, site, { at: "#/ask" });
  await ask(page, "顾文霞得到过谁的指点？");
  await page.click("[data-citation] summary");
  assert.match(await page.textContent("blockquote mark"), /^20世纪50年代.*金静芬/);
  assert.match(await page.textContent("blockquote"), /^顾文霞是苏州人/);
  await page.click(".trace summary");
  assert.equal(await page.innerText(".trace li a"), "顾文霞");
});

test("a report saves as the command line prints it", async (t) => {
  const { page } = await visit(t, browser, site, { at: "#/record/project:13978" });
  await page.click("[data-action=report]");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("a[download]")]);
  const saved = readFileSync(await download.path(), "utf8");
  assert.match(saved, /^# 苏绣\n\n## 背景\n/);
  assert.equal(saved, docent("report", "--site", site, "project:13978").stdout);
});
