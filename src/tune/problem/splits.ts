import { indices, take } from "../../core/arrays.js";
import { InputError } from "../../core/errors.js";
import { classTotals } from "../../core/labels.js";
import type { Random } from "../../core/random.js";
import { type Split, splitByMark, stratifiedFolds, stratifiedSplit } from "../../core/stratify.js";

/** What is known of each row besides its features. */
export interface RowFacts {
  readonly labels: Int32Array;
  readonly weights?: Float64Array;
  /** Rows with the same code stay on one side of every split. */
  readonly groups?: Int32Array;
  /** Held-out rows come later in this order than the rows that are learned from. */
  readonly order?: Float64Array;
}

export function takeFacts({ labels, weights, groups, order }: RowFacts, rows: Int32Array): RowFacts {
  return {
    labels: take(labels, rows),
    weights: weights && take(weights, rows),
    groups: groups && take(groups, rows),
    order: order && take(order, rows),
  };
}

/** Marks each row with a side. Groups go, largest first, to the side that is furthest below its share of their classes. */
function dealGroups(
  groups: Int32Array,
  labels: Int32Array,
  classCount: number,
  shares: number[],
  random: Random,
) {
  const rowsOfGroup = Map.groupBy(groups.keys(), (row) => groups[row]);
  if (rowsOfGroup.size < shares.length) {
    throw new InputError(
      `The rows to split hold ${rowsOfGroup.size} group(s), and ${shares.length} are needed. Use fewer folds, or a group column with more values.`,
    );
  }
  const totals = classTotals(labels, classCount);
  const held = shares.map(() => new Float64Array(classCount));
  const marks = new Int32Array(labels.length);
  // Sizes are compared by their power of two, so that the seed still decides among groups of like size.
  const dealt = random
    .shuffle([...rowsOfGroup.values()])
    .sort((a, b) => Math.clz32(a.length) - Math.clz32(b.length));
  for (const [turn, rows] of dealt.entries()) {
    const fullness = shares.map((share, side) =>
      rows.reduce((total, row) => total + held[side][labels[row]] / totals[labels[row]] / share, 0),
    );
    const side = turn < shares.length ? turn : fullness.indexOf(Math.min(...fullness));
    for (const row of rows) {
      marks[row] = side;
      held[side][labels[row]]++;
    }
  }
  return marks;
}

/** Splits in time: each holds out the rows from one cut up to the next. Rows of the same moment stay together. */
function splitInOrder(order: Float64Array, groups: Int32Array | undefined, cuts: number[]): Split[] {
  const sorted = order.toSorted();
  const second = sorted.find((moment) => moment > sorted[0]);
  if (second === undefined) {
    throw new InputError(
      "The order-by column has too few different values to put later rows apart from earlier ones.",
    );
  }
  const starts = [...new Set(cuts.map((cut) => Math.max(second, sorted[Math.floor(cut * sorted.length)])))];
  const rows = indices(order.length);
  return starts.map((start, index) => {
    const train = rows.filter((row) => order[row] < start);
    const seen = new Set(groups && take(groups, train));
    const end = starts[index + 1] ?? Infinity;
    const test = rows.filter(
      (row) => order[row] >= start && order[row] < end && !(groups && seen.has(groups[row])),
    );
    if (test.length > 0) return { train, test };
    throw new InputError(
      "Every later row belongs to a group that also has earlier rows, so no split can honour both group and order-by. Drop one of the two.",
    );
  });
}

/** Holds out about `share` of the rows. */
export function holdOut(facts: RowFacts, classCount: number, share: number, random: Random): Split {
  const { labels, groups, order } = facts;
  if (order) return splitInOrder(order, groups, [1 - share])[0];
  if (groups) return splitByMark(dealGroups(groups, labels, classCount, [1 - share, share], random), 1);
  return stratifiedSplit(labels, classCount, share, random);
}

/** Cross-validation folds. In time order, the first half of the rows is only learned from, and the latest fold is first. */
export function foldsOf(facts: RowFacts, classCount: number, count: number, random: Random): Split[] {
  const { labels, groups, order } = facts;
  if (labels.length < count) {
    throw new InputError(
      `${labels.length} training rows cannot make ${count} folds. Use more rows, or fewer folds.`,
    );
  }
  const folds = [...indices(count)];
  if (order)
    return splitInOrder(
      order,
      groups,
      folds.map((fold) => 0.5 + fold / count / 2),
    ).reverse();
  if (!groups) return stratifiedFolds(labels, classCount, count, random);
  const marks = dealGroups(
    groups,
    labels,
    classCount,
    folds.map(() => 1 / count),
    random,
  );
  return folds.map((fold) => splitByMark(marks, fold));
}

/** About `size` of the given rows, in the classes' proportions and with every class among them. */
export function sampleOf(
  rows: Int32Array,
  labels: Int32Array,
  classCount: number,
  size: number,
  random: Random,
) {
  if (rows.length <= size) return rows;
  return take(rows, stratifiedSplit(take(labels, rows), classCount, 1 - size / rows.length, random).train);
}
