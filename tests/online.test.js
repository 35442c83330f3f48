// The page, the real relay, and a scripted LLM server, all on loopback.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { BINARY, build, folder, freePort } from "./support/docent.js";
import { ask, visit } from "./support/visit.js";

const browser = await launch();
after(() => browser.close());

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

// The site names its relay, so the port is chosen before either exists.
const port = await freePort();
const site = build(
  folder({
    "exhibition.toml": `relay = "http://127.0.0.1:${port}"\ncollect_questions = true`,
    "inheritors.csv": "id,name,biography\n1,林秀芳,八岁随外婆学画蜡。代表作是<b>《百鸟图》</b>。\n",
  }),
);

/** The LLM gives each of `replies` in turn. One that ends in ✂ is broken off there. */
async function start(t, replies) {
  const prompts = [];
  const llm = createServer(async (request, response) => {
    prompts.push((await json(request)).messages.at(-1).content);
    const [content, cut] = replies.shift().split("✂");
    response.write(`data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`);
    response.end(cut === undefined ? "data: [DONE]\n\n" : "");
  });
  const address = `http://127.0.0.1:${await listen(llm)}/v1`;
  const { host, page } = await visit(t, browser, site, { at: "#/record/inheritor:1" });
  const inbox = join(folder(), "questions.jsonl");
  const options = ["--site", site, "--questions", inbox, "--llm", address, "--model", "m", "--port", port, "--origin", new URL(host.address).origin];
  const relay = spawn(BINARY, ["relay", ...options], { env: { NO_PROXY: "127.0.0.1", DOCENT_CACHE: folder() } });
  let log = "";
  relay.stderr.on("data", (text) => (log += text));
  t.after(async () => {
    relay.kill();
    assert.deepEqual(await once(relay, "exit"), [0, null]);
    llm.close().closeAllConnections();
    assert.doesNotMatch(log, /代表作/);
  });
  await once(relay.stdout, "data");
  assert.equal(await (await fetch(`http://127.0.0.1:${port}/health`)).text(), "ok\n");
  return { page, prompts, inbox };
}

test("nothing is sent until the visitor agrees, and then only supported sentences show, as text", async (t) => {
  const { page, prompts } = await start(t, ["林秀芳的代表作是<b>《百鸟图》</b>。[1]她得过全国金奖。[1]"]);
  await ask(page, "她跟谁学的？");
  await page.check("input[name=online]");
  await ask(page, "她的代表作是什么？");
  assert.equal(await page.textContent("[data-online=whole] p"), "林秀芳的代表作是<b>《百鸟图》</b>。");
  assert.equal(await page.locator("main b").count(), 0);
  assert.deepEqual(prompts.map((prompt) => prompt.split("\n").at(-1)), ["Question: 她的代表作是什么？"]);
});

test("a question that finds nothing is rewritten, and its written answer stands alone, lasts, and goes with the switch", async (t) => {
  const { page, prompts } = await start(t, ["林秀芳的代表作是什么？", "代表作是《百鸟图》。[1]"]);
  await page.check("input[name=online]");
  await ask(page, "她压箱底的宝贝值多少钱");
  await page.waitForSelector("[data-online=whole]");
  assert.match(prompts[0], /林秀芳/);
  await page.click("[data-thumb=up]");
  await page.reload();
  await page.waitForSelector("[data-thumb=up][aria-pressed=true]");
  assert.deepEqual(await page.locator(".answer > p").allTextContents(), ["代表作是《百鸟图》。"]);
  await page.uncheck("input[name=online]");
  await page.reload();
  await page.waitForSelector(".abstained");
  assert.equal(await page.locator("[data-online]").count(), 0);
});

test("a visitor may send the museum one question, which carries nothing else", async (t) => {
  const { page, inbox } = await start(t, []);
  await ask(page, "她的代表作是什么？");
  assert.equal(await page.locator("[data-action=send-question]").count(), 0);
  await ask(page, "有停车场吗");
  await page.click("[data-action=send-question]");
  await page.waitForSelector("[data-feedback=sent]");
  assert.deepEqual(JSON.parse(readFileSync(inbox)), { question: "有停车场吗", about: "inheritor:1", reason: "unanswered" });
});

test("a reply that breaks off is taken back, and the offline answer stays", async (t) => {
  const { page } = await start(t, ["八岁随外婆学画蜡。[1]代表✂"]);
  await page.check("input[name=online]");
  await ask(page, "她的代表作是什么？");
  await page.waitForSelector("[data-online=failed]");
  assert.deepEqual(await page.locator(".answer > p").allTextContents(), ["代表作是<b>《百鸟图》</b>。"]);
});

test("a report gets a written summary", async (t) => {
  const { page, prompts } = await start(t, ["林秀芳八岁随外婆学画蜡。[2]"]);
  await page.check("input[name=online]");
  await page.click("[data-action=report]");
  assert.equal(await page.textContent("[data-online=whole] p"), "林秀芳八岁随外婆学画蜡。");
  assert.match(prompts[0], /Subject: 林秀芳$/);
});
