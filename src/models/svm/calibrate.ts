import type { Random } from "../../core/random.js";
import { type Dual, interceptOf } from "./dual.js";
import { fitSigmoid, type Sigmoid } from "./sigmoid.js";
import { solve } from "./smo.js";

const foldCount = 5;
/** A sigmoid has two parameters, and only rows near the margin tell much about them: this many are enough. */
const enoughVectors = 400;
/** Errors of this size in the scores are lost in the noise of the folds. */
const foldTolerance = 0.1;

/** Takes rows out of a solved problem, and restores the sum of 0 by lowering the side that is left heavier. */
function holdOut(dual: Dual, heldOut: readonly number[]): void {
  const { coefficients, lower, upper } = dual.arrays();
  let excess = 0;
  for (const index of heldOut) {
    excess -= coefficients[index];
    dual.move(coefficients, index, 0);
    lower[index] = upper[index] = 0;
  }
  for (let index = 0; index < dual.size && excess !== 0; index++) {
    if (coefficients[index] * excess <= 0) continue;
    const cut = Math.sign(excess) * Math.min(Math.abs(excess), Math.abs(coefficients[index]));
    dual.move(coefficients, index, coefficients[index] - cut);
    excess -= cut;
  }
}

/** The rows of the earlier class, and those of the later. */
function sidesOf(dual: Dual): number[][] {
  const { lower, upper } = dual.arrays();
  const sides: number[][] = [[], []];
  for (let index = 0; index < dual.size; index++) {
    if (lower[index] < upper[index]) sides[+(upper[index] > 0)].push(index);
  }
  return sides;
}

/**
 * Fits the sigmoid of a solved problem to cross-validated scores. Each fold starts from the full solution and
 * shares its kernel rows, and the gradient of a held-out row gives its score at no cost. Leaves `dual` changed.
 */
export function calibrate(dual: Dual, limit: number, doubt: number, random: Random): Sigmoid {
  const solved = dual.save();
  const sides = sidesOf(dual);
  const rows = random.shuffle(sides[0]).concat(random.shuffle(sides[1]));
  // Folds that lack a class would score it as noise. So few rows are scored as fitted, and kept modest by the doubt.
  const folds = sides.every((side) => side.length >= foldCount) ? foldCount : 1;
  const scores: number[] = [];
  const signedWeights: number[] = [];
  for (let fold = 0, vectors = 0; fold < folds && vectors < enoughVectors; fold++) {
    dual.restore(solved);
    const { lower, upper, coefficients } = dual.arrays();
    const heldOut: number[] = [];
    for (let at = fold; at < rows.length; at += folds) {
      heldOut.push(rows[at]);
      signedWeights.push(lower[rows[at]] + upper[rows[at]]);
      if (coefficients[rows[at]] !== 0) vectors++;
    }
    if (folds > 1) {
      holdOut(dual, heldOut);
      solve(dual, foldTolerance, limit);
    }
    const arrays = dual.arrays();
    const intercept = interceptOf(arrays);
    for (const index of heldOut) {
      scores.push(Math.sign(signedWeights[scores.length]) - arrays.gradient[index] + intercept);
    }
  }
  dual.context.spend(5000 + 50 * rows.length);
  return fitSigmoid(dual.context, scores, signedWeights, doubt);
}
