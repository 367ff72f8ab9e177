import { sum } from "../../../core/arrays.js";

/** The learning rates of Hansen's "The CMA Evolution Strategy: A Tutorial", with negative weights. */
export interface Rates {
  /** One for each rank: positive for the better half, and negative for the worse. */
  readonly weights: readonly number[];
  /** How many equally weighted parents the positive weights are worth. */
  readonly parents: number;
  readonly stepPath: number;
  readonly damping: number;
  readonly shapePath: number;
  readonly rankOne: number;
  readonly rankMu: number;
}

const effectiveCount = (weights: number[]) => sum(weights) ** 2 / sum(weights.map((weight) => weight ** 2));

export function learningRates(length: number, size: number, separable: boolean): Rates {
  const raw = Array.from({ length: size }, (_, rank) => Math.log((size + 1) / 2 / (rank + 1)));
  const positive = raw.filter((weight) => weight > 0);
  const negative = raw.filter((weight) => weight < 0);
  const parents = effectiveCount(positive);
  // A diagonal has far fewer values to learn, so it may learn faster (Ros and Hansen, 2008).
  const haste = separable ? (length + 2) / 3 : 1;
  const rankOne = (haste * 2) / ((length + 1.3) ** 2 + parents);
  const rankMu = Math.min(
    1 - rankOne,
    (haste * 2 * (parents - 1.75 + 1 / parents)) / ((length + 2) ** 2 + parents),
  );
  const negativeTotal = Math.min(
    1 + rankOne / rankMu,
    1 + (2 * effectiveCount(negative)) / (parents + 2),
    (1 - rankOne - rankMu) / (length * rankMu),
  );
  const [positiveScale, negativeScale] = [1 / sum(positive), -negativeTotal / sum(negative)];
  const stepPath = (parents + 2) / (length + parents + 3);
  return {
    weights: raw.map((weight) => weight * (weight > 0 ? positiveScale : negativeScale)),
    parents,
    stepPath,
    damping: 1 + 2 * Math.max(0, Math.sqrt((parents - 1) / (length + 1)) - 1) + stepPath,
    shapePath: separable
      ? (1 + (1 + parents) / length) / (Math.sqrt(length) + (1 + 2 * parents) / length)
      : (4 + parents / length) / (length + 4 + (2 * parents) / length),
    rankOne,
    rankMu,
  };
}
