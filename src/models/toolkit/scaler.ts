import { InputError } from "../../core/errors.js";
import { checkFinite, type Matrix, type MatrixLike, toMatrix, toRows } from "../../core/matrix.js";
import { applyEncoder, type Encoder } from "../../predict/encoder.js";
import { type FitOptions, weightsOf } from "../learner.js";

/** What a scaler learned: each column becomes `(value - mean) / scale`. */
export interface Scaling {
  readonly mean: readonly number[];
  readonly scale: readonly number[];
}

export interface Scaler {
  readonly kind: "scaler";
  fit(X: MatrixLike, options?: FitOptions): Scaling & { transform(X: MatrixLike): number[][] };
}

export function encoderOf({ mean, scale }: Scaling): Encoder {
  return mean.map((center, input) => ({ kind: "number", input, center, scale: scale[input] }));
}

/** Each column's weighted mean distance from its centre, and mean squared distance, over the cells present. */
function moments({ data, rows, columns }: Matrix, centres: readonly number[], weights?: Float64Array) {
  const [totals, sums, squares] = [0, 0, 0].map(() => new Float64Array(columns));
  for (let row = 0; row < rows; row++) {
    const weight = weights ? weights[row] : 1;
    for (let column = 0; column < columns; column++) {
      const distance = data[row * columns + column] - centres[column];
      if (Number.isNaN(distance)) continue;
      totals[column] += weight;
      sums[column] += weight * distance;
      squares[column] += weight * distance * distance;
    }
  }
  return centres.map((centre, column) => ({
    mean: centre + (sums[column] / totals[column] || 0),
    spread: Math.sqrt(squares[column] / totals[column] || 0),
  }));
}

/** Distances from a column's own first value are exactly 0 if it is constant, whatever its unit and offset. */
function firstValues({ data, rows, columns }: Matrix, weights?: Float64Array): number[] {
  return Array.from({ length: columns }, (_, column) => {
    for (let row = 0; row < rows; row++) {
      if (weights?.[row] !== 0 && !Number.isNaN(data[row * columns + column]))
        return data[row * columns + column];
    }
    return 0;
  });
}

/**
 * Centres each column on its mean and divides it by its standard deviation, in two passes so that a large offset
 * costs no precision. A constant column becomes 0, and missing values stay missing.
 *
 * @example
 * pipeline(standardScaler(), mlp()).fit(X, y);
 * standardScaler().fit(XTrain).transform(XTest);
 */
export function standardScaler(): Scaler {
  return {
    kind: "scaler",
    fit(X, options = {}) {
      const features = toMatrix(X);
      if (features.data.length === 0) throw new InputError("X needs at least one row and one column.");
      checkFinite(features, true);
      const weights = weightsOf(options, features.rows);
      const mean = moments(features, firstValues(features, weights), weights).map((column) => column.mean);
      const scale = moments(features, mean, weights).map((column) => column.spread || 1);
      const encoder = encoderOf({ mean, scale });
      return { mean, scale, transform: (rows) => toRows(applyEncoder(encoder, toMatrix(rows, mean.length))) };
    },
  };
}
