import { take } from "../core/arrays.js";
import type { Label } from "../core/labels.js";
import { type Matrix, takeRows } from "../core/matrix.js";

/** Checked rows to learn from. A class may have no rows here; probabilities still cover every class. */
export interface Dataset {
  readonly features: Matrix;
  /** Each row's position in `classes`. */
  readonly labels: Int32Array;
  readonly classes: readonly Label[];
  /** Of two classes, the position of the positive one, if the task names it. */
  readonly positive?: number;
  readonly weights?: Float64Array;
  /** The columns that hold category codes (0 to 254, or NaN), for a family whose encoding is "codes". */
  readonly categoricalColumns?: readonly number[];
}

/** The size of a dataset, for decisions that are made before there is one. */
export interface DataShape {
  readonly rows: number;
  readonly columns: number;
  readonly classCount: number;
}

export function shapeOf({ features, classes }: Dataset): DataShape {
  return { rows: features.rows, columns: features.columns, classCount: classes.length };
}

export function takeDataset(dataset: Dataset, rows: ArrayLike<number>): Dataset {
  return {
    ...dataset,
    features: takeRows(dataset.features, rows),
    labels: take(dataset.labels, rows),
    weights: dataset.weights && take(dataset.weights, rows),
  };
}
