// What can't wait for the app. The builder puts this script into the page itself, and it is written for browsers from 2017.

(function () {
  const root = document.documentElement;
  const base = location.href.replace(/[?#].*/, "").replace(/[^/]*$/, "");
  /** The smallest wasm modules that have a reference type, which the app needs, and a SIMD vector, which the models do. */
  const HEADER = [0, 97, 115, 109, 1, 0, 0, 0];
  const REFERENCE = [1, 5, 1, 96, 1, 111, 0];
  const VECTOR = [1, 5, 1, 96, 1, 123, 0];
  const RECORD = /^#\/record\/((?:inheritor|project|object|article)(?::|%3A)[^?]+)/;
  const PATIENCE_MILLISECONDS = 8000;
  /** Two hosts of one site may disagree on its version for a while, which must not send the page to and fro. */
  const REST_MILLISECONDS = 60000;

  /**
   * It is compiled, since an old browser's security policy refuses that.
   * @param {number[]} section
   * @returns {boolean}
   */
  function runs(section) {
    try {
      return Boolean(new WebAssembly.Module(new Uint8Array(HEADER.concat(section))));
    } catch (_) {
      return false;
    }
  }

  /**
   * A browser that has them reads the option, before it finds that the address is none.
   * @returns {boolean}
   */
  function hasModuleWorkers() {
    let isRead = false;
    /** @type {WorkerOptions} */
    const options = {
      get type() {
        isRead = true;
        return /** @type {const} */ ("module");
      },
    };
    try {
      new Worker("http://[", options);
    } catch (_) {
      // No worker is wanted.
    }
    return isRead;
  }

  /**
   * Nothing if it can't be had soon.
   * @param {string} path
   * @param {RequestCache} cache
   * @returns {Promise<string>}
   */
  function text(path, cache) {
    const fetched = fetch(base + path, { cache }).then((response) => (response.ok ? response.text() : ""));
    return Promise.race([fetched.catch(() => ""), new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, ""))]);
  }

  /** @returns {boolean} */
  function isEnglish() {
    let chosen = null;
    try {
      chosen = localStorage.getItem("docent-language-1");
    } catch (_) {
      // Some private windows refuse their storage.
    }
    return !(root.dataset.language || chosen || navigator.language || "zh").startsWith("zh");
  }

  /**
   * The plain page of the record in the address, if there is one. `RecordId::page` and `write_lists` name them.
   * @returns {Promise<string | undefined>}
   */
  async function plainPage() {
    const match = RECORD.exec(location.hash);
    if (!match) return undefined;
    const id = decodeURIComponent(match[1]);
    if (id.length <= 60 && /^[a-z]+:[a-z0-9-]*$/.test(id)) return `records/${id.replace(":", "-")}.html`;
    const lists = Number(root.dataset.pageLists);
    const sum = id.split("").reduce((total, unit) => total + unit.charCodeAt(0), 0);
    return lists ? JSON.parse((await text(`records/pages-${sum % lists}.json`, "default")) || "{}")[id] : undefined;
  }

  /** @returns {Promise<void>} */
  async function leaveForPlainPages() {
    const page = await plainPage().catch(() => undefined);
    location.replace(base + (page || "records/index.html") + (isEnglish() ? "#en" : ""));
  }

  /**
   * Shows a label's record from its plain page, until the app has drawn its own.
   * @returns {Promise<void>}
   */
  async function showRecord() {
    const hash = location.hash;
    const page = navigator.onLine && (await plainPage());
    const html = page && (await text(page, "no-cache"));
    if (!html) return;
    if (document.readyState === "loading") await new Promise((resolve) => document.addEventListener("readystatechange", resolve));
    const plain = new DOMParser().parseFromString(html, "text/html");
    const half = plain.querySelector(isEnglish() ? ".half:last-of-type" : ".half");
    const splash = document.getElementById("splash");
    if (!half || !splash || location.hash !== hash) return;
    half.querySelectorAll(".language, .button, footer, .particulars > :not(.facts)").forEach((part) => part.remove());
    half.querySelectorAll("[src]").forEach((medium) => medium.setAttribute("src", (medium.getAttribute("src") || "").slice("../".length)));
    half.querySelectorAll("a").forEach((link) => link.removeAttribute("href"));
    const shown = Object.assign(document.createElement("div"), { id: "early" });
    root.lang = half.getAttribute("lang") || root.lang;
    shown.append(half.children[0], half.children[1].children[0]);
    splash.prepend(shown);
    splash.dataset.early = "";
    settle();
  }

  /**
   * Takes the splash screen away once the app has something better. A record stays above the app's word of a failure.
   * @returns {void}
   */
  function settle() {
    const splash = document.getElementById("splash");
    if (!splash || !("started" in root.dataset)) return;
    if (!RECORD.test(location.hash)) return splash.remove();
    splash.querySelectorAll("#splash > h1").forEach((title) => title.remove());
    if ("early" in splash.dataset) splash.dataset.early = document.querySelector("main .trouble") ? "failed" : "";
    if (!document.querySelector("main > .waiting, main > .trouble, main > .page > .waiting, main > .page > .trouble")) splash.remove();
  }

  /**
   * Opens the site's new version if the host has one, and then never ends.
   * @param {unknown} task What the new page is to take up.
   * @returns {Promise<void>}
   */
  async function renew(task) {
    if ("unsaved" in root.dataset) return;
    const html = navigator.onLine ? await text("", "reload") : "";
    const version = (/data-version="(\w+)"/.exec(html) || [])[1];
    if (!version || version === root.dataset.version) return;
    const state = history.state || {};
    if (state.movedTo === version && Date.now() - state.movedAt < REST_MILLISECONDS) return;
    history.replaceState(Object.assign({}, state, { movedTo: version, movedAt: Date.now(), task }), "");
    // On a slow link the service worker would else give the old page again.
    if (window.caches) {
      const page = new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8", Date: new Date().toUTCString() } });
      await (await caches.open(`docent-chunks-1 ${base}`)).put(`${base}next-page`, page).catch(() => null);
    }
    location.reload();
    await new Promise(() => null);
  }

  /**
   * @param {unknown} error
   * @returns {Promise<void>}
   */
  async function failToStart(error) {
    console.error(error);
    if (error instanceof SyntaxError || error instanceof WebAssembly.CompileError) return leaveForPlainPages();
    await renew(null).catch(() => null);
    document.querySelectorAll("[data-opening]").forEach((note) => note.toggleAttribute("hidden", note.getAttribute("data-opening") !== "failed"));
  }

  if (!runs(REFERENCE) || !hasModuleWorkers()) return void leaveForPlainPages();
  if (!runs(VECTOR)) root.dataset.noSimd = "";
  const state = history.state || {};
  Object.assign(window, { renew, failToStart, unfinished: state.task });
  if (state.task) history.replaceState(Object.assign({}, state, { task: null }), "");
  addEventListener("error", (event) => event.target instanceof HTMLScriptElement && failToStart(event), true);
  addEventListener("click", (event) => event.target instanceof Element && event.target.id === "reload" && location.reload());
  addEventListener("hashchange", () => "started" in root.dataset && document.querySelectorAll("#splash").forEach((splash) => splash.remove()));
  const observer = new MutationObserver(() => ("started" in root.dataset && !document.getElementById("splash") ? observer.disconnect() : settle()));
  observer.observe(root, { childList: true, subtree: true, attributeFilter: ["data-started"] });
  // A shared screen may be about to drop the last visitor's page.
  if (!/[?&]kiosk/.test(location.search)) showRecord().catch(() => null);
})();
