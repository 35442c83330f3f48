// The relay against a real server: llama.cpp with SmolLM2-135M, which `scripts/setup llm` installs.
// The model is too small to answer well, so these are tests of the protocol.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { dirname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { BINARY, build, folder, freePort, relay } from "./support/docent.js";

const KEY = "a-test-key";
const tools = resolve(process.env.DOCENT_TOOLS ?? "target/tools");
const site = build(
  folder({ "inheritors.csv": "id,name,biography\n1,Ann Lee,Ann Lee dyes cloth with indigo. She learnt from her grandmother.\n" }),
);

const port = await freePort();
const address = `http://127.0.0.1:${port}/v1`;
const options = ["--model", join(tools, "smollm2.gguf"), "--host", "127.0.0.1", "--port", port, "--ctx-size", 4096, "--parallel", 1, "--threads", 1];
// Threads that wait for each other crawl on a busy machine.
const env = { ...process.env, OMP_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };
const llm = spawn("llama-server", [...options, "--api-key", KEY, "--n-predict", 40], { stdio: "ignore", env });
after(() => llm.kill());
while (!(await fetch(`http://127.0.0.1:${port}/health`).catch(() => null))?.ok) {
  assert.equal(llm.exitCode, null, "llama-server stopped");
  await setTimeout(100);
}

async function generate(t, key, request) {
  const base = await relay(t, ["--site", site, "--llm", address, "--model", "smol", "--port", 0, "--timeout", 120], { DOCENT_LLM_KEY: key });
  const body = JSON.stringify({ question: "What does Ann Lee dye cloth with?", english: true, ...request });
  const response = await fetch(`${base}v1/generate`, { method: "POST", headers: { "Content-Type": "application/json" }, body });
  return [...(await response.text()).matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
}

test("a real server's stream comes through as a query", async (t) => {
  const [query, ...rest] = await generate(t, KEY, { task: "rewrite" });
  assert.match(query.text, /Ann Lee|dye/);
  assert.deepEqual(rest, [{ type: "done", dropped: 0 }]);
});

test("each sentence of a real answer is cited or dropped", async (t) => {
  const events = await generate(t, KEY, { task: "answer", passages: [{ record: "inheritor:1", passage: 1 }] });
  const last = events.pop();
  assert.equal(last.type, "done");
  assert.ok(events.length + last.dropped > 0);
  for (const { citations } of events) assert.equal(citations[0].record, "inheritor:1");
});

test("a wrong key is an error that doesn't show the key", async (t) => {
  const events = await generate(t, "a-wrong-key", { task: "rewrite" });
  assert.deepEqual(events.map((event) => event.type), ["error"]);
  assert.doesNotMatch(events[0].message, /wrong-key/);
});

test("the comparison has a row for every method", () => {
  const question = { id: "1", kind: "passage", question: "Who did Ann Lee learn from?", answer: [["grandmother"]], evidence: ["inheritor:1"] };
  const data = join(folder({ "questions.jsonl": JSON.stringify(question) }), "questions.jsonl");
  const words = ["compare", "--site", site, "--data", data, "--llm", address, "--model", "smol"];
  const env = { NO_PROXY: "127.0.0.1", DOCENT_LLM_KEY: KEY };
  const { status, stdout, stderr } = spawnSync(join(dirname(BINARY), "docent-train"), words, { encoding: "utf8", env });
  assert.equal(status, 0, stderr);
  assert.match(stdout, /^both, both loops +1\.000 /m);
  for (const row of ["LLM alone", "LLM, 0 examples", "LLM, 3 examples", "ROUGE-L", "LLM with passages", "outer loop gains nothing"]) {
    assert.ok(stdout.includes(row), row);
  }
});
