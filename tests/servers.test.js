// `docent relay` and `docent serve` as processes that are left running, with a scripted LLM server, all on loopback.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { BINARY, build, docent, folder } from "./support/docent.js";

const TOKEN = "a-token-for-the-tests";
const ORIGIN = "https://guide.example.org";
const QUESTION = { task: "answer", question: "她跟谁学的？", passages: [{ record: "inheritor:1", passage: 1 }] };
const register = (biography) => `id,name,biography\n1,林秀芳,${biography}\n`;
const exhibition = folder({ "inheritors.csv": register("八岁随外婆学画蜡。") });
const site = build(exhibition);

/** Runs a server until the test ends. `logged` waits for a pattern on its standard error, and gives all of that. */
async function start(t, words, env = {}) {
  const child = spawn(BINARY, [...words, "--port", 0], { env: { DOCENT_LANG: "en", DOCENT_CACHE: folder(), ...env } });
  t.after(() => child.kill());
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  async function logged(pattern) {
    while (!pattern.test(log)) await once(child.stderr, "data");
    return log;
  }
  return { child, logged, address: String(await once(child.stdout, "data")).trim() };
}

/** An LLM server that always gives one reply. `options` point a relay at it. */
async function scripted(t, status, reply) {
  const prompts = [];
  const llm = createServer(async (request, response) => {
    prompts.push((await json(request)).messages.at(-1).content);
    response.writeHead(status).end(JSON.stringify(reply));
  });
  await once(llm.listen(0, "127.0.0.1"), "listening");
  t.after(() => llm.close().closeAllConnections());
  return { prompts, options: ["--llm", `http://127.0.0.1:${llm.address().port}/v1`, "--model", "m"] };
}

async function post(address, body, headers = {}) {
  const response = await fetch(address, { method: "POST", headers: { "Content-Type": "application/json", ...headers }, body: JSON.stringify(body) });
  return { status: response.status, headers: response.headers, text: await response.text() };
}

test("a relay follows a rebuilt site, and keeps the earlier one while the new one is broken", async (t) => {
  const { prompts, options } = await scripted(t, 200, { choices: [{ message: { content: "NONE" } }] });
  const own = build(exhibition);
  const { address, logged } = await start(t, ["relay", "--site", own, ...options]);
  const manifest = readFileSync(join(own, "docent.json"));
  writeFileSync(join(own, "docent.json"), "{");
  await logged(/earlier site stays/);
  await post(`${address}v1/generate`, QUESTION);
  writeFileSync(join(own, "docent.json"), manifest);
  build(folder({ "inheritors.csv": register("十岁随母亲学刺绣。") }), own);
  await logged(/Loaded the rebuilt site/);
  await post(`${address}v1/generate`, QUESTION);
  assert.match(prompts[0], /外婆/);
  assert.match(prompts[1], /母亲/);
});

test("a relay that is killed and started again remembers what an address has spent", async (t) => {
  const { options } = await scripted(t, 200, { choices: [{ message: { content: "NONE" } }], usage: { total_tokens: 200_000 } });
  const env = { DOCENT_CACHE: folder() };
  for (const status of [200, 429]) {
    const { address, child } = await start(t, ["relay", "--site", site, ...options], env);
    assert.equal((await post(`${address}v1/generate`, QUESTION)).status, status);
    child.kill("SIGKILL");
    await once(child, "exit");
  }
});

test("the provider's cause goes to the log, and not to the visitor", async (t) => {
  const { options } = await scripted(t, 404, { error: { code: "model_not_found", message: "No such model for a-test-key" } });
  const { address, logged } = await start(t, ["relay", "--site", site, ...options], { DOCENT_LLM_KEY: "a-test-key" });
  const { text } = await post(`${address}v1/generate`, QUESTION);
  assert.match(text, /HTTP 404/);
  assert.doesNotMatch(text, /model/);
  assert.doesNotMatch(await logged(/model_not_found: No such model.*\n/), /a-test-key|跟谁/);
});

test("a relay behind a proxy that it was not told of says so once", async (t) => {
  for (const [flags, warnings] of [[[], 1], [["--behind-proxy"], 0]]) {
    const { options } = await scripted(t, 404, { error: { code: "model_not_found" } });
    const { address, logged } = await start(t, ["relay", "--site", site, ...options, ...flags]);
    for (const client of ["192.0.2.1", "192.0.2.2"]) await post(`${address}v1/generate`, QUESTION, { "X-Forwarded-For": client });
    const log = await logged(/model_not_found.*model_not_found/s);
    assert.equal(log.split("--behind-proxy").length - 1, warnings);
  }
});

for (const command of ["serve", "relay"]) {
  test(`${command} keeps questions for the token's holder, and stops while a client stalls`, async (t) => {
    const file = join(folder(), "questions.jsonl");
    const { address, child } = await start(t, [command, "--site", site, "--questions", file], { DOCENT_QUESTIONS_TOKEN: TOKEN });
    const stalled = connect(Number(new URL(address).port), "127.0.0.1").on("error", () => stalled.destroy());
    t.after(() => stalled.destroy());
    stalled.write("GET / HT");

    const feedback = { question: "多少钱", about: null, reason: "unanswered" };
    const inbox = `${address}v1/questions`;
    assert.equal((await post(inbox, feedback)).status, 204);
    assert.deepEqual(JSON.parse(readFileSync(file, "utf8")), feedback);
    assert.equal((await fetch(inbox)).status, 401);
    assert.deepEqual(await (await fetch(inbox, { headers: { Authorization: `Bearer ${TOKEN}` } })).json(), [feedback]);
    child.kill();
    assert.deepEqual(await once(child, "exit"), [0, null]);
  });

  test(`${command} refuses to keep questions inside the site`, () => {
    const file = join(site, "questions.jsonl");
    const { status, stderr } = docent(command, "--site", site, "--port", "0", "--questions", file);
    assert.deepEqual([status, existsSync(file)], [1, false]);
    assert.match(stderr, /could be published/);
  });
}

test("a relay takes questions from its own pages alone, and serve takes none unless it is told to", async (t) => {
  const feedback = { question: "多少钱", reason: "wrong" };
  const relay = await start(t, ["relay", "--site", site, "--questions", join(folder(), "questions.jsonl"), "--origin", ORIGIN]);
  const own = await post(`${relay.address}v1/questions`, feedback, { Origin: ORIGIN });
  assert.deepEqual([own.status, own.headers.get("access-control-allow-origin")], [204, ORIGIN]);
  assert.equal((await post(`${relay.address}v1/questions`, feedback, { Origin: "https://other.example.org" })).status, 403);
  const plain = await start(t, ["serve", "--site", site]);
  assert.equal((await post(`${plain.address}v1/questions`, feedback)).status, 404);
});
