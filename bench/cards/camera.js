// Turns a card's HTML into a flat scan, a photograph, or a photograph of a worn card.

const SHORTEST = 900;
const LONGEST = 1600;
const SMALLEST_TEXT = 18;
const BACKDROPS = [
  "linear-gradient(#e6e2d8, #c9c4b8)",
  "linear-gradient(120deg, #565b61, #2c2f33)",
  "radial-gradient(#8f2a24, #571512)",
  "repeating-linear-gradient(2deg, #94663c 0 9px, #865a33 13px, #a0734a 31px, #7b512c 34px, #94663c 47px)",
  "repeating-linear-gradient(#0000 0 86px, #c8c5bd 86px 92px), repeating-linear-gradient(90deg, #85888a 0 240px, #c8c5bd 240px 246px)",
  "repeating-linear-gradient(45deg, #2f4a63 0 3px, #39566f 3px 6px)",
];

export function chooseCondition(dice) {
  const roll = dice.between(0, 1);
  if (roll < 0.3) return "clean";
  return roll < 0.75 ? "photo" : "worn";
}

const layer = (style, inner = "") => `<div style="position:absolute;inset:0;${style}">${inner}</div>`;
const spot = (dice, size, colours) =>
  `radial-gradient(${size * dice.between(0.6, 1.4)}% ${size}% at ${dice.between(5, 95)}% ${dice.between(5, 95)}%, ${colours})`;

function wear(dice) {
  const several = (low, high, make) => Array.from({ length: dice.whole(low, high) }, make);
  const stains = several(3, 6, () => spot(dice, dice.between(5, 22), "#8a5a2026 55%, #6b40144d 92%, #0000"));
  const point = () => `${dice.between(0, 100)} ${dice.between(0, 100)}`;
  const reach = (most) => `${dice.between(-most, most)} ${dice.between(-most, most)}`;
  const scratches = several(8, 20, () => `<path d="M${point()}q${reach(12)} ${reach(30)}" vector-effect="non-scaling-stroke"
    stroke="${dice.pick(["#fff9", "#fff6", "#3216"])}" stroke-width="${dice.between(0.5, 1.5)}"/>`);
  return (
    layer(`background:${stains.join()};box-shadow:inset 0 0 50px #5a3a1466`) +
    layer(`background:${spot(dice, 55, "#e8dfc855, #0000")}, rgb(226 214 184 / ${dice.between(0.05, 0.18)})`) +
    layer("", `<svg width="100%" height="100%" viewBox="0 0 100 100" preserveAspectRatio="none" fill="none">${scratches.join("")}</svg>`)
  );
}

function light(dice) {
  const shade = `linear-gradient(${dice.between(0, 360)}deg, #0000 25%, rgb(15 10 5 / ${dice.between(0.12, 0.4)}))`;
  const glare = spot(dice, dice.between(15, 40), `rgb(255 255 250 / ${dice.between(0.1, 0.45)}), #fff0`);
  return layer(`background:${glare}, ${shade}, ${dice.pick(["#ffb4500f", "#78aaff0f", "#0000"])}`);
}

// Runs in the page. The shadow root keeps a layout's style rules away from the scene around it.
function mount({ html, texts }) {
  document.body.innerHTML = `<div id="scene" style="position:relative;overflow:hidden">
    <div id="lens" style="position:absolute;inset:0"><div id="sheet" style="position:absolute;width:max-content;background:#fff">
    <div id="card" style="display:flow-root;isolation:isolate"></div></div></div></div>`;
  const host = document.getElementById("card");
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = html;
  const sizes = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (texts.some((text) => data.includes(text))) sizes.push(parseFloat(getComputedStyle(parentElement).fontSize));
  }
  const { scrollWidth: width, scrollHeight: height } = host;
  const bare = (text) => text.replace(/\s/g, "");
  const missing = texts.filter((text) => !bare(root.textContent).includes(bare(text)));
  return { width, height, textSize: Math.min(24, ...sizes), missing };
}

// Runs in the page. Measures the tilted card, then frames it so that no corner is cut off.
function frame({ tilt, margin, wanted, longest, backdrop, blur, marks, lighting, grain }) {
  const [scene, lens, sheet] = ["scene", "lens", "sheet"].map((id) => document.getElementById(id));
  sheet.insertAdjacentHTML("beforeend", marks);
  sheet.style.transform = tilt;
  if (margin) sheet.style.boxShadow = "4px 8px 18px #0007";
  const box = sheet.getBoundingClientRect();
  const pad = margin * Math.min(box.width, box.height);
  const natural = [box.width + 2 * pad, box.height + 2 * pad];
  const scale = Math.min(longest / Math.max(...natural), Math.max(wanted.scale, wanted.side / Math.max(...natural)));
  const [width, height] = natural.map((side) => Math.round(side * scale));
  Object.assign(lens.style, { transformOrigin: "0 0", transform: `scale(${scale}) translate(${pad - box.x}px, ${pad - box.y}px)` });
  Object.assign(scene.style, { width: `${width}px`, height: `${height}px`, background: backdrop, filter: blur ? `blur(${blur}px)` : "" });
  scene.insertAdjacentHTML("beforeend", lighting);
  if (grain) {
    // Outside the scene, because a sensor adds its noise after the lens has blurred.
    const canvas = Object.assign(document.createElement("canvas"), { width, height, style: "position:absolute;left:0;top:0" });
    const image = new ImageData(width, height);
    let state = grain.seed;
    for (let at = 0; at < image.data.length; at += 4) {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      image.data[at] = image.data[at + 1] = image.data[at + 2] = state >>> 24;
      image.data[at + 3] = grain.strength;
    }
    canvas.getContext("2d").putImageData(image, 0, 0);
    document.body.append(canvas);
  }
  return { width, height, scale };
}

function chooseShot(condition, size, dice) {
  if (condition === "clean") return { tilt: "none", margin: 0, backdrop: "#fff", blur: 0, marks: "", lighting: "", grain: null };
  const turn = (axis, most) => `rotate${axis}(${dice.between(-most, most)}deg)`;
  return {
    tilt: `perspective(${1.8 * Math.max(size.width, size.height)}px) ${turn("X", 8)} ${turn("Y", 8)} ${turn("Z", dice.pick([2, 4, 8]))}`,
    margin: dice.between(0.03, 0.1),
    backdrop: dice.pick(BACKDROPS),
    blur: dice.between(0.3, 0.95),
    marks: condition === "worn" ? wear(dice) : "",
    lighting: light(dice),
    grain: { seed: dice.whole(1, 2 ** 30), strength: dice.whole(8, 24) },
  };
}

export async function openCamera(browser) {
  const page = await browser.newPage({ viewport: { width: LONGEST, height: LONGEST } });
  await page.setContent(`<!doctype html><html lang="zh-CN" style="overflow:hidden"><body style="margin:0;font-family:'Noto Sans CJK SC'">`);
  return async function shoot(html, texts, condition, dice) {
    const size = await page.evaluate(mount, { html, texts });
    if (size.missing.length) throw new Error(`In the truth but not on the card: ${size.missing.join(", ")}`);
    const wanted = { side: dice.between(SHORTEST, LONGEST), scale: (SMALLEST_TEXT + 1) / size.textSize };
    const { width, height, scale } = await page.evaluate(frame, { ...chooseShot(condition, size, dice), wanted, longest: LONGEST });
    const jpeg = await page.screenshot({ type: "jpeg", quality: dice.whole(70, 88), clip: { x: 0, y: 0, width, height } });
    return { jpeg, tooSmall: size.textSize * scale < SMALLEST_TEXT };
  };
}
