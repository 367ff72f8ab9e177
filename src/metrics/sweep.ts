import type { Predictions } from "./predictions.js";
import { type SortSpace, sortByKey } from "./sort.js";

/**
 * One class against the rest, as the threshold falls through each distinct score. Step `i` holds the weight of
 * the rows that score `thresholds[i]` or more. Only the first `steps` entries count.
 */
export interface Sweep {
  readonly steps: number;
  readonly thresholds: Float64Array;
  readonly truePositives: Float64Array;
  readonly falsePositives: Float64Array;
  readonly positives: number;
  readonly negatives: number;
}

function createSpace(rows: number) {
  const integers = () => new Int32Array(rows);
  const scores = new Float64Array(rows);
  return {
    keys: integers(),
    order: integers(),
    spareKeys: integers(),
    spareOrder: integers(),
    scores,
    words: new Int32Array(scores.buffer),
    thresholds: new Float64Array(rows),
    truePositives: new Float64Array(rows),
    falsePositives: new Float64Array(rows),
  };
}

/** Allocating costs more than sorting a small fold, so space for up to this many rows is kept. */
const mostKeptRows = 1 << 16;
let kept = createSpace(0);

function spaceFor(rows: number): typeof kept {
  if (rows > mostKeptRows) return createSpace(rows);
  if (rows > kept.keys.length) kept = createSpace(rows);
  return kept;
}

/** Orders rows by falling score, exactly: by the upper half of each score's bits, and on a tie by the lower. */
function rank(space: SortSpace, words: Int32Array, count: number): void {
  const { keys, order } = space;
  for (let at = 0; at < count; at++) {
    const upper = words[2 * order[at] + 1];
    keys[at] = ~(upper ^ ((upper >> 31) >>> 1));
  }
  sortByKey(space, 0, count);
  for (let start = 0, end = 1; start < count; start = end++) {
    while (end < count && keys[end] === keys[start]) end++;
    if (end - start === 1) continue;
    const flip = words[2 * order[start] + 1] < 0 ? 1 << 31 : 0x7fffffff;
    for (let at = start; at < end; at++) keys[at] = words[2 * order[at]] ^ flip;
    sortByKey(space, start, end);
  }
}

/** The sweep of one class's column. Its arrays are reused: read them before sweeping again. */
export function sweep({ labels, probabilities, weights }: Predictions, label: number): Sweep {
  const { data, columns } = probabilities;
  const space = spaceFor(labels.length);
  const { scores, order, thresholds, truePositives, falsePositives } = space;
  let count = 0;
  for (let row = 0; row < labels.length; row++) {
    scores[row] = data[row * columns + label];
    if (!weights || weights[row] > 0) order[count++] = row;
  }
  rank(space, space.words, count);
  let steps = 0;
  let positives = 0;
  let negatives = 0;
  for (let at = 0, previous = Number.NaN; at < count; at++) {
    const row = order[at];
    const weight = weights ? weights[row] : 1;
    const hit = weight * Number(labels[row] === label);
    positives += hit;
    negatives += weight - hit;
    steps += Number(scores[row] !== previous);
    previous = scores[row];
    thresholds[steps - 1] = previous;
    truePositives[steps - 1] = positives;
    falsePositives[steps - 1] = negatives;
  }
  return { steps, thresholds, truePositives, falsePositives, positives, negatives };
}

/** The area under the ROC curve, with ties counted as half; NaN unless both sides have rows. */
export function areaUnderRoc({ steps, truePositives, falsePositives, positives, negatives }: Sweep): number {
  let area = 0;
  for (let step = 0, hits = 0, alarms = 0; step < steps; step++) {
    area += (falsePositives[step] - alarms) * (truePositives[step] + hits);
    hits = truePositives[step];
    alarms = falsePositives[step];
  }
  return area / (2 * positives * negatives);
}

/** The mean precision over the positive rows; NaN if there are none. */
export function meanPrecision({ steps, truePositives, falsePositives, positives }: Sweep): number {
  let area = 0;
  for (let step = 0, hits = 0; step < steps; hits = truePositives[step++]) {
    const found = truePositives[step];
    area += ((found - hits) * found) / (found + falsePositives[step]);
  }
  return area / positives;
}
