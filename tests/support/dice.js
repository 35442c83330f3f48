// Seeded chance: the same seed gives the same draws.

import { createHash } from "node:crypto";

export function makeDice(seed) {
  let rolls = 0;
  const roll = () => createHash("sha256").update(`${seed}/${rolls++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    pick: (items) => items[Math.floor(roll() * items.length)],
    chance: (probability) => roll() < probability,
    between: (low, high) => low + roll() * (high - low),
    whole: (low, high) => low + Math.floor(roll() * (high - low + 1)),
    shuffle: (items) => items.map((item) => [roll(), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item),
  };
}
