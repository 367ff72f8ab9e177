import { indices, mean, take } from "../../core/arrays.js";
import type { Random } from "../../core/random.js";
import { stratifiedFolds } from "../../core/stratify.js";
import { type Dual, interceptOf } from "./dual.js";
import { fitSigmoid, type Sigmoid } from "./sigmoid.js";
import { solve } from "./smo.js";

const foldCount = 5;
/** A sigmoid has two parameters, and only rows near the margin tell much about them: this many are enough. */
const enoughVectors = 400;
/** Errors of this size in the scores are lost in the noise of the folds. */
const foldTolerance = 0.1;

/** Takes rows out of a solved problem, and restores the sum of 0 by lowering the side that is left heavier. */
function holdOut(dual: Dual, heldOut: Int32Array): void {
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

/**
 * Fits the sigmoid of a solved problem to cross-validated scores. Each fold starts from the full solution and
 * shares its kernel rows, and the gradient of a held-out row is its score, at no cost. Leaves `dual` changed.
 */
export function calibrate(dual: Dual, limit: number, doubt: number, random: Random): Sigmoid {
  const { workspace, spend } = dual.bench;
  const { lower, upper, coefficients } = dual.arrays();
  const rows = indices(dual.size).filter((index) => lower[index] < upper[index]);
  const bounds = new Float64Array(dual.size).map((_, index) => lower[index] + upper[index]);
  const isVector = new Uint8Array(dual.size).map((_, index) => +(coefficients[index] !== 0));
  const sides = rows.map((index) => +(bounds[index] > 0));
  const later = sides.reduce((total, side) => total + side, 0);
  const scores = new Float64Array(dual.size);
  const scoredRows: number[] = [];
  const score = (chosen: Int32Array) => {
    const arrays = dual.arrays();
    const intercept = interceptOf(arrays);
    for (const index of chosen) {
      scores[index] = Math.sign(bounds[index]) - arrays.gradient[index] + intercept;
      scoredRows.push(index);
    }
  };
  // Folds that lack a class would score it as noise; the sigmoid's soft targets keep so few rows modest.
  if (Math.min(later, rows.length - later) < foldCount) score(rows);
  else {
    const solved = workspace.view(Uint8Array, dual.state, dual.scratch - dual.state).slice();
    let vectors = 0;
    for (const { test } of stratifiedFolds(sides, 2, foldCount, random)) {
      if (vectors >= enoughVectors) break;
      const heldOut = take(rows, test);
      workspace.view(Uint8Array, dual.state, solved.length).set(solved);
      holdOut(dual, heldOut);
      solve(dual, foldTolerance, limit);
      score(heldOut);
      for (const index of heldOut) vectors += isVector[index];
    }
  }
  spend(200 * scoredRows.length);
  const signed = take(bounds, scoredRows);
  const meanBound = mean(signed.map(Math.abs));
  return fitSigmoid(
    {
      scores: take(scores, scoredRows),
      signs: signed.map(Math.sign),
      weights: signed.map((bound) => Math.abs(bound) / meanBound),
    },
    doubt,
  );
}
