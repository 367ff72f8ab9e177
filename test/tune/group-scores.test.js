import { expect, test } from "vitest";
import { scoreOnce } from "../../src/tune/fitting/group-scores.ts";

const groups = (probabilities, totals) => ({
  probabilities: { data: Float64Array.from(probabilities) },
  totals: { data: Float64Array.from(totals) },
});

test("a tree is scored once, and never mistaken for another with the same sums or in the same memory", () => {
  let calls = 0;
  const score = scoreOnce(() => ++calls);
  const first = groups([0.25, 0.75], [1, 2]);
  expect([score(first), score(groups([0.25, 0.75], [1, 2]))]).toEqual([1, 1]);
  first.probabilities.data.set([1, 2]);
  first.totals.data.set([0.25, 0.75]);
  expect(score(first)).toBe(2);
});
