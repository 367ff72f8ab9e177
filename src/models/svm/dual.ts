import type { Spend } from "../family.js";
import type { Spread } from "./frame.js";
import type { SvmWorkspace } from "./points.js";
import { type FillRow, RowCache } from "./row-cache.js";

/** What every part of one fit uses. */
export interface FitContext {
  readonly workspace: SvmWorkspace;
  readonly spend: Spend;
  readonly spread: Spread;
}

/** The arrays of a dual problem, valid until the next allocation. */
export interface DualArrays {
  /** Each row's label less its score without the intercept. */
  readonly gradient: Float32Array;
  readonly halfDiagonal: Float32Array;
  /** Label times alpha. They sum to 0. */
  readonly coefficients: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
}

export const dualBytesPerRow = 44;

/** The dual problem of one machine, in the layout of the kernels. A row whose bounds are both 0 takes no part. */
export class Dual {
  readonly context: FitContext;
  readonly size: number;
  readonly state: number;
  readonly scratch: number;
  readonly cache: RowCache;

  constructor(context: FitContext, size: number, cacheBytes: number, fill: FillRow) {
    this.context = context;
    this.size = size;
    this.state = context.workspace.allocate(dualBytesPerRow * size);
    this.scratch = this.state + 40 * size;
    this.cache = new RowCache(context.workspace, size, cacheBytes, fill);
  }

  arrays(): DualArrays {
    const { state, size } = this;
    const { workspace } = this.context;
    return {
      gradient: workspace.view(Float32Array, state, size),
      halfDiagonal: workspace.view(Float32Array, state + 4 * size, size),
      coefficients: workspace.view(Float64Array, state + 16 * size, size),
      lower: workspace.view(Float64Array, state + 24 * size, size),
      upper: workspace.view(Float64Array, state + 32 * size, size),
    };
  }

  /** A copy of the state, for `restore`. */
  save(): Uint8Array {
    return this.context.workspace.view(Uint8Array, this.state, this.scratch - this.state).slice();
  }

  restore(saved: Uint8Array): void {
    this.context.workspace.view(Uint8Array, this.state, saved.length).set(saved);
  }

  /** Sets one coefficient, and brings the gradient up to date. */
  move(coefficients: Float64Array, index: number, value: number): void {
    if (value === coefficients[index]) return;
    this.context.workspace.kernels.addRow(
      this.state,
      this.cache.row(index),
      coefficients[index] - value,
      this.size,
    );
    this.context.spend(0.15 * this.size);
    coefficients[index] = value;
  }
}

/** The highest gradient that can rise and the lowest that can fall. At the optimum, the first is not above the second. */
export function extremes({ gradient, coefficients, lower, upper }: DualArrays): [number, number] {
  let highest = -Infinity;
  let lowest = Infinity;
  for (let index = 0; index < gradient.length; index++) {
    if (gradient[index] > highest && coefficients[index] < upper[index]) highest = gradient[index];
    if (gradient[index] < lowest && coefficients[index] > lower[index]) lowest = gradient[index];
  }
  return [highest, lowest];
}

/** The intercept that puts the rows between their bounds on the margin, or else the middle of its possible range. */
export function interceptOf(arrays: DualArrays): number {
  const { gradient, coefficients, lower, upper } = arrays;
  let total = 0;
  let free = 0;
  for (let index = 0; index < gradient.length; index++) {
    if (coefficients[index] > lower[index] && coefficients[index] < upper[index]) {
      total += gradient[index];
      free++;
    }
  }
  if (free > 0) return total / free;
  const limits = extremes(arrays).filter(Number.isFinite);
  return limits.reduce((middle, limit) => middle + limit / limits.length, 0);
}
