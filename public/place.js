// Keeps the visitor's place on each page of the tab's history, so that Back finds it as it was left.

/** @typedef {{ y?: number, open?: string[], link?: string, values?: Record<string, string> }} Place */

const base = new URL(".", location.href).href;
/** A page that has been still for so many frames is taken to be whole. */
const STILL_FRAMES = 30;

let entry = "";
/** @type {Place} */
let place = {};
/** While a page is being drawn again, its scroll position is not yet the visitor's. */
let restoring = 0;

/** @returns {string} */
function key() {
  return `docent-place-2 ${entry} ${base}`;
}

/** @returns {void} */
function store() {
  if ("forgotten" in document.documentElement.dataset) return;
  try {
    sessionStorage.setItem(key(), JSON.stringify(place));
  } catch {
    // Where storage is refused, Back opens a page at its top.
  }
}

/**
 * Each part that folds, by its heading and by how many before it have the same.
 * @returns {Map<string, HTMLDetailsElement>}
 */
function foldingParts() {
  const [parts, counts] = [new Map(), new Map()];
  for (const part of document.querySelectorAll("details")) {
    const heading = part.firstElementChild?.textContent;
    counts.set(heading, (counts.get(heading) ?? 0) + 1);
    parts.set(`${counts.get(heading)} ${heading}`, part);
  }
  return parts;
}

/** @returns {void} */
function leave() {
  if (restoring) return;
  const open = [...foldingParts()].filter(([, part]) => part.open).map(([name]) => name);
  place = { ...place, y: scrollY, open };
  store();
}

/** @returns {void} */
function stopRestoring() {
  cancelAnimationFrame(restoring);
  restoring = 0;
}

/**
 * Follows the page as its parts arrive, until it is whole or the visitor takes over.
 * @param {number} stillFrames
 * @param {{ y: number, height: number }} [last] How the last frame left the page.
 * @returns {void}
 */
function restore(stillFrames, last) {
  const [before, height] = [scrollY, document.documentElement.scrollHeight];
  // A scroll bar or a screen reader moves the page without a key or a touch.
  if (last && last.height === height && last.y !== before) return stopRestoring();
  const parts = foldingParts();
  place.open?.forEach((name) => parts.get(name)?.setAttribute("open", ""));
  if (place.y !== undefined) scrollTo(0, place.y);
  else if (location.hash.includes("?quote=")) document.querySelector(".record > :not(.questions) mark")?.scrollIntoView({ block: "center" });
  else return stopRestoring();
  const isStill = scrollY === before && !document.querySelector("#splash, .waiting:not(.memory)");
  const left = { y: scrollY, height: document.documentElement.scrollHeight };
  if (stillFrames < STILL_FRAMES) restoring = requestAnimationFrame(() => restore(isStill ? stillFrames + 1 : 0, left));
  else stopRestoring();
  // The keyboard goes on from the link that the visitor had followed.
  if (place.link && document.activeElement?.matches("main")) {
    [...document.querySelectorAll("a")].find((link) => link.closest("main") && link.hash === place.link)?.focus({ preventScroll: true });
  }
}

/** @returns {void} */
function arrive() {
  stopRestoring();
  const isFirst = !entry;
  entry = history.state?.entry ?? Math.random().toString(36).slice(2);
  history.replaceState({ isFirst, ...history.state, entry }, "");
  try {
    place = JSON.parse(sessionStorage.getItem(key()) ?? "{}");
  } catch {
    place = {};
  }
  if (place.y === undefined && !isFirst) scrollTo(0, 0);
  restoring = requestAnimationFrame(() => restore(0));
}

history.scrollRestoration = "manual";
arrive();
addEventListener("hashchange", () => {
  place.link = location.hash;
  leave();
  arrive();
  document.querySelector("main")?.focus({ preventScroll: true });
});
addEventListener("pagehide", leave);
document.addEventListener("visibilitychange", leave);
for (const name of ["pointerdown", "keydown", "wheel", "click"]) addEventListener(name, stopRestoring, { capture: true, passive: true });

Object.assign(globalThis, {
  place: {
    get: (/** @type {string} */ name) => place.values?.[name] ?? "",
    set(/** @type {string} */ name, /** @type {string} */ value) {
      place.values = { ...place.values, [name]: value };
      store();
    },
    backOr: (/** @type {string} */ hash) => (history.state?.isFirst ? location.replace(hash) : history.back()),
  },
});

export {};
