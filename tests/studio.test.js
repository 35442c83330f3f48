// The Studio, as a curator uses it. With SHOTS naming a folder, a picture of each screen is saved there.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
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
  assert.equal((await pictures()).length, 1);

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

test("a kill loses no change that was confirmed, and leaves no half of a file", async (t) => {
  const dir = folder({ ...SMALL, "exhibition.toml": "# 留着\ncostume = false\n" });
  const { address, send, kill } = await studio(t, dir);
  const upload = request(`${address}file?name=half.csv`, { method: "POST", headers: { "Content-Length": 1000 }, agent: false });
  upload.on("error", () => {}).write("姓名\n某");
  const confirmed = [];
  const writes = Array.from({ length: 40 }, async (_, number) => {
    const response = await send(edit(["fixed_answers", `问题${number}`], "答案"));
    if (response.ok && confirmed.push(number) === 10) await kill();
  });
  await Promise.allSettled(writes);
  assert.ok(confirmed.length >= 10);
  assert.equal(docent("check", dir).status, 0);
  assert.deepEqual(readdirSync(dir).filter((name) => !name.startsWith(".")).sort(), ["exhibition.toml", "inheritors.csv"]);
  assert.match(settings(dir), /# 留着/);
  const again = await (await fetch(`${(await studio(t, dir)).address}overview`)).json();
  for (const number of confirmed) assert.equal(again.settings.fixed_answers[`问题${number}`], "答案");
});

const SCREENS = ["files", "public", "about", "preview", "publish", "labels", "translation", "questions"];

for (const [language, first] of [["zh", "放入资料"], ["en", "Your files"]]) {
  test(`every screen opens in ${language}, and fits the window`, async (t) => {
    const sorted = Object.entries(OFFICE).map(([path, bytes]) => [path.replace(/^(?=.*png$)/, "media/").replace("展陈文字", "articles"), bytes]);
    const dir = folder({ ...Object.fromEntries(sorted), "exhibition.toml": 'title = "经纬之间"\ncostume = false\n' });
    const page = await desk(t, browser, (await studio(t, dir, language)).address);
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
