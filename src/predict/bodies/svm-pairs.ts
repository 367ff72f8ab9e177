import { type Matrix, zeroMatrix } from "../../core/matrix.js";
import { exponential } from "../exponential.js";
import { normalizeRows, toProbabilities } from "../link.js";

/** Keeps the odds finite where classes beat each other in a circle. */
export const largestLogOdds = 30;

export const pairCount = (classCount: number) => (classCount * (classCount - 1)) / 2;

/** The pair that a class's coefficients in position `rival` belong to. */
export function pairOf(label: number, rival: number, classCount: number): number {
  const [first, second] = rival < label ? [rival, label] : [label, rival + 1];
  return pairCount(classCount) - pairCount(classCount - first) + second - first - 1;
}

/**
 * Class probabilities from the pairs' log-odds, in the closed form of Price, Knerr, Personnaz and Dreyfus (1995):
 * one over one plus the odds of all rivals.
 */
export function couplePairs(scores: Matrix, classCount: number, votes: boolean): Matrix {
  if (classCount === 2) return toProbabilities(scores);
  const totals = zeroMatrix(scores.rows, classCount);
  const { data } = totals;
  for (let start = 0, at = 0; start < data.length; start += classCount) {
    for (let first = start; first < start + classCount; first++) {
      for (let second = first + 1; second < start + classCount; second++) {
        const score = scores.data[at++];
        if (votes) data[score < 0 ? first : second]++;
        else {
          const odds = exponential(Math.max(-largestLogOdds, Math.min(score, largestLogOdds)));
          data[first] += odds;
          data[second] += 1 / odds;
        }
      }
      if (!votes) data[first] = 1 / (1 + data[first]);
    }
  }
  return normalizeRows(totals);
}
