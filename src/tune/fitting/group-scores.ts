import type { Matrix } from "../../core/matrix.js";

/** Validation rows merged by leaf: each leaf's probabilities, and its weight of each class. */
export interface Groups {
  readonly probabilities: Matrix;
  readonly totals: Matrix;
}

/** Larger trees are seldom grown twice, and scoring is little of their cost. */
const mostCells = 128;
const mostKept = 4096;

function areEqual(first: Float64Array, second: Float64Array): boolean {
  let at = 0;
  while (at < first.length && first[at] === second[at]) at++;
  return at === first.length && at === second.length;
}

/** Candidates that differ only in limits that they never reach grow the same tree, which is then scored once. */
export function scoreOnce<Scores>(score: (groups: Groups) => Scores): (groups: Groups) => Scores {
  const kept = new Map<number, { probabilities: Float64Array; totals: Float64Array; scores: Scores }>();
  return (groups) => {
    const probabilities = groups.probabilities.data;
    const totals = groups.totals.data;
    if (totals.length > mostCells) return score(groups);
    let key = 0;
    for (let at = 0; at < totals.length; at++) key = 1.1 * key + probabilities[at] + totals[at];
    const known = kept.get(key);
    if (known && areEqual(known.totals, totals) && areEqual(known.probabilities, probabilities))
      return known.scores;
    if (kept.size === mostKept) kept.clear();
    const scores = score(groups);
    kept.set(key, { probabilities: probabilities.slice(), totals: totals.slice(), scores });
    return scores;
  };
}
