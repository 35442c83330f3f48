// The labelling loop: machine labels, a review, a tuned model, and a site with it.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { BINARY, build, docent, folder, sample, texts } from "./support/docent.js";

const site = build();
const photos = folder();
[1, 2, 3, 4].forEach((number) => cpSync(sample(2), join(photos, `卡 ${number}.jpg`)));

function train(command, ...words) {
  const all = [command, "--site", site, "--photos", photos, ...words];
  return new Promise((resolve) => execFile(`${BINARY}-train`, all, { env: { NO_PROXY: "127.0.0.1" } }, (_, out, log) => resolve(out + log)));
}

async function label(...words) {
  const out = folder();
  await train("label", "--out", out, ...words);
  return JSON.parse(readFileSync(join(out, "tasks.json")));
}

function save(tasks) {
  return join(folder({ "export.json": JSON.stringify(tasks, null, 1) }), "export.json");
}

const tasks = await label();

test("a review changes what the tuned model reads, and a site takes its folder", async () => {
  assert.ok(tasks.length === 4 && tasks.every((task) => !task.annotations && /^machine/.test(task.predictions[0].model_version)));
  // A review that the shipped model would never agree with.
  const review = (task) => ({ ...task, annotations: JSON.parse(JSON.stringify(task.predictions).replace('"applicant"', '"work_unit"')) });
  const [run, settings] = [folder(), join(folder(), "tune.toml")];
  writeFileSync(settings, readFileSync("train/settings/tune.toml", "utf8").replace("steps = 300", "steps = 60").replace("cards = 200", "cards = 10"));
  const report = await train("tune", "--labels", save(tasks.map(review)), "--config", settings, "--out", run);
  const [before, after] = [...report.matchAll(/macro F1 ([\d.]+) on those/g)].map((found) => Number(found[1]));
  assert.ok(before < 0.9 && after === 1, report);

  const tuned = folder();
  docent("build", "--models", run, "--out", tuned);
  const [old, now] = [site, tuned].map((one) => texts(docent("scan", "--site", one, "--json", sample(2)).json()[0]));
  const { applicant, ...others } = old;
  assert.deepEqual([applicant, now], ["江苏省苏州市", { ...others, work_unit: applicant }]);
  assert.match(docent("build", "--models", folder({ "card.bin": "x" }), "--out", tuned).stderr, /card\.bin.*not a Docent weights file/);
});

test("unreviewed labels are left out, and a bad file names its line before any work", async () => {
  const out = join(folder(), "run");
  const refusal = (tasks) => train("tune", "--labels", save(tasks), "--out", out);
  assert.match(await refusal(tasks), /4 tasks are left out.*\n.*has 0 cards/);
  const reviewed = JSON.stringify(tasks).replaceAll('"predictions"', '"annotations"');
  assert.match(await refusal(JSON.parse(reviewed.replace('["name"]', '["nmae"]'))), /export\.json.*unknown variant `nmae`.*line \d\d/);
  assert.match(await refusal(JSON.parse(reviewed.replace("卡 2.jpg", "lost.png"))), /export\.json, line \d\d+: .* has no lost\.png/);
  assert.ok(!existsSync(out));
});

test("an LLM can label in the model's place, and what it invents is dropped", async (t) => {
  const content = JSON.stringify({ name: "张美芳", work_unit: "不存在的博物馆", age: 70 });
  const server = createServer((_, response) => response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] })));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const [{ predictions }] = await label("--llm", `http://127.0.0.1:${server.address().port}`, "--model", "tiny");
  const values = predictions[0].result.flatMap(({ value }) => value.labels ?? value.text ?? []);
  assert.deepEqual([predictions[0].model_version, values], ["machine: tiny", ["name", "张美芳"]]);
});
