// Times answers in Chromium, offline, and compares them with the command line's.
//
//   node bench/answers.js SITE QUESTIONS.jsonl

import { readFileSync } from "node:fs";
import { launch } from "../tests/support/chromium.js";
import { docent } from "../tests/support/docent.js";
import { ask, storeOffline, visit } from "../tests/support/visit.js";

const [site, file] = process.argv.slice(2);
const expected = docent("ask", "--site", site, "--batch", file).json();
const questions = readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line));

const [browser, cleanups] = [await launch(), []];
const { host, context, page } = await visit({ after: (cleanup) => cleanups.push(cleanup) }, browser, site, { at: "?backend=cpu" });
await storeOffline(page);
host.stop();
await context.setOffline(true);
await page.evaluate(() => (location.hash = "#/ask"));
await page.reload();

// From the Enter to the answer's appearing, by the page's own clock.
await page.evaluate(() => {
  addEventListener("submit", () => (window.asked = performance.now()), true);
  const note = () => (window.took = performance.now() - window.asked);
  const isAnswer = (node) => node.querySelector?.("[data-answer]");
  const observer = new MutationObserver((changes) => changes.some(({ addedNodes }) => [...addedNodes].some(isAnswer)) && note());
  observer.observe(document.body, { childList: true, subtree: true });
});

const times = [];
let same = 0;
for (const [number, { question, about, history = [] }] of questions.entries()) {
  await page.evaluate((hash) => (location.hash = hash), about ? `#/record/${about}` : "#/ask");
  await page.waitForSelector(about ? `[data-record="${about}"]` : "main:not(:has([data-record])) .chat");
  for (const earlier of history) await ask(page, earlier);
  same += (await ask(page, question)) === expected[number].answer;
  times.push(await page.evaluate(() => window.took));
  await page.click("[data-action=forget]");
}
for (const cleanup of cleanups) await cleanup();
await browser.close();

const [first] = times;
times.sort((a, b) => a - b);
const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(0);
console.log(`${same} of ${times.length} answers are the command line's`);
console.log(`milliseconds: median ${at(0.5)}, 90th percentile ${at(0.9)}, longest ${at(1)}; the first, with loading, ${first.toFixed(0)}`);
process.exitCode = same === times.length ? 0 : 1;
