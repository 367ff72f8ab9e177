import { Dual, type DualArrays, extremes } from "./dual.js";
import { padded } from "./points.js";

const stepsPerRound = 100;
const smallestToShrink = 96;
const shrinkShare = 0.4;
/** A shrunken problem narrows the gap by this factor, and then all rows are looked at again. */
const gapFactor = 16;
/** Each shrunken problem's cache beside its parent's. */
export const innerCacheShare = 0.25;

export const stepWork = (size: number) => 60 + 0.45 * size;

/** Takes up to `count` steps, and returns how many: fewer means that the gap is within `tolerance`. */
function takeSteps({ context, state, size, scratch, cache }: Dual, tolerance: number, count: number): number {
  const { kernels } = context.workspace;
  let rising = kernels.mostViolating(state, size, state, state, 0);
  for (let steps = 0; steps < count; steps++) {
    const risingRow = cache.row(rising);
    const falling = kernels.choosePartner(state, size, rising, risingRow, scratch, tolerance);
    if (falling < 0) return steps;
    rising = kernels.step(state, size, rising, falling, risingRow, cache.row(falling));
  }
  return count;
}

/** The rows that could now be one of a violating pair. */
function activeRows({ gradient, coefficients, lower, upper }: DualArrays, highest: number, lowest: number) {
  const active: number[] = [];
  for (let index = 0; index < gradient.length; index++) {
    if (
      (gradient[index] >= lowest && coefficients[index] < upper[index]) ||
      (gradient[index] <= highest && coefficients[index] > lower[index])
    ) {
      active.push(index);
    }
  }
  return active;
}

/** Solves for the active rows alone, as a small dense problem of its own, and carries the changes back. */
function solveShrunken(dual: Dual, active: readonly number[], tolerance: number, limit: number): number {
  const { workspace, spend } = dual.context;
  const size = padded(active.length);
  const positions = workspace.allocate(4 * size);
  workspace.view(Int32Array, positions, size).set(active);
  const inner = new Dual(dual.context, size, dual.cache.bytes * innerCacheShare, (index, address) => {
    workspace.kernels.gatherRow(dual.cache.row(active[index] ?? 0), positions, size, address);
    spend(0.5 * size);
  });
  const from = dual.arrays();
  const to = inner.arrays();
  for (let index = 0; index < active.length; index++) {
    const row = active[index];
    to.gradient[index] = from.gradient[row];
    to.halfDiagonal[index] = from.halfDiagonal[row];
    to.coefficients[index] = from.coefficients[row];
    to.lower[index] = from.lower[row];
    to.upper[index] = from.upper[row];
  }
  const steps = solve(inner, tolerance, limit);
  const solved = inner.arrays().coefficients;
  const { coefficients } = dual.arrays();
  for (let index = 0; index < active.length; index++) dual.move(coefficients, active[index], solved[index]);
  return steps;
}

/**
 * Sequential minimal optimisation, from the coefficients that `dual` holds. Returns the steps taken, which reach
 * `limit` only if it did not converge.
 */
export function solve(dual: Dual, tolerance: number, limit: number): number {
  const { state, size } = dual;
  const { workspace, spend } = dual.context;
  workspace.kernels.setBounds(state, size);
  for (let steps = 0; ;) {
    const taken = takeSteps(dual, tolerance, Math.min(stepsPerRound, limit - steps));
    spend((taken + 8) * stepWork(size));
    steps += taken;
    if (taken < stepsPerRound) return steps;
    if (size < smallestToShrink) continue;
    const arrays = dual.arrays();
    const [highest, lowest] = extremes(arrays);
    const active = activeRows(arrays, highest, lowest);
    if (active.length < 2 || active.length > shrinkShare * size) continue;
    const target = Math.max(tolerance, (highest - lowest) / gapFactor);
    steps += workspace.scoped(() => solveShrunken(dual, active, target, limit - steps));
    workspace.kernels.setBounds(state, size);
  }
}
