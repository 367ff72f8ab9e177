import type { Predictions } from "./predictions.js";
import { type SortSpace, sortDescending } from "./sort.js";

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
  const [scores, spareScores, falsePositives] = [rows, rows, rows].map((length) => new Float64Array(length));
  return {
    scores,
    words: new Int32Array(scores.buffer),
    tags: new Int32Array(rows),
    spareScores,
    spareWords: new Int32Array(spareScores.buffer),
    spareTags: new Int32Array(rows),
    falsePositives,
  };
}

/** Allocating costs more than sorting a small fold, so space for up to this many rows is kept. */
const mostKeptRows = 1 << 16;
let kept = createSpace(0);

function spaceFor(rows: number): typeof kept {
  if (rows > mostKeptRows) return createSpace(rows);
  if (rows > kept.tags.length) kept = createSpace(rows);
  return kept;
}

/** Tags each score with its row and, in the lowest bit, whether the row is of the class. Returns how many count. */
function load(
  { scores, tags }: SortSpace,
  { labels, probabilities, weights }: Predictions,
  label: number,
): number {
  const { data, columns } = probabilities;
  let count = 0;
  for (let row = 0; row < labels.length; row++) {
    scores[count] = data[row * columns + label];
    tags[count] = (row << 1) | +(labels[row] === label);
    count += weights ? +(weights[row] > 0) : 1;
  }
  return count;
}

/** The sweep of one class's column. Its arrays are reused: read them before sweeping again. */
export function sweep(predictions: Predictions, label: number): Sweep {
  const { labels, weights } = predictions;
  const space = spaceFor(labels.length);
  const count = load(space, predictions, label);
  sortDescending(space, count);
  const { scores: thresholds, spareScores: truePositives, falsePositives, tags } = space;
  let steps = 0;
  let positives = 0;
  let negatives = 0;
  for (let at = 0, previous = Number.NaN; at < count; at++) {
    const weight = weights ? weights[tags[at] >> 1] : 1;
    const hit = weight * (tags[at] & 1);
    positives += hit;
    negatives += weight - hit;
    steps += +(thresholds[at] !== previous);
    previous = thresholds[at];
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
