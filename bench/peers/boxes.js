// From the detector's map of probabilities to rectangles around lines of text, at RapidOCR 3.10's settings.
// A rectangle is its centre `x, y`, the direction `cos, sin` of its `width`, and its `height`.

const [PIXEL_THRESHOLD, BOX_THRESHOLD, UNCLIP, LEAST_SIDE, MOST_BOXES] = [0.3, 0.5, 1.6, 3, 1000];

/** The pixels over the threshold, dilated by 2 × 2. */
function mask(map, width) {
  const on = new Uint8Array(map.length + width + 1);
  for (let at = 0; at < map.length; at++) {
    if (map[at] <= PIXEL_THRESHOLD) continue;
    on[at] = on[at + width] = 1;
    if ((at + 1) % width) on[at + 1] = on[at + width + 1] = 1;
  }
  return on.subarray(0, map.length);
}

/** Clears each 8-connected region run by run, and yields the ends of its runs. */
function* regions(on, width) {
  for (let seed = on.indexOf(1); seed >= 0; seed = on.indexOf(1, seed)) {
    const [ends, waiting] = [[], [seed]];
    while (waiting.length) {
      const at = waiting.pop();
      if (!on[at]) continue;
      const y = Math.floor(at / width);
      const row = y * width;
      let [left, right] = [at - row, at - row];
      while (left > 0 && on[row + left - 1]) left--;
      while (right < width - 1 && on[row + right + 1]) right++;
      on.fill(0, row + left, row + right + 1);
      ends.push([left, y], [right, y]);
      const [from, to] = [Math.max(left - 1, 0), Math.min(right + 1, width - 1)];
      for (const next of [row - width, row + width].filter((own) => own >= 0 && own < on.length)) {
        for (let x = from; x <= to; x++) if (on[next + x] && (x === from || !on[next + x - 1])) waiting.push(next + x);
      }
    }
    yield ends;
  }
}

function hull(points) {
  const turnsLeft = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
  const half = (sorted) => {
    const chain = [];
    for (const point of sorted) {
      while (chain.length > 1 && !turnsLeft(chain.at(-2), chain.at(-1), point)) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  points.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(points), ...half(points.reverse())];
}

/** The least rectangle has a side along one of the hull's. Its width is the side nearer to level. */
function leastRectangle(corners) {
  const along = ([x, y], number) => {
    const next = corners[(number + 1) % corners.length];
    const angle = Math.atan2(next[1] - y, next[0] - x);
    const level = angle - (Math.PI / 2) * Math.round(angle / (Math.PI / 2));
    const [cos, sin] = [Math.cos(level), Math.sin(level)];
    const extent = (values) => [(Math.max(...values) + Math.min(...values)) / 2, Math.max(...values) - Math.min(...values)];
    const [u, width] = extent(corners.map((point) => point[0] * cos + point[1] * sin));
    const [v, height] = extent(corners.map((point) => point[1] * cos - point[0] * sin));
    return { x: u * cos - v * sin, y: u * sin + v * cos, cos, sin, width, height };
  };
  return corners.map(along).reduce((best, own) => (own.width * own.height < best.width * best.height ? own : best));
}

function meanWithin({ x, y, cos, sin, width, height }, map, mapWidth) {
  let [total, count] = [0, 0];
  for (let v = -height / 2; v <= height / 2; v++) {
    for (let u = -width / 2; u <= width / 2; u++, count++) {
      total += map[Math.round(y + u * sin + v * cos) * mapWidth + Math.round(x + u * cos - v * sin)] ?? 0;
    }
  }
  return total / count;
}

export function boxes(map, width) {
  const found = [];
  for (const ends of [...regions(mask(map, width), width)].slice(0, MOST_BOXES)) {
    const box = leastRectangle(hull(ends));
    if (Math.min(box.width, box.height) < LEAST_SIDE || meanWithin(box, map, width) < BOX_THRESHOLD) continue;
    const growth = (UNCLIP * box.width * box.height) / (box.width + box.height);
    found.push({ ...box, width: box.width + growth, height: box.height + growth });
  }
  return found;
}
