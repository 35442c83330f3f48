// Drives the system's Firefox and WebKitGTK, which Playwright can't, through their own WebDriver servers.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { folder, freePort } from "./docent.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const PATIENCE = 180_000;

const BROWSERS = {
  Firefox: {
    command: (port) => ["geckodriver", "--port", port],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"], prefs: { "network.proxy.type": 0, "intl.accept_languages": "zh-CN" } } },
  },
  // It has no headless mode.
  WebKitGTK: { command: (port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`], capabilities: {} },
};

/** What `attempt` gives as soon as that is something. */
async function until(attempt, what) {
  let failure;
  for (const end = Date.now() + PATIENCE; Date.now() < end; await setTimeout(100)) {
    const value = await attempt().catch((error) => void (failure = error));
    if (value) return value;
  }
  assert.fail(`no ${what}: ${failure}`);
}

export async function drive(t, name) {
  const [port, home, { command, capabilities }] = [await freePort(), folder(), BROWSERS[name]];
  const [program, ...words] = command(port);
  const env = { PATH: process.env.PATH, HOME: home, LANGUAGE: "zh_CN", LANG: "C.UTF-8" };
  const driver = spawn(program, words, { env, detached: true, stdio: "ignore" });
  t.after(() => process.kill(-driver.pid));
  const call = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  await until(() => call("status"), "driver");
  const { sessionId } = await call("session", { capabilities: { alwaysMatch: capabilities } });
  const send = (path, body) => call(`session/${sessionId}/${path}`, body);
  const act = (selector, action, body) =>
    until(async () => {
      const element = await send("element", { using: "css selector", value: selector });
      await send("execute/sync", { script: "arguments[0].scrollIntoView({ block: 'center' })", args: [element] });
      await send(`element/${element[ELEMENT]}/${action}`, body);
      return true;
    }, selector);
  const run = (script, ...args) => send("execute/sync", { script: `return (${script})(...arguments)`, args });
  return {
    goto: (url) => send("url", { url }),
    back: () => send("back", {}),
    // Firefox's own command goes past the service worker.
    reload: async () => {
      await run(() => void Object.assign(window, { isOld: true }).setTimeout(() => location.reload()));
      await until(() => run(() => !window.isOld), "new page");
    },
    click: (selector) => act(selector, "click", {}),
    type: (selector, text) => act(selector, "value", { text }),
    text: (selector) => until(() => run((own) => document.querySelector(own)?.textContent, selector), selector),
    run,
  };
}
