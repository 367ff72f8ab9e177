import { indices } from "./arrays.js";
import { classTotals } from "./labels.js";
import type { Random } from "./random.js";

/** Row numbers on the two sides of a split, each in ascending order. */
export interface Split {
  readonly train: Int32Array;
  readonly test: Int32Array;
}

/** The split that holds out the rows whose mark is `heldOut`. */
export function splitByMark(marks: Int32Array, heldOut: number): Split {
  let testCount = 0;
  for (let row = 0; row < marks.length; row++) if (marks[row] === heldOut) testCount++;
  const train = new Int32Array(marks.length - testCount);
  const test = new Int32Array(testCount);
  for (let row = 0, trainAt = 0, testAt = 0; row < marks.length; row++) {
    if (marks[row] === heldOut) test[testAt++] = row;
    else train[trainAt++] = row;
  }
  return { train, test };
}

/** Holds out `share` of the rows (rounded up) in the classes' proportions. Every class keeps a training row. */
export function stratifiedSplit(
  labels: Int32Array,
  classCount: number,
  share: number,
  random: Random,
): Split {
  const totals = classTotals(labels, classCount);
  const wanted = Math.ceil(labels.length * share - 1e-9);
  const exact = totals.map((total) => (total * wanted) / labels.length);
  const quotas = exact.map((quota, label) => Math.max(0, Math.min(Math.floor(quota), totals[label] - 1)));
  let unassigned = quotas.reduce((left, quota) => left - quota, wanted);
  const byRemainder = indices(classCount).sort((a, b) => exact[b] - quotas[b] - (exact[a] - quotas[a]));
  for (const label of byRemainder) {
    if (unassigned > 0 && quotas[label] < totals[label] - 1) {
      quotas[label]++;
      unassigned--;
    }
  }
  const marks = new Int32Array(labels.length);
  for (let row = 0; row < labels.length; row++) {
    const label = labels[row];
    if (random.uniform() * totals[label]-- < quotas[label]) {
      marks[row] = 1;
      quotas[label]--;
    }
  }
  return splitByMark(marks, 1);
}

/** Deals each class's rows out in turn, so that the folds differ by at most one row of any class. */
export function stratifiedFolds(
  labels: Int32Array,
  classCount: number,
  count: number,
  random: Random,
): Split[] {
  const totals = classTotals(labels, classCount);
  const turns = new Int32Array(classCount);
  for (let label = 1; label < classCount; label++) turns[label] = turns[label - 1] + totals[label - 1];
  const marks = new Int32Array(labels.length);
  for (const row of random.shuffle(indices(labels.length))) marks[row] = turns[labels[row]]++ % count;
  return Array.from({ length: count }, (_, fold) => splitByMark(marks, fold));
}
