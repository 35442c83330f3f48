// The main path in the two other engines.

import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "./support/docent.js";
import { serve } from "./support/visit.js";
import { drive } from "./support/webdriver.js";

const site = build();

for (const name of ["Firefox", "WebKitGTK"]) {
  test(`${name} opens a label, stores the guide, and then scans, answers and leads a tour without its host`, { skip: process.platform !== "linux" }, async (t) => {
    const [host, page] = [await serve(t, site), await drive(t, name)];
    await page.goto(`${host.address}NOTICE.txt`);
    await page.run(() => localStorage.setItem("docent-language-1", "zh"));
    await page.goto(`${host.address}#/record/inheritor:2627`);
    assert.equal(await page.text("[data-record] h1"), "顾文霞");
    await page.click("a.brand[href]");
    await page.click("[data-action=store-offline]");
    await page.text("html[data-offline=ready]");
    host.stop();
    await page.reload();

    await page.click("[data-sample='1.jpg']");
    assert.equal(await page.text("[data-scan=done] [data-field=name]"), "顾文霞");
    await page.type("input[name=question]", "Who taught her?");
    await page.click(".chat [type=submit]");
    assert.match(await page.text("[data-answer]"), /金静芬|Jin Jingfen/);
    await page.click("a.brand");
    await page.click("[data-action=tour]");
    await page.click("[data-action=next-stop]");
    await page.text("[data-stop='2'] .plan");
    await page.back();
    assert.equal(await page.text("[data-stop='1'] .pin"), "1");
  });
}
