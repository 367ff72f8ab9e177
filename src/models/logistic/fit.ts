import { sum } from "../../core/arrays.js";
import { classTotals } from "../../core/labels.js";
import type { DenseLayer } from "../../predict/dense.js";
import { outputCount } from "../../predict/link.js";
import type { Scaling } from "../../predict/scaling.js";
import type { Dataset } from "../dataset.js";
import type { DenseWorkspace } from "../dense/layout.js";
import { minimize } from "../dense/lbfgs.js";
import { Network } from "../dense/network.js";
import { loadTiles, weightUnit } from "../dense/rows.js";
import type { Spend } from "../family.js";
import type { LogisticOptions } from "./options.js";
import { preconditioners } from "./preconditioner.js";

/** What a fitted logistic regression shows beside its predictions. */
export interface LogisticDetails {
  /** One row of weights for each class, in the columns' own units. Two classes have one row, that of the second. */
  readonly coef: number[][];
  readonly intercept: number[];
  readonly nIter: number;
  /** False if it stopped before the slopes were within `tol`. */
  readonly converged: boolean;
}

/** A stronger penalty holds a weight at 0 just the same, and would overflow f32. */
const strongestPenalty = 1e20;

/** Each class's share of the weight. A class with none gets a little, so that its logarithm is finite. */
function classShares({ labels, classes, weights }: Dataset): Float64Array {
  const totals = classTotals(labels, classes.length, weights);
  const total = sum(totals);
  return totals.map((classTotal) => Math.max(classTotal / total || 0, 1e-9));
}

/** The best model that ignores the columns. */
function priorLayer(shares: Float64Array, columns: number): DenseLayer {
  const scores = shares.map(Math.log);
  const center = sum(scores) / scores.length;
  const biases =
    shares.length === 2
      ? Float32Array.of(scores[1] - scores[0])
      : Float32Array.from(scores, (score) => score - center);
  return { weights: new Float32Array(columns * biases.length), biases };
}

/**
 * Fits on standardised columns, with each weight's penalty scaled to match. The objective stays that of the
 * columns as given, while their units and offsets cannot slow the solver.
 */
export function fitLogistic(
  workspace: DenseWorkspace,
  training: Dataset,
  scaling: Scaling,
  options: LogisticOptions,
  spend: Spend,
) {
  const { rows, columns } = training.features;
  spend(rows * (columns + 8));
  const tiles = loadTiles(workspace, training, scaling);
  const network = new Network(workspace, [columns, outputCount(training.classes.length)], "identity");
  const strength = 1 / (options.C * weightUnit(training));
  network.fillWeights(network.penalties, 0, (column) =>
    Math.min(strength * scaling.factors[column] ** 2, strongestPenalty),
  );
  const shares = classShares(training);
  network.writeLayers([priorLayer(shares, columns)]);
  const curvature = sum(shares.map((share) => share * (1 - share))) / shares.length;
  const minimum = minimize(network, tiles, options, preconditioners(network, tiles, curvature, spend), spend);
  return { network, nIter: minimum.losses.length - 1, converged: minimum.converged };
}

/** The weights of a layer over scaled columns, in the units of the columns as given. */
export function unscaledWeights({ weights, biases }: DenseLayer, { centers, factors }: Scaling) {
  const coef = Array.from(biases, (_, unit) =>
    Array.from(factors, (factor, column) => weights[column * biases.length + unit] * factor),
  );
  const intercept = coef.map((row, unit) =>
    row.reduce((total, weight, column) => total - weight * centers[column], biases[unit]),
  );
  return { coef, intercept };
}
