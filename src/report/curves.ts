import type { Sweep } from "../metrics/sweep.js";

export type Point = readonly [x: number, y: number];

const finestStep = 1 / 250;

/** The points of a curve in the unit square that can be told apart in a plot, so its size does not grow with the rows. */
function thinned(count: number, xAt: (step: number) => number, yAt: (step: number) => number): Point[] {
  const points: Point[] = [[xAt(0), yAt(0)]];
  for (let step = 1; step < count; step++) {
    const last = points[points.length - 1];
    // Looking one step ahead keeps the corner before a jump.
    const next = Math.min(step + 1, count - 1);
    const distance = Math.abs(xAt(next) - last[0]) + Math.abs(yAt(next) - last[1]);
    if (next > step && distance <= finestStep) continue;
    const point: Point = [xAt(step), yAt(step)];
    const isStraight = [0, 1].some(
      (axis) => point[axis] === last[axis] && point[axis] === points.at(-2)?.[axis],
    );
    points[points.length - Number(isStraight)] = point;
  }
  return points;
}

export function rocPoints({ steps, truePositives, falsePositives, positives, negatives }: Sweep): Point[] {
  const points = thinned(
    steps,
    (step) => falsePositives[step] / negatives,
    (step) => truePositives[step] / positives,
  );
  return [[0, 0], ...points];
}

export function precisionRecallPoints({ steps, truePositives, falsePositives, positives }: Sweep): Point[] {
  const precisionAt = (step: number) => truePositives[step] / (truePositives[step] + falsePositives[step]);
  return [[0, precisionAt(0)], ...thinned(steps, (step) => truePositives[step] / positives, precisionAt)];
}

/** Mean probability against the share of positives, in bins that each take a tenth of the rows or of the scale. */
export function calibrationPoints(sweep: Sweep, rows: number): Point[] {
  const { steps, thresholds, truePositives, falsePositives, positives, negatives } = sweep;
  const total = positives + negatives;
  const fewest = total * Math.min(0.25, 30 / rows);
  const points: Point[] = [];
  let start = { step: 0, weight: 0, hits: 0 };
  for (let step = 0, before = 0, expected = 0; step < steps; step++) {
    const weight = truePositives[step] + falsePositives[step];
    expected += thresholds[step] * (weight - before);
    before = weight;
    const inBin = weight - start.weight;
    const isFull = inBin >= total / 10 || thresholds[start.step] - thresholds[step + 1] > 0.1;
    if (step < steps - 1 && (!isFull || inBin < fewest || total - weight < fewest)) continue;
    points.push([expected / inBin, (truePositives[step] - start.hits) / inBin]);
    start = { step: step + 1, weight, hits: truePositives[step] };
    expected = 0;
  }
  return points;
}

/** The weight of the positive and of the negative rows that score `threshold` or more. */
export function flaggedAt({ steps, thresholds, truePositives, falsePositives }: Sweep, threshold: number) {
  let low = 0;
  for (let high = steps; low < high;) {
    const middle = (low + high) >> 1;
    if (thresholds[middle] >= threshold) low = middle + 1;
    else high = middle;
  }
  return { caught: truePositives[low - 1] ?? 0, falseAlarms: falsePositives[low - 1] ?? 0 };
}
