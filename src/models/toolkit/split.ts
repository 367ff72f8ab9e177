import { InputError, show } from "../../core/errors.js";
import { encodeLabels, type Label } from "../../core/labels.js";
import { isMatrix, type Matrix, takeRows } from "../../core/matrix.js";
import { aBoolean, aNumber, anInteger, option, resolveOptions } from "../../core/options.js";
import { randomStream } from "../../core/random.js";
import { stratifiedFolds, stratifiedSplit } from "../../core/stratify.js";

export const seedOption = option(anInteger(), 0, "The same seed gives the same rows.");
export const foldOptions = {
  folds: option(anInteger({ min: 2 }), 5, "The number of folds."),
  seed: seedOption,
};

const splitOptions = {
  testSize: option(aNumber({ above: 0, below: 1 }), 0.25, "The share of the rows to hold out."),
  stratify: option(aBoolean(), true, "Whether both sides keep the classes' proportions."),
  seed: seedOption,
};

export function pick<Item>(items: ArrayLike<Item>, rows: ArrayLike<number>): Item[] {
  return Array.from(rows, (row) => items[row]);
}

export function checkSameRows(X: Matrix | readonly unknown[], y: ArrayLike<Label>): void {
  const rows = isMatrix(X) ? X.rows : X?.length;
  if (rows === undefined) throw new InputError(`X must be an array of rows or a Matrix, but is ${show(X)}.`);
  if (rows !== y.length) throw new InputError(`X has ${rows} rows, but y has ${y.length}.`);
}

/**
 * Holds out a random share of the rows, in the classes' proportions unless `stratify` is false. Rows keep their
 * order, and every class keeps a training row. `X` may be a `Matrix` or an array of anything.
 *
 * @example
 * const { XTrain, XTest, yTrain, yTest } = trainTestSplit(X, y, { testSize: 0.3, seed: 1 });
 */
export function trainTestSplit<Rows extends Matrix | readonly unknown[], Class extends Label>(
  X: Rows,
  y: ArrayLike<Class>,
  options?: { readonly testSize?: number; readonly stratify?: boolean; readonly seed?: number },
): { XTrain: Rows; XTest: Rows; yTrain: Class[]; yTest: Class[] } {
  const { testSize, stratify, seed } = resolveOptions("trainTestSplit", splitOptions, options);
  const { classes, labels } = encodeLabels(y);
  checkSameRows(X, y);
  const strata = stratify ? labels : new Int32Array(labels.length);
  const { train, test } = stratifiedSplit(strata, classes.length, testSize, randomStream(seed, "split"));
  if (test.length === 0) {
    throw new InputError(
      `${y.length} rows of ${classes.length} classes leave none to hold out. Give more rows.`,
    );
  }
  const rowsAt = (rows: Int32Array) => (isMatrix(X) ? takeRows(X, rows) : pick(X, rows)) as unknown as Rows;
  return { XTrain: rowsAt(train), XTest: rowsAt(test), yTrain: pick(y, train), yTest: pick(y, test) };
}

/**
 * Shuffled folds that differ by at most one row of any class, as row numbers.
 *
 * @example
 * for (const { train, test } of stratifiedKFold(y, { folds: 10 })) learner.fit(train.map((row) => X[row]), ...);
 */
export function stratifiedKFold(
  y: ArrayLike<Label>,
  options?: { readonly folds?: number; readonly seed?: number },
): { train: number[]; test: number[] }[] {
  const { folds, seed } = resolveOptions("stratifiedKFold", foldOptions, options);
  const { classes, labels } = encodeLabels(y);
  if (labels.length < folds) {
    throw new InputError(
      `${folds} folds need at least ${folds} rows, but there are ${labels.length}. Use fewer folds.`,
    );
  }
  return stratifiedFolds(labels, classes.length, folds, randomStream(seed, "folds")).map(
    ({ train, test }) => ({
      train: Array.from(train),
      test: Array.from(test),
    }),
  );
}
