// What a visitor of the national site downloads, waits for and holds in memory. A kB is 1,000 bytes.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ask, blank, inChromium, scan, shown } from "../support/browser.js";
import { median, note, rounded, sum } from "../support/figures.js";
import { sent } from "../support/host.js";
import { HERITAGE, SIZES, batchFile, cards, inRepository, national, questions, range, rows, spaced } from "../support/inputs.js";
import { docent, megabytes } from "../support/native.js";

const SLOW = { bitsPerSecond: 2e6, latency: 50 };
/** Garbage that is not yet collected moves a tab's memory by about this share. */
const MEMORY_NOISE = 0.05;
const SMALL_CARD = inRepository("tests/fixtures/small-card.png");
const [HOME, LIST] = ["[data-action=camera]", ".records li"];
const QUESTION = "这位传承人是跟谁学的？";

function row(what, value, limit, unit) {
  const verdict = limit === undefined ? "" : `${`${rounded(limit)} ${unit}`.padStart(10)}  ${value <= limit ? "pass" : "FAIL"}`;
  note(`${what.padEnd(58)}${`${rounded(value)} ${unit}`.padStart(10)}${verdict}`);
}

const bytes = (site, paths) => sum([...new Set(paths)].map((path) => sent(join(site, path)).length));
const chunks = (assets) => assets.flat().map(({ hash }) => `chunks/${hash}.bin`);
const go = (page, hash) => page.evaluate((own) => (location.hash = own), hash);
const inheritor = () => `#/record/inheritor:${rows(join(HERITAGE, "inheritors.jsonl")).find((own) => own.biography).id}`;

async function askReader(page) {
  await go(page, "#/ask");
  await shown(page, "main:not(:has([data-record])) .chat");
  await ask(page, questions("a").find(({ kind }) => kind === "passage").question);
  await page.locator("[data-downloading]").waitFor({ state: "detached" });
}

async function downloads(open, { site, manifest }) {
  const home = await open({ "": site }, "");
  const usable = await shown(home.page, HOME);
  // A request is listed only once it has ended.
  await home.page.waitForLoadState("networkidle");
  const requests = await home.page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.toJSON()));
  const early = requests.filter(({ startTime }) => startTime <= usable).map(({ name }) => new URL(name).pathname);
  row("first screen", bytes(site, ["index.html", ...early]) / 1e3, 400, "kB");
  await scan(home.page, SMALL_CARD);
  row("first scan, with the first screen and all code", bytes(site, home.host.requests) / 1e6, 9, "MB");
  await home.page.close();

  const files = readdirSync(site, { recursive: true }).filter((path) => !/^(records|media)[/\\]/.test(path));
  row("whole site without records/ and media/", bytes(site, files.filter((path) => statSync(join(site, path)).isFile())) / 1e6, 55, "MB");

  const { page, host } = await open({ "": site }, inheritor());
  await shown(page, "[data-record]");
  await page.waitForLoadState("networkidle");
  const heavy = chunks([...Object.values({ ...manifest.models, ...manifest.models.classifiers }).filter(Array.isArray), ...Object.values(manifest.workers).map((worker) => worker.wasm ?? [])]);
  row("chunks of models and workers that a record requests", host.requests.filter((path) => heavy.includes(path)).length, 0, "");
  await page.close();
}

async function slowLink(open, { site }) {
  const browsing = await open({ "": site }, "#/browse", { link: SLOW });
  row("at 2 Mbit/s and 50 ms: the first records to browse", (await shown(browsing.page, LIST)) / 1000, 3, "s");
  row("at 2 Mbit/s and 50 ms: search and menus over all records", (await shown(browsing.page, ".menus")) / 1000, 3, "s");
  await browsing.page.close();
  const { page } = await open({ "": site }, inheritor(), { link: SLOW });
  await shown(page, ".record .prose p");
  // No frame is drawn before the styles have come.
  const painted = await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))));
  row("at 2 Mbit/s and 50 ms: a label's record", painted / 1000, 1, "s");
  row("at 2 Mbit/s and 50 ms: a first answer about a record", (await ask(page, QUESTION)) / 1000, 10, "s");
  await page.close();
}

/** Made in a tab of its own, so that the canvas is not counted. */
async function largePhoto(open) {
  const page = await blank(open);
  const enlarge = async (card) => {
    const bitmap = await createImageBitmap(await (await fetch(`data:image/jpeg;base64,${card}`)).blob());
    const scale = Math.sqrt(12e6 / (bitmap.width * bitmap.height));
    const size = { width: Math.round(bitmap.width * scale), height: Math.round(bitmap.height * scale) };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").drawImage(bitmap, 0, 0, size.width, size.height);
    return canvas.toDataURL("image/jpeg", 0.92).split(",")[1];
  };
  const buffer = Buffer.from(await page.evaluate(enlarge, readFileSync(cards(1)[0], "base64")), "base64");
  await page.close();
  return { name: "large.jpg", mimeType: "image/jpeg", buffer };
}

async function memory(open, { site, manifest }, browser) {
  if (!megabytes(process.pid, "smaps_rollup", "Pss")) return note("the tab's memory is left out: there is no /proc");
  const photo = await largePhoto(open);
  const { page, host } = await open({ "": site }, "?backend=cpu");
  await shown(page, HOME);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  // The tab and its workers are one process. Chromium's spare renderers are far smaller.
  const now = () => Math.max(...renderers.map(({ id }) => megabytes(id, "smaps_rollup", "Pss")));
  let peak = 0;
  const watch = setInterval(() => (peak = Math.max(peak, now())), 50).unref();
  await scan(page, photo);
  await askReader(page);
  clearInterval(watch);
  assert.ok(chunks([manifest.models.reader]).every((path) => host.requests.includes(path)), "the answer was not the reader's");
  row("tab's peak PSS: a 12 MP scan, then the reader's answer", Math.max(peak, now()), 450, "MB");

  const devtools = await page.context().newCDPSession(page);
  const after = async (scans) => {
    for (let done = 0; done < scans; done++) await scan(page, SMALL_CARD);
    await devtools.send("HeapProfiler.collectGarbage");
    return now();
  };
  const [few, many] = SIZES.scans;
  const early = await after(few);
  row(`tab's PSS after ${few} small scans`, early, undefined, "MB");
  row(`tab's PSS after ${many}, within ${100 * MEMORY_NOISE}% of that`, await after(many - few), early * (1 + MEMORY_NOISE), "MB");
  await page.close();
}

/** Runs in the page. Chromium reports no task of under 50 ms. */
function watchTasks() {
  const tasks = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask", buffered: true });
  window.longest = async () => {
    // The frame that paints a step belongs to it.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 100)));
    return Math.max(0, ...[...tasks.splice(0), ...observer.takeRecords()].map((task) => task.duration));
  };
}

async function blocking(open, { site }) {
  const { page } = await open({ "": site }, "?backend=cpu", { before: watchTasks });
  const visit = (hash, selector) => go(page, hash).then(() => shown(page, selector));
  const steps = {
    home: () => shown(page, HOME),
    browse: () => visit("#/browse", LIST),
    search: () => page.locator("input[type=search]").pressSequentially("江苏苏绣", { delay: 100 }),
    record: () => visit(inheritor(), "article.record"),
    costume: () => visit("#/costume", "[data-dynasty]"),
    entity: () => visit("#/record/costume:深衣", "article.entity"),
    answer: () => askReader(page),
    scan: () => scan(page, cards(1)[0]),
  };
  const longest = {};
  for (const [name, step] of Object.entries(steps)) {
    await step();
    longest[name] = await page.evaluate(() => window.longest());
  }
  row("longest task of the main thread", Math.max(...Object.values(longest)), 100, "ms");
  note(`  ${Object.entries(longest).map(([name, task]) => `${name} ${task ? rounded(task) : "<50"}`).join(", ")}`);
  await page.close();
}

/** `docent ask` prints each answer as it is ready, so the gaps between its lines leave start-up out. */
async function graph({ site }) {
  const { arrivals } = await docent("ask", "--site", site, "--batch", batchFile(spaced(questions("costume-b"), SIZES.questions)));
  const gaps = range(arrivals.length - 1).map((number) => 1000 * (arrivals[number + 1] - arrivals[number]));
  row(`a graph answer natively, median of ${gaps.length}`, median(gaps), 75, "ms");
}

export default async function () {
  const built = await national();
  note(`${"bytes are gzipped".padEnd(58)}${"measured".padStart(10)}${"limit".padStart(10)}`);
  await inChromium(async (open, browser) => {
    for (const part of [downloads, slowLink, memory, blocking]) await part(open, built, browser);
  });
  await graph(built);
}
