// A poor signal, a rebuilt site, and one that has moved.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { build, fixture, folder } from "./support/docent.js";
import { ask, storeOffline, tenTimes, visit } from "./support/visit.js";

const version = (name) =>
  build(folder({ "exhibition.toml": "costume = false", "inheritors.csv": `id,name,籍贯,url\n1,${name},贵州丹寨,https://example.org/1\n` }));
const [site, rebuilt] = ["旧名字", "新名字"].map(version);
const manifest = JSON.parse(readFileSync(join(site, "docent.json")));
const browser = await launch();
after(() => browser.close());

const RECORD = "#/record/inheritor:1";
const isOf = (asset) => (path) => asset.some(({ hash }) => path.includes(hash));
const go = (page, hash) => page.evaluate((own) => void (location.hash = own), hash);
const hasWorker = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const update = (page) =>
  page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing && !["activated", "redundant"].includes(installing.state)) {
      await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    }
    return installing?.state;
  });

test("a question whose download goes silent says so, and is answered when it is tried again", (t) =>
  tenTimes(t, "at once", async (t, round) => {
    const { host, page } = await visit(t, browser, site, { at: RECORD });
    await hasWorker(page);
    // The page fetches the first, and its worker the second.
    host.stalls = isOf(round % 2 ? manifest.workers.words.wasm : manifest.models.classifiers.planner);
    await page.fill("input[name=question]", "她是哪里人？");
    await page.keyboard.press("Enter");
    assert.match(await page.textContent(".turns [role=alert]"), /下载停住了/);
    host.stalls = () => false;
    await page.click(".turns [data-action=retry]");
    assert.match(await page.textContent("[data-answer]"), /丹寨/);
  }));

test("silence is told in a scan, in storing, and in the download of the app and of a worker's script", { concurrency: true }, (t) =>
  Promise.all([
    t.test("scan", async (t) => {
      const { host, page } = await visit(t, browser, site);
      host.stalls = isOf(manifest.models.card);
      await page.setInputFiles("input[type=file]", fixture("small-card.png"));
      assert.match(await page.textContent("[data-scan=failed]"), /下载停住了/);
      host.stalls = () => false;
      host.requests.length = 0;
      await page.click("[data-action=retry]");
      assert.equal(await page.textContent("[data-field=name]"), "林秀芳");
      assert.deepEqual(host.requests.filter(isOf(manifest.models.detector)), []);
    }),
    t.test("storing", async (t) => {
      const { host, context, page } = await visit(t, browser, site);
      host.stalls = isOf(manifest.models.card);
      await page.click("[data-action=store-offline]");
      assert.match(await page.textContent(".storage [role=alert]"), /下载停住了/);
      host.stalls = () => false;
      await context.setOffline(true);
      await context.setOffline(false);
      await page.waitForSelector("html[data-offline=ready]");
    }),
    t.test("app", async (t) => {
      const { host, page } = await visit(t, browser, site, { plainHttp: true });
      host.stalls = (path) => /^app\/app-.*bin/.test(path);
      await page.reload({ waitUntil: "commit" });
      await page.waitForSelector("#reload");
      host.stalls = () => false;
      await page.click("#reload");
      await page.waitForSelector(".hero");
    }),
    t.test("script", async (t) => {
      const { host, page } = await visit(t, browser, site, { at: RECORD, plainHttp: true });
      host.stalls = (path) => path === manifest.workers.words.script;
      await page.fill("input[name=question]", "她是哪里人？");
      await page.keyboard.press("Enter");
      assert.match(await page.textContent(".turns [role=alert]"), /下载停住了/);
    }),
  ]));

test("a file goes on from where it went silent, if the host allows that", async (t) => {
  const { host, page } = await visit(t, browser, site, { plainHttp: true });
  const isRecords = isOf(manifest.records[0]);
  host.stalls = (path) => {
    if (!isRecords(path)) return false;
    const file = readFileSync(join(site, path));
    host.answers = (own, { range }) => own === path && range && [206, {}, file.subarray(parseInt(range.slice("bytes=".length)))];
    return true;
  };
  await go(page, RECORD);
  assert.equal(await page.textContent("[data-record] h1, .trouble"), "旧名字");
});

test("a download that hangs can be cancelled, and then holds nothing up", (t) =>
  tenTimes(t, "in turn", async (t) => {
    const { host, page } = await visit(t, browser, site);
    const hangs = async (asset, begin) => {
      host.stalls = isOf(asset);
      host.requests.length = 0;
      await begin();
      while (!host.requests.some(host.stalls)) await page.waitForTimeout(20);
      await page.click("[data-action=cancel]");
      await page.waitForSelector("[data-action=cancel]", { state: "detached" });
    };
    await hangs(manifest.catalogue[0], () => page.click("[data-action=store-offline]"));
    await page.waitForSelector("[data-action=store-offline]:has-text('保存到本机')");
    host.stalls = () => false;
    await go(page, RECORD);
    await page.fill("input[name=question]", "她是哪里人？");
    await hangs(manifest.models.classifiers.planner, () => page.keyboard.press("Enter"));
    assert.equal(await page.locator(".question").count(), 0);
    host.stalls = () => false;
    assert.match(await ask(page, "她是哪里人？"), /丹寨/);
  }));

test("after a rebuild, an open tab and a kiosk move to the new version when they are used", (t) =>
  tenTimes(t, "in turn", async (t, round) => {
    const { host, page } = await visit(t, browser, site, { at: round % 2 ? "?kiosk" : "", plainHttp: round % 3 === 0 });
    host.site = rebuilt;
    await go(page, RECORD);
    assert.equal(await page.textContent("[data-record] h1"), "新名字");
  }));

test("a kiosk that nobody uses moves by itself", (t) =>
  tenTimes(t, "in turn", async (t) => {
    const { host, context, page } = await visit(t, browser, site);
    await context.clock.install();
    await page.goto(`${host.address}?kiosk`);
    await page.waitForSelector(".hero");
    const before = await page.getAttribute("html", "data-version");
    host.site = rebuilt;
    await context.clock.fastForward(601_000);
    await page.waitForSelector(`html:not([data-version="${before}"]) .hero`);
  }));

test("a question and a photo outlast the move", async (t) => {
  const asking = await visit(t, browser, site, { at: "#/ask" });
  await asking.page.waitForSelector(".chat");
  asking.host.site = rebuilt;
  assert.match(await ask(asking.page, "新名字是哪里人？"), /丹寨/);

  const { host, page } = await visit(t, browser, site);
  host.site = rebuilt;
  await page.setInputFiles("input[type=file]", fixture("small-card.png"));
  assert.equal(await page.textContent("[data-field=name]"), "林秀芳");
});

test("a slow return visit gets the stored page, and then the new one", (t) =>
  tenTimes(t, "at once", async (t) => {
    const { host, page } = await visit(t, browser, site);
    await hasWorker(page);
    await page.goto("about:blank");
    Object.assign(host, { site: rebuilt, delay: (path) => (["index.html", "sw.js"].includes(path) ? 3000 : 0) });
    await page.goto(host.address + RECORD, { waitUntil: "commit" });
    assert.equal(await page.textContent("[data-record] h1"), "新名字");
  }));

test("a stored version keeps working offline in its tab while another takes the update, and goes after it", (t) =>
  tenTimes(t, "in turn", async (t) => {
    const { host, context, page } = await visit(t, browser, site);
    await storeOffline(page);
    host.site = rebuilt;
    const other = await context.newPage();
    await other.goto(host.address);
    await other.waitForSelector("html[data-offline=ready]");
    host.refuses = () => true;
    await go(page, RECORD);
    assert.equal(await page.textContent("[data-record] h1"), "旧名字");
    await page.close();
    const old = `chunks/${manifest.records[0][0].hash}.bin`;
    while (await other.evaluate(async (path) => Boolean(await caches.match(path)), old)) {
      await other.reload();
      await other.waitForSelector("html[data-offline=ready]");
    }
  }));

test("a site that has moved or gone is no longer served from storage, and a host's bad day changes nothing", async (t) => {
  for (const status of [301, 404, 503]) {
    const { host, page } = await visit(t, browser, site);
    await hasWorker(page);
    host.answers = (path) => (path === "moved" ? [200, {}, "<h1>moved</h1>"] : [status, { Location: "moved" }, "<h1>gone</h1>"]);
    await page.reload();
    assert.equal(await page.textContent("h1"), { 301: "moved", 404: "gone", 503: "非遗导览" }[status]);
    const afterFailures = async (days) => {
      await page.evaluate(async ([base, own]) => (await caches.open(`docent-chunks-1 ${base}`)).put("failures", Response.json(own)), [host.address, days]);
      await page.reload();
      return page.textContent("h1");
    };
    if (status === 503) assert.equal(await afterFailures([1]), "非遗导览");
    if (status !== 301) assert.equal(await afterFailures({ 404: [1], 503: [1, 2, 3, 4] }[status]), "gone");
    assert.deepEqual(await page.evaluate(async () => [Boolean(await caches.match("./")), (await navigator.serviceWorker.getRegistrations()).length]), [false, 0]);
  }
});

test("an app file that a host has spoilt is never stored", async (t) => {
  const { host, page } = await visit(t, browser, site);
  await hasWorker(page);
  Object.assign(host, { site: rebuilt, answers: (path) => path === "NOTICE.txt" && [200, {}, "<h1>Log in to the Wi-Fi</h1>"] });
  assert.equal(await update(page), "redundant");
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  host.answers = (path) => path.startsWith("app/start") && [200, {}, "// cut short"];
  assert.equal(await update(page), "redundant");
  host.answers = () => false;
  assert.equal(await update(page), "activated");
});

test("offline, no link of the stored guide ends in the browser's error page", async (t) => {
  const { host, context, page } = await visit(t, browser, site);
  await storeOffline(page);
  host.stop();
  await context.setOffline(true);
  await go(page, RECORD);
  await page.click("a[target=_blank]");
  assert.match(await page.textContent(".notice"), /需要联网/);
  assert.equal(context.pages().length, 1);
  await page.click("[data-action=share]");
  await page.waitForURL(/#\/plain\//);
  assert.equal(await page.textContent("[data-record] h1"), "旧名字");
  await page.click("footer > a");
  await page.waitForURL(/NOTICE/);
  assert.match(await page.textContent("body"), /PaddleOCR[^]*\nburn 0[^]*\nleptos 0\.8\.\d+: MIT\n +\S[^]*Apache License/);
  await page.goto(`${host.address}records/index.html`);
  await page.waitForSelector("input[type=search]");
});
