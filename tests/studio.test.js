// The Studio, as a curator uses it. With SHOTS naming a folder, a picture of each screen is saved there.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import { launch } from "./support/chromium.js";
import { contents, docent, folder } from "./support/docent.js";
import { s3 } from "./support/s3.js";
import { desk, studio } from "./support/studio.js";
import { ask } from "./support/visit.js";
import { workbook } from "./support/workbook.js";

const browser = await launch();
after(() => browser.close());

const PICTURE = readFileSync("kb/starter/media/batik.png");
const REGISTER = [
  ["序号", "姓名", "性别", "出生年月", "项目名称", "个人简介", "联系电话", "备注"],
  ["1", "林秀芳", "女", "1953年7月", "蜡染", "林秀芳八岁随母亲学画蜡。", "13800138001", "补助已发"],
  ["2", "欧阳雪晴", "女", "1968年3月", "苗绣", "欧阳雪晴十二岁在枫香坳学绣。", "13800138002", ""],
  ["3", "石开山", "男", "1949年1月", "银饰锻制", "石开山世代打银。", "13800138003", "家属要求不公开"],
];
const OFFICE = {
  "传承人台账.xlsx": workbook([{ name: "传承人", rows: REGISTER }]),
  "展品清单.csv": "藏品编号,展品名称,年代,质地,展厅\nA-1,蜡染背扇,清代,棉,第一展厅\nA-2,银项圈,民国,银,第二展厅\n",
  "展陈文字/前言.txt": "前言\n\n这里陈列着本县的染、绣和银饰。\n",
  "照片/欧阳雪晴.png": PICTURE,
  "身份证/林秀芳.png": PICTURE,
};
const SMALL = { "exhibition.toml": "costume = false\n", "inheritors.csv": "id,姓名,出生年月\n1,林秀芳,1953年7月\n" };

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const open = (page, name) => page.locator("nav").getByRole("button", { name }).click();
const switchOf = (page, name, checked) => page.getByRole("switch", { name, checked, exact: true });
const saved = (page) => page.waitForSelector("main[aria-busy=false]");
const settings = (dir) => readFileSync(join(dir, "exhibition.toml"), "utf8");
const overview = async (address) => (await fetch(`${address}overview`)).json();
const edit = (path, value) => ({ Edit: [{ path, value }] });

async function choose(page, button, files) {
  const [dialog] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await dialog.setFiles(files);
}

/** Presses a button that starts a job, and waits for that job to succeed. */
async function run(page, button) {
  await press(page, button);
  await page.waitForSelector("[data-job=running]");
  const job = page.locator("[data-job=done], [data-job=failed]");
  assert.equal(await job.getAttribute("data-job"), "done", await job.textContent());
}

/** Those of `words` that stand in any name or object of the bucket. */
async function traces(store, words) {
  const unpacked = (bytes) => (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes);
  const all = [...(await store.objects())].flatMap(([key, bytes]) => [Buffer.from(key), unpacked(bytes)]);
  return words.filter((word) => all.some((bytes) => bytes.includes(word)));
}

test("clicks alone lead from an empty folder to a bucket, and a withdrawal leaves no trace there", async (t) => {
  const [store, dir] = [await s3(t), folder()];
  const office = folder(Object.fromEntries(Object.entries(OFFICE).map(([path, bytes]) => [`办公室/${path}`, bytes])));
  const page = await desk(t, browser, (await studio(t, dir)).address);
  await choose(page, "Choose a folder", join(office, "办公室"));
  await press(page, "Next: What will be public");
  await switchOf(page, "media/照片/欧阳雪晴.png", true).waitFor();
  for (const held of ["联系电话", "备注", "石开山", "media/身份证/林秀芳.png"]) await switchOf(page, held, false).waitFor();
  await press(page, "Next: About the exhibition");
  await page.getByLabel("Title", { exact: true }).fill("经纬之间");
  await press(page, "Next: Preview and ask");
  await page.frameLocator("iframe").getByText("经纬之间").first().waitFor();
  await press(page, "Next: Publish");
  const form = { Endpoint: store.endpoint, Bucket: store.bucket, "Key ID": store.keyId, "Secret key": store.secret };
  for (const [label, text] of Object.entries(form)) await page.getByLabel(label, { exact: true }).fill(text);
  await page.getByLabel("The visitors' address").fill(store.address);
  await run(page, "Publish online");

  const phone = await browser.newContext({ viewport: { width: 390, height: 844 }, locale: "zh-CN" });
  t.after(() => phone.close());
  const visitor = await phone.newPage();
  visitor.setDefaultTimeout(120_000);
  await visitor.goto(`${store.address}index.html#/ask`);
  assert.match(await ask(visitor, "欧阳雪晴哪年出生？"), /1968/);
  const [withdrawn, never] = [["欧阳雪晴", "枫香坳"], ["石开山", "13800138001", "补助已发", store.secret]];
  assert.deepEqual(await traces(store, [...withdrawn, ...never]), withdrawn);
  const pictures = async () => [...(await store.objects()).keys()].filter((key) => key.startsWith("media/"));
  assert.equal((await pictures()).length, 2, "the portrait and its thumbnail");

  await open(page, "What will be public");
  await switchOf(page, "欧阳雪晴", true).click();
  await switchOf(page, "欧阳雪晴", false).waitFor();
  await open(page, "Publish");
  await run(page, "Publish online");
  assert.deepEqual(await traces(store, ["林秀芳", ...withdrawn, ...never]), ["林秀芳"]);
  assert.deepEqual(await pictures(), []);

  // The command line agrees, and her files are as she gave them.
  assert.match(docent("check", dir).stdout, /^ok: 1 inheritors/);
  assert.deepEqual(readFileSync(join(dir, "传承人台账.xlsx")), Buffer.from(OFFICE["传承人台账.xlsx"]));
  assert.ok(!settings(dir).includes(store.secret));
});

test("the page follows the folder, shows a problem's cell, and replaces a file only if she agrees", async (t) => {
  const dir = folder(SMALL);
  const page = await desk(t, browser, (await studio(t, dir)).address);
  const broken = "id,姓名\n7,林秀芳\n7,王阿勇\n";
  writeFileSync(join(dir, "inheritors.csv"), broken);
  await press(page, "Show me");
  assert.equal(await page.textContent(".problem .at-fault"), "7");

  await open(page, "Your files");
  const mended = { name: "inheritors.csv", mimeType: "text/csv", buffer: Buffer.from(broken.replace("7", "6")) };
  page.once("dialog", (dialog) => dialog.dismiss());
  await choose(page, "Choose files", mended);
  await page.getByText("the file that was there is kept").waitFor();
  assert.equal(readFileSync(join(dir, "inheritors.csv"), "utf8"), broken);
  page.once("dialog", (dialog) => dialog.accept());
  await choose(page, "Choose files", mended);
  await page.getByRole("alert").waitFor({ state: "detached" });
  assert.deepEqual(readFileSync(join(dir, "inheritors.csv")), mended.buffer);
});

test("answers are fixed from a trial and from a visitor's question, and her comments and sheets stay", async (t) => {
  const sent = `${JSON.stringify({ question: "有停车场吗", about: null, reason: "unanswered" })}\n`;
  const comments = ["# 馆长定的名称", "# 不要改", "# 以后再开"];
  const dir = folder({
    ...SMALL,
    "exhibition.toml": `${comments[0]}\ntitle = "旧名" ${comments[1]}\n${comments[2]}\ncostume = false\n`,
    "answers.csv": "问题,答案\n可以拍照吗,可以。\n",
    ".visitors-questions.jsonl": sent.repeat(2),
  });
  const before = contents(dir);
  const page = await desk(t, browser, (await studio(t, dir)).address);
  await open(page, "Preview and ask");
  await page.getByLabel("Question", { exact: true }).fill("林秀芳哪年出生？");
  await press(page, "Ask");
  assert.match(await page.textContent(".answer"), /Confidence \d+%.*1953/s);
  await press(page, "Give no answer");
  await page.getByText("You have set this").waitFor();
  assert.doesNotMatch(await page.textContent("[data-answer]"), /1953/);

  await open(page, "Visitors' questions");
  await page.getByText("2 unanswered, 0 wrong").click();
  await page.getByLabel("Answer with").fill("馆后有免费停车场。");
  await press(page, "Use my answer");
  await page.getByText("No questions are waiting.").waitFor();

  await open(page, "About the exhibition");
  await page.getByLabel("Title", { exact: true }).fill("");
  await page.getByLabel("Add a stop").selectOption({ label: "林秀芳" });
  await page.getByLabel("Subtitle", { exact: true }).focus();
  await page.getByText("1. 林秀芳").waitFor();
  await saved(page);
  assert.match(settings(dir), /\[\[tour\]\]\nrecord = "inheritor:1"/);
  assert.doesNotMatch(settings(dir), /旧名/);
  for (const comment of comments) assert.ok(settings(dir).includes(comment), comment);
  assert.deepEqual({ ...contents(dir), "exhibition.toml": "" }, { ...before, "exhibition.toml": "" });
  const site = folder();
  assert.equal(docent("build", dir, "--out", site).status, 0);
  assert.match(docent("ask", "--site", site, "有停车场吗").stdout, /免费停车场/);
});

test("a doubtful column is published only after a question, and reaches the zip; labels open", async (t) => {
  const dir = folder({ ...SMALL, "inheritors.csv": "id,姓名,备注\n1,林秀芳,每周六现场演示\n" });
  const page = await desk(t, browser, (await studio(t, dir)).address);
  await open(page, "What will be public");
  page.once("dialog", (dialog) => dialog.dismiss());
  await switchOf(page, "备注", false).click();
  await saved(page);
  assert.equal(settings(dir), SMALL["exhibition.toml"]);
  page.once("dialog", (dialog) => dialog.accept());
  await switchOf(page, "备注", false).click();
  await switchOf(page, "备注", true).waitFor();

  await open(page, "Publish");
  await press(page, "Make a zip");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the zip").click()]);
  assert.match(strFromU8(unzipSync(readFileSync(await download.path()))["records/inheritor-1.html"]), /每周六现场演示/);

  // The zip goes with the folder that it was made from.
  writeFileSync(join(dir, "inheritors.csv"), "id,姓名,备注\n1,林秀芳,每周日演示\n");
  await page.getByText("changed since you published").waitFor();
  await page.getByText("Download the zip").waitFor({ state: "detached" });
  assert.equal((await fetch(download.url())).status, 400);

  await open(page, "Labels");
  await page.getByLabel("The visitors' address").fill("guide.example.org");
  await page.keyboard.press("Tab");
  await saved(page);
  const [paper] = await Promise.all([page.waitForEvent("popup"), page.getByText("Open the labels").click()]);
  assert.match(await paper.textContent("article"), /林秀芳/);
});

test("other host names, other sites' pages and paths out of the folder are refused", async (t) => {
  const outer = folder({ "hall/exhibition.toml": SMALL["exhibition.toml"], "outside.png": PICTURE });
  const before = contents(outer);
  const { address, send } = await studio(t, join(outer, "hall"));
  const { origin, port } = new URL(address);
  async function status(url, headers = {}) {
    const [response] = await once(request(url, { headers, agent: false }).end(), "response");
    return response.resume().statusCode;
  }
  assert.equal(await status(`${address}overview`), 200);
  assert.equal(await status(`${origin}/overview`), 404);
  assert.equal(await status(`${origin}/${"0".repeat(32)}/overview`), 404);
  for (const headers of [{ Host: `hall.test:${port}` }, { Origin: "http://hall.test" }, { Origin: "null" }, { "Sec-Fetch-Site": "same-site" }]) {
    for (const path of ["", "overview", "preview/"]) assert.equal(await status(address + path, headers), 403, JSON.stringify(headers));
  }

  // Another page on this computer, even one that knows the secret.
  const other = createServer((_, response) => response.end("<p>"));
  await once(other.listen(0, "127.0.0.1"), "listening");
  t.after(() => other.close().closeAllConnections());
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(`http://127.0.0.1:${other.address().port}/`);
  await page.evaluate((url) => fetch(url, { method: "POST", mode: "no-cors", body: "姓名\n某" }).catch(() => {}), `${address}file?name=a.csv`);

  for (const name of ["../a.csv", join(outer, "a.csv"), "media/../../a.csv", ".git/a.txt", "a.exe", ""]) {
    const response = await fetch(`${address}file?${new URLSearchParams({ name })}`, { method: "POST", body: "姓名\n某" });
    assert.equal(response.status, 400, name);
  }
  assert.equal(await status(`${address}picture?name=../../outside.png`), 400);
  assert.equal((await send(edit(["no_such_setting"], 1))).status, 400);
  assert.deepEqual(contents(outer), before);
});

test("a kill loses no change that was confirmed, and leaves the settings whole", async (t) => {
  const dir = folder({ ...SMALL, "exhibition.toml": "# 留着\ncostume = false\n" });
  const { send, kill } = await studio(t, dir);
  const confirmed = [];
  const writes = Array.from({ length: 40 }, async (_, number) => {
    const response = await send(edit(["fixed_answers", `问题${number}`], "答案"));
    if (response.ok && confirmed.push(number) === 10) await kill();
  });
  await Promise.allSettled(writes);
  assert.ok(confirmed.length >= 10);
  assert.equal(docent("check", dir).status, 0);
  assert.match(settings(dir), /# 留着/);
  const again = await overview((await studio(t, dir)).address);
  for (const number of confirmed) assert.equal(again.settings.fixed_answers[`问题${number}`], "答案");
});

test("a dismissed question leaves the list for good, and changes no setting", async (t) => {
  const sent = `${JSON.stringify({ question: "林秀芳离婚了吗", about: null, reason: "unanswered" })}\n`;
  const dir = folder({ ...SMALL, ".visitors-questions.jsonl": sent });
  const page = await desk(t, browser, (await studio(t, dir)).address);
  await open(page, "Visitors' questions");
  await page.getByText("1 unanswered, 0 wrong").click();
  await page.getByText("its wording becomes public").waitFor();
  await press(page, "Dismiss, and publish nothing");
  await page.getByText("No questions are waiting.").waitFor();
  assert.equal(settings(dir), SMALL["exhibition.toml"]);
  assert.deepEqual((await overview((await studio(t, dir)).address)).questions, []);
});

test("rooms, the tour, pins and highlights start from what Docent has worked out", async (t) => {
  const dir = folder({
    "exhibition.toml": 'costume = false\n[[rooms]]\nname = "临展厅"\n',
    "objects.csv": "藏品编号,名称,展厅\nA-2,银项圈,第二展厅\nA-1,蜡染背扇,第一展厅\nA-3,百鸟衣,第二展厅\n",
    "articles/参观路线.md": "先看蜡染背扇，再看银项圈。",
    "media/平面图.png": PICTURE,
    "media/身份证/某人.png": PICTURE,
  });
  const { address } = await studio(t, dir);
  const page = await desk(t, browser, address);
  const card = (name) => page.locator(".card", { has: page.getByRole("heading", { name, exact: true }) });
  /** The overview, once the server has a change that the page shows at once. */
  async function until(fits) {
    for (let tries = 0; ; tries++) {
      const own = await overview(address);
      if (fits(own)) return saved(page).then(() => own);
      assert.ok(tries < 600, `${fits}: ${JSON.stringify(own.settings)}`);
      await page.waitForTimeout(100);
    }
  }
  const stops = ({ hall }) => hall.tour.map((stop) => stop.entry.id.slice(-1)).join("");
  await open(page, "About the exhibition");
  await page.locator(".plan img").waitFor();
  assert.equal(await page.locator("option", { hasText: "身份证" }).count(), 0);

  await card("Rooms").getByRole("button", { name: "Remove" }).click();
  await until(({ hall }) => hall.rooms.length === 2);
  await page.getByLabel("Its text").nth(1).selectOption({ label: "None" });
  const edited = await until(({ settings }) => settings.rooms.length === 2);
  assert.deepEqual(edited.settings.rooms, [{ name: "第一展厅" }, { name: "第二展厅", text: "" }]);

  for (const [label, pinOf] of [["第一展厅", (hall) => hall.rooms[0].at], ["2. 银项圈", (hall) => hall.tour[1].at]]) {
    await page.getByLabel("Choose a room or a stop").selectOption({ label });
    await page.waitForFunction(() => document.querySelector(".plan img").naturalWidth > 0);
    const { width, height } = await page.locator(".plan img").boundingBox();
    const share = label === "第一展厅" ? 0.25 : 0.75;
    await page.locator(".plan img").click({ position: { x: width * share, y: height * share } });
    const { hall } = await until((own) => pinOf(own.hall));
    assert.ok(pinOf(hall).every((thousandths) => Math.abs(thousandths - 1000 * share) <= 30), String(pinOf(hall)));
    await page.locator(".pin", { hasText: label }).waitFor();
  }

  await page.getByLabel("Add a highlight").selectOption({ label: "百鸟衣" });
  await until(({ hall }) => hall.highlights.length === 3);
  await page.getByLabel("Add a stop").selectOption({ label: "百鸟衣" });
  await until((own) => stops(own) === "123");
  await card("The tour").getByRole("button", { name: "Move up" }).first().click();
  await until((own) => stops(own) === "213");
  for (const left of ["13", "3", ""]) {
    await card("The tour").getByRole("button", { name: "Remove" }).first().click();
    await until((own) => stops(own) === left);
  }
  assert.match(settings(dir), /^tour = \[\]$/m);
  await page.getByLabel("Its picture").selectOption({ label: "None" });
  await page.locator(".plan").waitFor({ state: "detached" });
  assert.match(settings(dir), /^plan = ""$/m);
});

test("she is asked before ids change, and told of a number that is taken out", async (t) => {
  const dir = folder({ ...SMALL, "inheritors.csv": "姓名,项目名称\n林秀芳,蜡染\n" });
  const page = await desk(t, browser, (await studio(t, dir)).address);
  await open(page, "What will be public");
  const questions = [];
  page.once("dialog", (dialog) => questions.push(dialog.message()) && dialog.dismiss());
  await switchOf(page, "项目名称", true).click();
  await saved(page);
  assert.match(questions.join(), /Printed labels/);
  assert.equal(settings(dir), SMALL["exhibition.toml"]);

  await open(page, "About the exhibition");
  await page.getByLabel("Phone", { exact: true }).fill("13800138000");
  await page.keyboard.press("Tab");
  await press(page, "Publish this number");
  await page.getByText("looks like a personal number").waitFor({ state: "detached" });
  assert.match(settings(dir), /approve\.number\."?13800138000"? = true/);
});

const isOffline = !Object.values(networkInterfaces()).flat().some(({ family, internal }) => family === "IPv4" && !internal);

test("the hall's Wi-Fi has the site and none of the Studio, until she stops it", { skip: isOffline && "no network" }, async (t) => {
  const dir = folder(SMALL);
  const { address } = await studio(t, dir);
  const page = await desk(t, browser, address);
  await open(page, "Publish");
  await run(page, "Publish on the hall's Wi-Fi");
  const hall = `http://127.0.0.1:${new URL(await page.textContent(".served .path")).port}`;
  assert.match(await (await fetch(`${hall}/records/inheritor-1.html`)).text(), /林秀芳/);
  for (const path of ["/overview", `${new URL(address).pathname}overview`, "/inheritors.csv"]) {
    assert.equal((await fetch(hall + path)).status, 404, path);
  }
  writeFileSync(join(dir, "inheritors.csv"), "id,姓名\n1,王阿勇\n");
  await page.getByText("changed since you published").waitFor();
  assert.equal(await page.locator("[data-job=done]").count(), 0);
  await press(page, "Stop");
  await page.locator(".served").waitFor({ state: "detached" });
  await saved(page);
  await assert.rejects(fetch(hall));
});

test("a costume fact is hidden from the preview's answer, and can be brought back", async (t) => {
  const dir = folder({ ...SMALL, "exhibition.toml": "" });
  const { address, send } = await studio(t, dir);
  const page = await desk(t, browser, address);
  const question = "冕冠上的冕旒有多少串";
  const cited = async () => (await (await send({ Ask: question })).json()).Answer.citations.map(({ record, quote }) => `${record}/${quote}`);
  const before = await cited();
  await open(page, "Preview and ask");
  await page.getByLabel("Question", { exact: true }).fill(question);
  await press(page, "Ask");
  await page.getByRole("button", { name: "Hide this fact" }).first().click();
  await page.getByText("Hidden costume facts").waitFor();
  const [{ label }] = (await overview(address)).inventory.hidden_costume;
  assert.ok(before.includes(`costume:${label}`), label);
  assert.ok(!(await cited()).includes(`costume:${label}`));
  await switchOf(page, label, false).click();
  await page.getByText("Hidden costume facts").waitFor({ state: "detached" });
  assert.deepEqual(await cited(), before);
});

const SCREENS = ["files", "public", "about", "preview", "publish", "labels", "translation", "questions"];

for (const [language, first] of [["zh", "放入资料"], ["en", "Your files"]]) {
  test(`every screen opens in ${language}, and fits the window`, async (t) => {
    const sorted = Object.entries(OFFICE).map(([path, bytes]) => [path.replace(/^(?=.*png$)/, "media/").replace("展陈文字", "articles"), bytes]);
    const dir = folder({ ...Object.fromEntries(sorted), "exhibition.toml": 'title = "经纬之间"\ncostume = false\n' });
    const page = await desk(t, browser, (await studio(t, dir, language)).address, language);
    assert.equal(await page.textContent("h1"), first);
    for (const [place, screen] of SCREENS.entries()) {
      const link = page.locator("nav [aria-current]").nth(place);
      await link.click();
      await page.locator("h1", { hasText: await link.textContent() }).waitFor();
      if (screen === "preview") {
        await page.fill(".ask input", "林秀芳哪年出生？");
        await page.press(".ask input", "Enter");
        assert.match(await page.textContent("[data-answer]"), /1953/);
        await page.frameLocator("iframe").locator("main").waitFor();
      }
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), screen);
      if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${language}-${screen}.png`) });
    }
  });
}
