// The reader in the page, and the visitor's memory of turns and thumbs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { build, docent, folder } from "./support/docent.js";
import { ask, visit } from "./support/visit.js";

const exhibition = {
  "inheritors.csv": "id,name,biography\n1,林秀芳,林秀芳八岁起随外婆王兰学习画蜡。代表作是《百鸟图》。晚年的代表作有《鱼龙纹壁挂》。\n",
};
const site = build(folder(exhibition));
const browser = await launch();
after(() => browser.close());

const answers = (page) => page.locator("[data-answer]").allTextContents();

test("a question gets keywords' answer at once, and the reader's when that has come", async (t) => {
  const { host, page } = await visit(t, browser, site, { at: "#/ask" });
  const [{ hash }] = JSON.parse(readFileSync(join(site, "docent.json"))).models.reader;
  const question = "林秀芳这身本事是谁教的";
  const [closely] = docent("ask", "--site", site, "--json", question).json();
  assert.match(closely.answer, /王兰/);

  host.refuses = (path) => path.includes(hash);
  assert.match(await ask(page, "林秀芳的代表作是什么"), /代表作/);
  await page.waitForSelector("[data-downloading]", { state: "detached" });
  host.refuses = () => false;
  await ask(page, question);
  await page.waitForSelector("[data-downloading]", { state: "detached" });
  assert.equal((await answers(page))[1], closely.answer);
});

test("a thumb down gets another answer, is remembered, and can be cleared", async (t) => {
  const { host, page } = await visit(t, browser, site, { at: "#/record/inheritor:1" });
  await ask(page, "她的代表作是什么？");
  await page.waitForSelector("[data-downloading]", { state: "detached" });
  await page.click("[data-thumb=down]");
  await page.locator("[data-answer]").nth(1).waitFor();
  const [first, second] = await answers(page);
  assert.deepEqual([first, second].map((answer) => /百鸟图/.test(answer)).sort(), [false, true]);
  assert.match(first + second, /鱼龙纹/);

  await page.reload();
  assert.equal(await page.getAttribute("[data-thumb=down]", "aria-pressed"), "true");
  assert.equal(await ask(page, "她的代表作是什么"), second);
  assert.deepEqual(host.requests.filter((path) => !/^(chunks\/|app\/|index|sw\.js|NOTICE|app\.|records\/)/.test(path)), []);

  await page.click("[data-action=forget]");
  await page.reload();
  await page.waitForSelector("input[name=question]");
  assert.deepEqual([await answers(page), await page.evaluate(() => Object.keys(localStorage).map((key) => key.split(" ")[0]))], [[], ["docent-cleared-2"]]);
});

test("a memory of format 1 opens", async (t) => {
  const before = () => {
    const answer = { answer: "代表作是《百鸟图》。", abstained: false, citations: [{ record: "inheritor:1", quote: "代表作是《百鸟图》。" }], trace: [] };
    const turns = [{ question: "代表作？", about: "inheritor:1", answer, thumb: "up" }];
    localStorage.setItem(`docent-memory-1 ${location.origin}${location.pathname}`, JSON.stringify(turns));
  };
  const { page } = await visit(t, browser, site, { at: "#/record/inheritor:1", before });
  assert.equal(await page.getAttribute("[data-thumb=up]", "aria-pressed"), "true");
  assert.deepEqual(await answers(page), ["代表作是《百鸟图》。"]);

  // The released page may still be opened from storage, and then writes its own list again.
  await page.evaluate(() => {
    const turn = { question: "师傅？", about: "inheritor:1", answer: { answer: "王兰。", abstained: false, citations: [], trace: [] }, thumb: null };
    localStorage.setItem(`docent-memory-1 ${location.origin}${location.pathname}`, JSON.stringify([turn]));
    dispatchEvent(new Event("storage"));
  });
  await page.reload();
  await page.waitForSelector("[data-answer]");
  assert.deepEqual(await answers(page), ["代表作是《百鸟图》。", "王兰。"]);
});

test("a build says which of the curator's questions fail", () => {
  const questions = "问题,答案\n林秀芳跟谁学的画蜡,王兰\n门票多少钱,无\n林秀芳的老师是谁,张三\n";
  const { status, stderr } = docent("build", folder({ ...exhibition, "questions.csv": questions }), "--out", folder());
  assert.equal(status, 0);
  assert.match(stderr, /2 of 3 questions of questions\.csv are answered rightly.*\n {2}not as expected: 林秀芳的老师是谁/);
});
