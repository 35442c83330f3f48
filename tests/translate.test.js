// `docent translate` against a scripted LLM server on loopback, and what a site makes of its drafts.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { test } from "node:test";
import { BINARY, build, docent, folder, freePort, siteTexts } from "./support/docent.js";

const PEOPLE = `id,姓名,性别,简介,备注,公开
1,林秀芳,女,林秀芳八岁随外婆学画蜡。她的代表作是《百鸟图》。,家里欠了债,是
2,顾文川,男,顾文川擅长绣猫。订货请打13800138000。,,是
3,石小磊,男,石小磊打了一辈子银器。,,否
`;
const ENGLISH = {
  "林秀芳八岁随外婆学画蜡。": "Lin Xiufang learnt wax drawing from her grandmother at the age of 8.",
  "她的代表作是《百鸟图》。": "Her best-known work is the Hundred Birds.",
  "顾文川擅长绣猫。": "Gu Wenchuan is known for embroidering tabbies.",
  "订货请打〔号码已隐去〕。": "To order, call [number withheld].",
};

const hall = (people = PEOPLE) => folder({ "exhibition.toml": "costume = false", "inheritors.csv": people });
const drafts = (dir) => readFileSync(join(dir, "translations.csv"), "utf8");
const answer = (site, question) => docent("ask", "--site", site, "--json", question).json()[0];

function edit(dir, file, change) {
  writeFileSync(join(dir, file), change(readFileSync(join(dir, file), "utf8")));
}

/** The server gives what `reply` makes of each sentence and the running command, and stays silent where that is undefined. */
async function translate(dir, reply = (chinese) => ENGLISH[chinese]) {
  const requests = [];
  const llm = createServer(async (request, response) => {
    const { model, messages } = await json(request);
    const [task, chinese] = messages.map(({ content }) => content);
    requests.push({ model, task, chinese, key: request.headers.authorization });
    const content = reply(chinese, running);
    if (content === undefined) return;
    response.end(`data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason: "stop" }] })}\n\ndata: [DONE]\n\n`);
  });
  await once(llm.listen(0, "127.0.0.1"), "listening");
  const env = { ...process.env, NO_PROXY: "127.0.0.1", DOCENT_LLM_MODEL: "small", DOCENT_LLM_KEY: "sesame" };
  const running = spawn(BINARY, ["translate", dir, "--llm", `http://127.0.0.1:${llm.address().port}/v1`], { env });
  const [stdout, stderr, [status]] = await Promise.all([text(running.stdout), text(running.stderr), once(running, "exit")]);
  llm.close().closeAllConnections();
  return { status, stdout, stderr, requests, sent: requests.map(({ chinese }) => chinese) };
}

test("only published text is sent, with its names and terms, and only once", async () => {
  const dir = hall();
  const { status, stdout, stderr, requests, sent } = await translate(dir);
  assert.equal(status, 0, stderr);
  assert.match(stdout, /4 drafted, 0 left out/);
  assert.deepEqual(sent, Object.keys(ENGLISH));
  assert.doesNotMatch(JSON.stringify(requests) + drafts(dir), /石小磊|Shi Xiaolei|银器|欠了债|13800138000/);
  assert.deepEqual([requests[0].model, requests[0].key], ["small", "Bearer sesame"]);
  assert.match(requests[0].task, /林秀芳 = Lin Xiufang.*外婆 = /s);
  assert.match(docent("check", dir).stdout, /Will be public:.*translations\.csv: 4 lines of English.*Held back/s);

  assert.deepEqual((await translate(dir)).sent, []);
  edit(dir, "inheritors.csv", (people) => people.replace("绣猫", "绣鱼"));
  assert.deepEqual((await translate(dir, () => "Gu Wenchuan is known for embroidering fish.")).sent, ["顾文川擅长绣鱼。"]);
});

test("English answers quote the drafts, and say so until they are reviewed", async () => {
  const dir = hall();
  await translate(dir);
  const question = "What is Lin Xiufang's best-known work?";
  const quote = ENGLISH["她的代表作是《百鸟图》。"];
  const site = build(dir);
  const drafted = answer(site, question);
  assert.equal(drafted.citations[0].quote, quote);
  assert.match(drafted.answer, /^\(Machine translation\) .*Hundred Birds/);
  assert.doesNotMatch(answer(site, "林秀芳的代表作是什么").answer, /Machine/);
  assert.match(docent("report", "--site", site, "--english", "inheritor:1").stdout, /Machine translation/);

  edit(dir, "translations.csv", (lines) => lines.replaceAll(",\n", ",是\n"));
  assert.equal(`(Machine translation) ${answer(build(dir, site), question).answer}`, drafted.answer);
});

test("what is forbidden in Chinese is not answered from its draft", async () => {
  const dir = hall();
  await translate(dir);
  writeFileSync(join(dir, "answers.csv"), "问题,答案\n林秀芳的代表作是什么,不回答\n");
  const site = build(dir);
  for (const question of ["What is Lin Xiufang's best-known work?", "Who is Lin Xiufang?"]) {
    const { answer: said, citations, closest } = answer(site, question);
    assert.doesNotMatch(JSON.stringify([said, citations, closest]), /Hundred Birds/);
  }
});

test("a withdrawn person's English and a number typed into the file reach no site", async () => {
  const dir = hall();
  await translate(dir);
  edit(dir, "translations.csv", (lines) => lines.replace("Hundred Birds", "Hundred Birds (139 0013 9000)"));
  edit(dir, "inheritors.csv", (people) => people.replace("。,,是", "。,,否"));
  const published = siteTexts(build(dir)).join("\n");
  assert.match(published, /Hundred Birds \(\[number withheld\]\)/);
  assert.doesNotMatch(published, /tabbies|Gu Wenchuan|顾文川|139 0013 9000/);
});

test("a wrong number is tried once more, and then left out and reported", async () => {
  const dir = hall();
  const { status, stdout, sent } = await translate(dir, (chinese) => ENGLISH[chinese].replace("of 8", "of 18"));
  assert.equal(status, 0);
  assert.match(stdout, /3 drafted, 1 left out.*林秀芳八岁随外婆学画蜡。.*lacks the number 8/s);
  assert.equal(sent.length, 5);
  assert.doesNotMatch(drafts(dir), /of 18/);
});

test("a run that is killed keeps its drafts, and the next goes on from there", async () => {
  const dir = hall();
  const rest = Object.keys(ENGLISH).slice(2);
  const killed = await translate(dir, (chinese, running) => (chinese === rest[0] ? void running.kill("SIGKILL") : ENGLISH[chinese]));
  assert.notEqual(killed.status, 0);
  assert.deepEqual((await translate(dir)).sent, rest);
});

test("a folder with a problem sends nothing, and a server that is down is named", async () => {
  const broken = hall();
  writeFileSync(join(broken, "exhibition.toml"), "title = ");
  const { status, stderr, sent } = await translate(broken);
  assert.deepEqual([status, sent], [1, []]);
  assert.match(stderr, /exhibition\.toml/);

  const down = docent("translate", hall(), "--llm", `http://127.0.0.1:${await freePort()}/v1`, "--model", "small");
  assert.equal(down.status, 1);
  assert.match(down.stderr, /translating stopped: the LLM server/);
});
