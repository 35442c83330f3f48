import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "./support/chromium.js";
import { build, docent, fixture, texts } from "./support/docent.js";
import { scan, visit } from "./support/visit.js";

// The card is small because a software adapter takes seconds for each line.
const card = fixture("small-card.png");
const site = build();
const expected = texts(docent("scan", "--site", site, "--json", card).json()[0]);

async function scanWith(t, flags, options) {
  const browser = await launch(flags);
  const { host, page } = await visit(t, browser, site, options);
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

test("a software adapter is passed over", async (t) => {
  assert.equal((await scanWith(t, ["--enable-unsafe-webgpu"])).backend, "cpu");
});

test("a GPU that fails in the worker hands the scan to the CPU", async (t) => {
  // The page is promised an adapter, and the worker then finds none.
  const before = () => {
    Object.defineProperty(navigator, "gpu", { value: { requestAdapter: async () => ({ info: {} }) } });
    window.workers = 0;
    window.Worker = new Proxy(Worker, { construct: (Real, options) => (window.workers++, new Real(...options)) });
  };
  const { backend, page } = await scanWith(t, ["--disable-gpu"], { before });
  assert.deepEqual([backend, await page.evaluate(() => window.workers)], ["cpu", 2]);
});
