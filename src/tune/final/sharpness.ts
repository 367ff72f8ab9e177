import type { Predictions } from "../../metrics/predictions.js";

/** Smaller probabilities cannot matter to a row's total at any sharpness in range. */
const negligible = 1e-9;
const [flattest, sharpest] = [0.4, 4];

/** The pull towards 1, as a number of rows: where nothing is ever wrong, the data alone would sharpen without end. */
const caution = 3;

/** The power to raise probabilities to for the least log loss (temperature scaling), by Newton's method. */
export function fitSharpness({ labels, weights, probabilities: { data, columns } }: Predictions): number {
  const logs = new Float64Array(data.length);
  const ends = new Int32Array(labels.length);
  let ofLabels = 0;
  let count = 0;
  let total = 0;
  for (let row = 0; row < labels.length; row++) {
    for (let at = row * columns; at < (row + 1) * columns; at++) {
      if (data[at] > negligible) logs[count++] = Math.log(data[at]);
    }
    ends[row] = count;
    ofLabels += (weights?.[row] ?? 1) * Math.log(Math.max(1e-4 / columns, data[row * columns + labels[row]]));
    total += weights?.[row] ?? 1;
  }
  const pull = (caution * total) / labels.length;
  let sharpness = 1;
  for (let step = 0; step < 8; step++) {
    let slope = pull * (sharpness - 1) - ofLabels;
    let curvature = pull;
    for (let row = 0, at = 0; row < labels.length; row++) {
      let mass = 0;
      let first = 0;
      let second = 0;
      for (; at < ends[row]; at++) {
        const power = Math.exp(sharpness * logs[at]);
        mass += power;
        first += power * logs[at];
        second += power * logs[at] * logs[at];
      }
      slope += ((weights?.[row] ?? 1) * first) / mass;
      curvature += (weights?.[row] ?? 1) * (second / mass - (first / mass) ** 2);
    }
    const change = Math.max(-sharpness / 2, -slope / curvature);
    sharpness = Math.max(flattest, Math.min(sharpest, sharpness + change));
    if (Math.abs(change) < 0.02) break;
  }
  return Math.round(sharpness * 100) / 100;
}
