// Taking turns, and printing what came of them.

/** This machine can't measure the job. */
export class LeftOut extends Error {}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const rounded = (value) => String(value >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

export const note = (text) => console.log(`  ${text}`);

/** Gives each input to both sides, and returns each side's results. They swap places, so that drift favours neither. */
export async function turns(inputs, ...sides) {
  const results = [[], []];
  for (const [number, input] of inputs.entries()) {
    for (const side of number % 2 ? [1, 0] : [0, 1]) results[side].push(await sides[side](input));
  }
  return results;
}

export function spread(name, values, unit) {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map(rounded);
  note(`${name.padEnd(18)}median ${middle} ${unit} (${least}–${most}, n = ${values.length})`);
}

/**
 * Prints two named series, and gives the first over the second. Repeats of one input are compared `by` their medians,
 * and different inputs by their sums.
 */
export function compare(series, { unit, target, by = median }) {
  for (const [name, values] of Object.entries(series)) spread(name, values, unit);
  const [ours, theirs] = Object.values(series);
  const ratio = by(ours) / by(theirs);
  if (![...ours, ...theirs].every((value) => value > 0)) throw new Error("a figure is missing, or lost in noise");
  const verdict = target === undefined ? "" : `, target ${target}: ${ratio <= target ? "reached" : "MISSED"}`;
  note(`${`ratio of ${by.name}s`.padEnd(18)}${rounded(ratio)}${verdict}`);
  return ratio;
}
