// A shared screen in the hall. With `?kiosk` in the address, or `?kiosk=SECONDS`, a pause makes it forget the visitor.

const USUAL_SECONDS = 120;
const WARNING_SECONDS = 15;
/** A screen that nobody uses looks for a new version so often. */
const RENEWAL_SECONDS = 600;

const home = new URL(".", location.href).href;
const VISIT_KEY = `docent-visit-2 ${home}`;

/**
 * Marks this page of the history as the present visitor's. One of an earlier visitor becomes the first page.
 * @returns {void}
 */
function claimPage() {
  const visit = sessionStorage.getItem(VISIT_KEY) ?? String(Math.random());
  sessionStorage.setItem(VISIT_KEY, visit);
  const isOwn = [visit, undefined].includes(history.state?.visit);
  history.replaceState({ ...(isOwn && history.state), visit }, "", isOwn ? undefined : home + location.search);
}

/** @returns {void} */
function forget() {
  // `place.js` would else store this page as it is left.
  document.documentElement.dataset.forgotten = "";
  try {
    // Keys without an address hold the language and the visitor's consent to answers from a relay.
    const own = Object.keys(localStorage).filter((key) => key.startsWith("docent-") && (key.endsWith(home) || !key.includes(" ")));
    // The choice of GPU or CPU is the device's.
    own.filter((key) => key !== "docent-backend-1").forEach((key) => localStorage.removeItem(key));
    Object.keys(sessionStorage).filter((key) => key.endsWith(home)).forEach((key) => sessionStorage.removeItem(key));
  } finally {
    history.replaceState(null, "", home + location.search);
    location.reload();
  }
}

/**
 * @param {number} seconds
 * @returns {void}
 */
function watch(seconds) {
  const notice = Object.assign(document.createElement("p"), { className: "notice kiosk-notice", role: "alert" });
  notice.textContent = "还在吗？碰一下屏幕可继续，否则将清除记录。Still there? Touch the screen, or this visit will be cleared.";
  // A screen that nobody has used has nothing to forget, unless a reload came in the middle of a visit.
  let touched = location.hash ? Date.now() : undefined;
  let renewed = Date.now();
  for (const name of ["pointerdown", "keydown", "wheel", "input", "change", "timeupdate", "hashchange"]) {
    addEventListener(name, () => (touched = Date.now()), { capture: true, passive: true });
  }
  const timer = setInterval(() => {
    if (globalThis.speechSynthesis?.speaking) touched = Date.now();
    const left = touched === undefined ? Infinity : seconds - (Date.now() - touched) / 1000;
    if (left > Math.min(WARNING_SECONDS, seconds / 2)) notice.remove();
    else if (!notice.isConnected) document.body.append(notice);
    if (touched === undefined && Date.now() - renewed > 1000 * RENEWAL_SECONDS) {
      renewed = Date.now();
      renew(null).catch(() => null);
    }
    if (left <= 0) {
      clearInterval(timer);
      forget();
    }
  }, 250);
}

const setting = new URLSearchParams(location.search).get("kiosk");
if (setting !== null) {
  document.documentElement.dataset.kiosk = "";
  watch(Number(setting) >= 2 ? Number(setting) : USUAL_SECONDS);
  // This script runs before the others, so they never see an earlier visitor's address.
  addEventListener("hashchange", claimPage);
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  claimPage();
}

export {};
