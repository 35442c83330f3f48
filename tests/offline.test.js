import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { launch } from "./support/chromium.js";
import { build, docent, fixture, folder, sample, texts } from "./support/docent.js";
import { ask, scan, storeOffline, visit } from "./support/visit.js";

const site = build();
const browser = await launch();
after(() => browser.close());

const isChunk = (path) => path.startsWith("chunks/");

test("a stored site scans and answers as the command line does, with no network", async (t) => {
  const { host, context, page } = await visit(t, browser, site);
  await storeOffline(page);
  host.stop();
  await context.setOffline(true);
  await page.reload();
  await page.waitForSelector("html[data-offline=ready]");

  const left = [];
  const note = (request) => !request.url().startsWith("blob:") && left.push(request.url());
  context.on("requestfailed", note);
  context.on("response", (response) => response.fromServiceWorker() || note(response));

  const [expected] = docent("scan", "--site", site, "--json", sample(1)).json();
  assert.equal(expected.match.record, "inheritor:2627");
  assert.deepEqual(await scan(page, sample(1)), texts(expected));
  assert.equal(await page.getAttribute("[data-record]", "data-record"), expected.match.record);
  assert.equal(await page.locator("svg .mark circle").count(), Object.keys(expected.fields).length);

  const question = "顾文霞得到过谁的指点？";
  const [answer] = docent("ask", "--site", site, "--json", "--about", expected.match.record, question).json();
  assert.match(answer.answer, /金静芬/);
  assert.equal(await ask(page, question), answer.answer);
  assert.equal(await page.getAttribute("[data-citation]", "data-citation"), answer.citations[0].record);
  assert.deepEqual(left, []);

  // The watch would have seen a request of the worker's.
  const canary = `${host.address}canary`;
  await Promise.all([context.waitForEvent("requestfailed"), page.workers()[0].evaluate((url) => fetch(url).catch(() => null), canary)]);
  assert.ok(left.includes(canary));
});

test("after one scan the demo scans and answers by keywords offline, without being asked to", async (t) => {
  const { host, page } = await visit(t, browser, site);
  await scan(page, fixture("small-card.png"));
  const { models, search, workers, media } = JSON.parse(readFileSync(join(site, "docent.json")));
  const files = JSON.parse(gunzipSync(readFileSync(join(site, `chunks/${media[0].hash}.bin`))));
  const reading = [files, models.reader, models.question, models.embedder, search.vectors, workers.webgpu.wasm, workers.heic.wasm].flat(2).reduce((sum, { bytes }) => sum + bytes, 0);
  await page.click(".brand");
  await page.waitForSelector(`[data-action=store-offline]:has-text("${(Math.ceil(reading / 1e5) / 10).toFixed(1)} MB")`);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => null));
  host.stop();
  await page.reload();
  await page.click("[data-sample='2.jpg']");
  assert.equal(await page.textContent("[data-field=name]"), "张美芳");
  assert.match(await ask(page, "顾文霞得到过谁的指点？"), /金静芬/);
});

test("a download that breaks off is never called ready, and resumes by chunk", async (t) => {
  const { host, page } = await visit(t, browser, site);
  const served = new Set();
  host.refuses = (path) => isChunk(path) && (served.size >= 12 || !served.add(path));
  await page.click("[data-action=store-offline]");
  await page.waitForSelector(".storage [role=alert]");
  assert.equal(await page.getAttribute("html", "data-offline"), null);

  host.refuses = () => false;
  host.requests.length = 0;
  await storeOffline(page);
  // Up to five were still on their way when the sixth failed.
  assert.ok(host.requests.filter((path) => served.has(path)).length <= 5);
});

test("a chunk that the browser evicted is noticed", async (t) => {
  const { page } = await visit(t, browser, site);
  await storeOffline(page);
  await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys()).find((name) => name.startsWith("docent-chunks")));
    await cache.delete((await cache.keys()).findLast(({ url }) => url.endsWith(".bin")));
  });
  await page.reload();
  await page.waitForSelector("[data-action=store-offline]:text-matches('· [0-2]\\\\.\\\\d MB')");
  assert.equal(await page.getAttribute("html", "data-offline"), null);
});

test("an update that breaks off leaves the old version whole, and a whole one replaces it", async (t) => {
  const exhibition = folder({ "inheritors.csv": "id,name\n1,旧名字\n" });
  const changing = build(exhibition);
  const { host, page } = await visit(t, browser, changing);
  await storeOffline(page);
  writeFileSync(join(exhibition, "inheritors.csv"), "id,name\n1,新名字\n");
  build(exhibition, changing);

  const update = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing && !["activated", "redundant"].includes(installing.state)) {
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
      }
    });
  const nameOffline = async () => {
    host.refuses = () => true;
    await page.goto("about:blank");
    await page.goto(`${host.address}#/record/inheritor:1`);
    return page.textContent(".record h1");
  };
  host.refuses = isChunk;
  await update();
  assert.equal(await nameOffline(), "旧名字");
  host.refuses = () => false;
  host.requests.length = 0;
  await update();
  const fetched = host.requests.filter((path) => /^(app|chunks)\//.test(path)).map((path) => statSync(join(changing, path)).size);
  assert.ok(fetched.length > 0 && fetched.reduce((sum, bytes) => sum + bytes) < 5000, `${fetched}`);
  assert.equal(await nameOffline(), "新名字");
});

test("as in WeChat, with no cache, service worker, WebGPU or WebCrypto, it scans and answers, and says what is missing", async (t) => {
  const { page } = await visit(t, browser, site, { plainHttp: true });
  const present = await page.evaluate(() => [window.caches, navigator.serviceWorker, navigator.gpu, crypto.subtle].filter(Boolean).length);
  assert.equal(present, 0);
  assert.ok(await page.isDisabled("[data-action=store-offline]"));
  assert.match(await page.textContent(".storage p"), /不能离线保存/);
  assert.equal((await scan(page, sample(1))).name, "顾文霞");
  assert.match(await ask(page, "她得到过谁的指点？"), /金静芬/);
});

test("a full store is told, and never called ready", async (t) => {
  const before = () => (Cache.prototype.put = () => Promise.reject(new DOMException("full", "QuotaExceededError")));
  const { page } = await visit(t, browser, site, { before });
  await page.click("[data-action=store-offline]");
  await page.waitForSelector(".storage:has-text('存储空间不足')");
  assert.equal(await page.getAttribute("html", "data-offline"), null);
});
