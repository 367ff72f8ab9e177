import { randomStream } from "../../core/random.js";
import { calibrate } from "./calibrate.js";
import { Dual, type FitContext, interceptOf } from "./dual.js";
import type { SvmOptions } from "./options.js";
import { addressOf, type Points } from "./points.js";
import { innerCacheShare, solve } from "./smo.js";

/** The rows of one class, and what the machines have made of them. */
export interface ClassRows extends Points {
  readonly label: number;
  /** The number of other classes. */
  readonly rivals: number;
  /** The limit of each row's alpha. */
  readonly bounds: Float64Array;
  readonly halfDiagonal: Float32Array;
  /** For each row, its coefficient against each of the other classes. */
  readonly coefficients: Float32Array;
}

export interface Machine {
  readonly intercept: number;
  readonly steps: number;
  readonly converged: boolean;
}

/** Setting a machine up, which is most of the cost where there are hundreds of small classes. */
export const machineWork = 15_000;

export const rowWork = (size: number, columns: number) => 30 + size * (0.7 + 0.06 * columns);

/** The function that writes one point's kernel values against other points. */
export function kernelRows({ workspace, spend, spread }: FitContext, { kernel }: SvmOptions) {
  const write = kernel === "linear" ? workspace.kernels.linearRow : workspace.kernels.radialRow;
  return (point: number, { address, size, columns, scratch }: Points, row: number) => {
    write(point, address, size, columns, scratch, row);
    spend(rowWork(size, spread.activeColumns));
  };
}

function createDual(context: FitContext, first: ClassRows, second: ClassRows, options: SvmOptions): Dual {
  const writeRow = kernelRows(context, options);
  const cacheBytes = options.cacheSize * 2 ** 20 * (1 - innerCacheShare);
  const dual = new Dual(context, first.size + second.size, cacheBytes, (index, row) => {
    const point = index < first.size ? addressOf(first, index) : addressOf(second, index - first.size);
    writeRow(point, first, row);
    writeRow(point, second, row + 4 * first.size);
  });
  const { gradient, halfDiagonal, lower, upper } = dual.arrays();
  gradient.fill(-1, 0, first.size).fill(1, first.size);
  halfDiagonal.set(first.halfDiagonal);
  halfDiagonal.set(second.halfDiagonal, first.size);
  for (let index = 0; index < first.bounds.length; index++) lower[index] = -first.bounds[index];
  upper.set(second.bounds, first.size);
  return dual;
}

function record(side: ClassRows, rival: number, coefficients: Float64Array, slope: number): void {
  for (let index = 0; index < side.rows.length; index++) {
    side.coefficients[index * side.rivals + rival] = slope * coefficients[index];
  }
}

/** Fits the machine that tells `second` from `first`, and writes its coefficients into both. */
export function fitMachine(
  context: FitContext,
  first: ClassRows,
  second: ClassRows,
  options: SvmOptions,
): Machine {
  if (first.size === 0 || second.size === 0) {
    return {
      intercept: Math.log((second.rows.length + 1) / (first.rows.length + 1)),
      steps: 0,
      converged: true,
    };
  }
  const { maxIter, tol, probability, seed } = options;
  context.spend(machineWork);
  const dual = createDual(context, first, second, options);
  const isLimited = maxIter !== null && maxIter > 0 && maxIter < Infinity;
  const limit = isLimited ? maxIter : Math.max(1e7, 100 * dual.size);
  const steps = solve(dual, tol, limit);
  const intercept = interceptOf(dual.arrays());
  const coefficients = dual.arrays().coefficients.slice();
  // A class's rivals share one row of doubt; with one each, many clean classes would all look unsure.
  const { slope, offset } = probability
    ? calibrate(dual, limit, 1 / first.rivals, randomStream(seed, "svm", first.label, second.label))
    : { slope: 1, offset: 0 };
  record(first, second.label - 1, coefficients, slope);
  record(second, first.label, coefficients.subarray(first.size), slope);
  return { intercept: slope * intercept + offset, steps, converged: steps < limit };
}
