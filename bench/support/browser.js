// Tabs, and timing by the page's own clock. Nothing here keeps a handle to an element, which would count as the tab's memory.

import assert from "node:assert/strict";
import { launch } from "../../tests/support/chromium.js";
import { serve } from "./host.js";
import { ONNXRUNTIME_WEB, peer } from "./inputs.js";

const PATIENCE = 180_000;

/** Runs in the page. Gives the time at which an element first fits `selector`, unless it is the `old` one. */
function installShown(patience) {
  window.shown = (selector, old) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`${selector} did not appear`)), patience);
      const look = () => {
        const found = document.querySelector(selector);
        // The page may use the old element again, once it has shown something else.
        if (found !== old) old = undefined;
        if (!found || found === old) return;
        observer.disconnect();
        clearTimeout(timer);
        resolve(performance.now());
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { childList: true, subtree: true, attributes: true });
      look();
    });
}

/** Gives `work` a new browser, and `open`, which opens a path of `folders` on a phone that has nothing stored. */
export async function inChromium(work) {
  const [browser, hosts] = [await launch(), []];
  async function open(folders, path, { link, before, isolated } = {}) {
    const host = await serve(folders, link, isolated);
    hosts.push(host);
    const page = await browser.newPage({ viewport: { width: 390, height: 844 }, locale: "zh-CN" });
    page.setDefaultTimeout(PATIENCE);
    await page.addInitScript(installShown, PATIENCE);
    if (before) await page.addInitScript(before);
    await page.goto(host.address + path, { waitUntil: "commit" });
    return { page, host };
  }
  try {
    return await work(open, browser);
  } finally {
    await browser.close();
    for (const host of hosts) host.stop();
  }
}

/** Opens an empty page that can import onnxruntime-web and the files of `peers/`. */
export async function blank(open, folders, threads = 1) {
  const { page } = await open({ "peers/": peer(), "ort/": ONNXRUNTIME_WEB, ...folders }, `peers/blank.html?threads=${threads}`, {
    isolated: threads > 1,
  });
  await page.waitForLoadState();
  return page;
}

/** Milliseconds from the navigation's start until `selector` is there. */
export const shown = (page, selector) => page.evaluate((own) => window.shown(own), selector);

/** Milliseconds from the choice of a file until its fields are there. `window.untilPerson` gets those until its person is. */
export async function scan(page, file) {
  await shown(page, "input[type=file]");
  await page.evaluate(() => {
    const ended = "[data-scan=done], [data-scan=failed]";
    const chosen = new Promise((resolve) => addEventListener("change", () => resolve(performance.now()), { capture: true, once: true }));
    const person = "[data-match]";
    window.untilPerson = undefined;
    const number = (window.scans = (window.scans ?? 0) + 1);
    Promise.all([chosen, window.shown(person, document.querySelector(person))]).then(
      ([from, to]) => number === window.scans && (window.untilPerson = to - from),
      () => null,
    );
    window.scanned = Promise.all([chosen, window.shown(ended, document.querySelector(ended))]);
  });
  await page.locator("input[type=file]").setInputFiles(file);
  const [chosen, ended] = await page.evaluate(() => window.scanned);
  assert.ok(await page.locator("[data-scan=done]").count(), `the page could not scan ${file.name ?? file}`);
  return ended - chosen;
}

/** Asks a page's first question. Gives the milliseconds from the navigation's start until the first answer is there. */
export async function ask(page, question) {
  await shown(page, "input[name=question]");
  await page.locator("input[name=question]").fill(question);
  await page.locator("input[name=question]").press("Enter");
  return shown(page, "[data-answer]");
}
