// PaddleOCR's usual pipeline at RapidOCR 3.10's settings: detect, turn each line upright, and recognise in batches.
// The browser's own code decodes, scales and cuts the picture, which is faster than OpenCV in wasm.

import { boxes } from "./boxes.js";
import { session } from "./runtime.js";

const [LONGEST_SIDE, LEAST_SHORT_SIDE, STRIDE] = [2000, 736, 32];
const [LINE_HEIGHT, ANGLE_WIDTH, LEAST_LINE_WIDTH, BATCH] = [48, 192, 320, 6];
const [COLUMN_FROM, ANGLE_THRESHOLD, TEXT_THRESHOLD] = [1.5, 0.9, 0.5];

const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** Draws a picture, and writes it to the left of `out`'s three planes, as blue, green and red from -1 to 1. */
function paint(out, [width, height], draw) {
  Object.assign(context.canvas, { width, height });
  draw();
  const { data } = context.getImageData(0, 0, width, height);
  const plane = out.length / 3;
  for (let y = 0, from = 0; y < height; y++) {
    for (let to = (y * plane) / height, end = to + width; to < end; to++, from += 4) {
      out[to] = data[from + 2] / 127.5 - 1;
      out[to + plane] = data[from + 1] / 127.5 - 1;
      out[to + 2 * plane] = data[from] / 127.5 - 1;
    }
  }
}

async function detect(detector, photo) {
  const sides = [photo.width, photo.height];
  const scale = Math.max(Math.min(1, LONGEST_SIDE / Math.max(...sides)), LEAST_SHORT_SIDE / Math.min(...sides));
  const [width, height] = sides.map((side) => Math.round((side * scale) / STRIDE) * STRIDE);
  const input = new Float32Array(3 * width * height);
  paint(input, [width, height], () => context.drawImage(photo, 0, 0, width, height));
  const { data } = await detector("float32", input, [1, 3, height, width]);
  // A column is read from its top, as a line.
  const laid = (box) => ({ ...box, cos: -box.sin, sin: box.cos, width: box.height, height: box.width });
  const lines = boxes(data, width).map((box) => (box.height >= COLUMN_FROM * box.width ? laid(box) : box));
  return lines.map((line) => ({ ...line, map: [width, height], aspect: line.width / line.height }));
}

/** Runs a network on `lines`, each cut from the photo and padded or squeezed to `width`. */
function run(network, photo, lines, width) {
  const size = 3 * LINE_HEIGHT * width;
  const input = new Float32Array(lines.length * size);
  for (const [number, line] of lines.entries()) {
    const own = Math.min(width, Math.ceil(LINE_HEIGHT * line.aspect));
    paint(input.subarray(number * size, (number + 1) * size), [own, LINE_HEIGHT], () => {
      context.setTransform(own / line.width, 0, 0, LINE_HEIGHT / line.height, own / 2, LINE_HEIGHT / 2);
      context.transform(line.cos, -line.sin, line.sin, line.cos, 0, 0);
      context.drawImage(photo, -line.x - 0.5, -line.y - 0.5, ...line.map);
    });
  }
  return network("float32", input, [lines.length, 3, LINE_HEIGHT, width]);
}

/** Greedy CTC. Class 0 is the blank. */
function decode({ data, dims: [, steps, classes] }, number, characters) {
  let [text, total, count, last] = ["", 0, 0, 0];
  for (let step = 0; step < steps; step++) {
    const start = (number * steps + step) * classes;
    let best = 0;
    let most = data[start];
    // Probabilities sum to one, so nothing can beat one of over a half.
    for (let at = 1; at < classes && most <= 0.5; at++) {
      if (data[start + at] > most) most = data[start + (best = at)];
    }
    if (best && best !== last) [text, total, count] = [text + characters[best], total + most, count + 1];
    last = best;
  }
  return text.trim() && total / count >= TEXT_THRESHOLD ? text : "";
}

/** Gives a function from a photo's file to its lines of text. */
export async function load(addresses, dictionary) {
  const [detector, classifier, recogniser] = [await session(addresses[0]), await session(addresses[1]), await session(addresses[2])];
  const characters = ["", ...dictionary, " "];
  return async (file) => {
    const photo = await createImageBitmap(file);
    const lines = await detect(detector, photo);
    const sorted = lines.toSorted((a, b) => a.aspect - b.aspect);
    for (let from = 0; from < sorted.length; from += BATCH) {
      const batch = sorted.slice(from, from + BATCH);
      const angles = (await run(classifier, photo, batch, ANGLE_WIDTH)).data;
      for (const [number, line] of batch.entries()) {
        if (angles[2 * number + 1] > ANGLE_THRESHOLD) Object.assign(line, { cos: -line.cos, sin: -line.sin });
      }
      const output = await run(recogniser, photo, batch, Math.max(LEAST_LINE_WIDTH, Math.floor(LINE_HEIGHT * batch.at(-1).aspect)));
      for (const [number, line] of batch.entries()) line.text = decode(output, number, characters);
    }
    photo.close();
    return lines.map((line) => line.text).filter(Boolean);
  };
}
