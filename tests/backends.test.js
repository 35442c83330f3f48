import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launch } from "./support/chromium.js";
import { build, docent, fixture, folder, texts } from "./support/docent.js";
import { scan, visit } from "./support/visit.js";

// The card is small because a software adapter takes seconds for each line.
const card = fixture("small-card.png");
const site = build();
const expected = texts(docent("scan", "--site", site, "--json", card).json()[0]);
const manifest = JSON.parse(readFileSync(join(site, "docent.json")));

/** A copy of the site with one file changed. */
function changed(file, change) {
  const copy = folder();
  cpSync(site, copy, { recursive: true });
  writeFileSync(join(copy, file), change(readFileSync(join(site, file), "utf8")));
  return copy;
}

async function scanWith(t, flags, options, own = site) {
  const browser = await launch(flags);
  const { host, page } = await visit(t, browser, own, options);
  t.after(() => browser.close());
  assert.deepEqual(await scan(page, card, 900_000), expected);
  return { backend: await page.getAttribute("html", "data-backend"), host, page };
}

test("the command line reads the small card", () => {
  assert.deepEqual(expected, { name: "林秀芳", gender: "女" });
});

test("WebGPU gives the CPU's result", async (t) => {
  assert.equal((await scanWith(t, ["--enable-unsafe-webgpu"], { at: "?backend=webgpu" })).backend, "webgpu");
});

test("with no GPU it falls back by itself", async (t) => {
  assert.equal((await scanWith(t, ["--disable-gpu"])).backend, "cpu");
});

test("a software adapter is not even tried", async (t) => {
  const { backend, host, page } = await scanWith(t, ["--enable-unsafe-webgpu"]);
  await page.waitForLoadState("networkidle");
  assert.deepEqual([backend, host.requests.filter((path) => path.includes(manifest.workers.webgpu.wasm[0].hash))], ["cpu", []]);
});

test("a shader that fails hands the scan to the CPU", async (t) => {
  // Late enough for the device to have worked.
  const breaking = `let shaders = 0;
    const create = GPUDevice.prototype.createShaderModule;
    GPUDevice.prototype.createShaderModule = function (source) {
      if (++shaders !== 20) return create.call(this, source);
      fetch("shader-broken");
      return create.call(this, { code: "not a shader" });
    };`;
  const broken = changed(manifest.workers.script, (script) => breaking + script);
  const { backend, host } = await scanWith(t, ["--enable-unsafe-webgpu"], { at: "?backend=webgpu" }, broken);
  assert.deepEqual([backend, host.requests.some((path) => path.endsWith("shader-broken"))], ["cpu", true]);
});

/** The page is promised hardware, whatever its workers then find. */
function promiseAdapter() {
  Object.defineProperty(navigator, "gpu", { value: { requestAdapter: async () => ({ info: {} }) } });
}

const verdict = (page) => page.waitForFunction(() => localStorage.getItem("docent-backend-1")).then((handle) => handle.jsonValue());

test("a GPU that fails its trial is not used", async (t) => {
  const { backend, page } = await scanWith(t, ["--disable-gpu"], { before: promiseAdapter });
  assert.deepEqual([backend, await verdict(page)], ["cpu", "cpu"]);
  assert.deepEqual(await scan(page, card), expected);
});

test("a GPU is used, on later visits too, only if it wins its trial", async (t) => {
  // The CPU's worker stands in for it, and the page's clock is told how long the first worker takes.
  const { cpu, webgpu } = manifest.workers;
  const twin = changed("index.html", (html) => html.replace(JSON.stringify(webgpu), JSON.stringify(cpu)));
  for (const [first, second, winner] of [[1000, 1, "webgpu"], [1, 1000, "cpu"]]) {
    const before = `(${promiseAdapter})(); let [workers, now] = [0, 0];
      window.Worker = new Proxy(Worker, { construct: (Real, options) => [new Real(...options), workers++][0] });
      window.addEventListener("change", () => (Date.now = () => (now += workers > 1 ? ${second} : ${first})), true);`;
    const { page } = await scanWith(t, ["--disable-gpu"], { before }, twin);
    assert.equal(await verdict(page), winner);
    await page.reload();
    await page.waitForSelector("main");
    assert.deepEqual([await scan(page, card), await page.getAttribute("html", "data-backend")], [expected, winner]);
  }
});

test("a CPU that gets a known answer wrong gives no scan", async (t) => {
  const known = JSON.stringify({ card: manifest.models.known.card.map((number) => number + 1) }).slice(1, -1);
  const wrong = changed("index.html", (html) => html.replace(/(?<="known":\{)"card":\[.*?\]/, known));
  const browser = await launch();
  const { page } = await visit(t, browser, wrong);
  t.after(() => browser.close());
  assert.deepEqual(await scan(page, card), {});
  assert.match(await page.textContent(".trouble"), /known answer/);
});
