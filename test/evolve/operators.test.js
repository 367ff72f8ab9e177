import {
  blendCrossover,
  boolean,
  choice,
  gaussianMutation,
  integer,
  kPointCrossover,
  oneGeneMutation,
  onePointCrossover,
  polynomialMutation,
  randomStream,
  rankSelection,
  real,
  redrawMutation,
  rouletteSelection,
  simulatedBinaryCrossover,
  slotsOf,
  tournamentSelection,
  truncationSelection,
  uniformCrossover,
  vector,
} from "darwinfit/evolve";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sum } from "./support.js";

const crossovers = {
  onePointCrossover,
  kPointCrossover,
  uniformCrossover,
  blendCrossover,
  simulatedBinaryCrossover,
};
const mutations = { redrawMutation, oneGeneMutation, gaussianMutation, polynomialMutation };
const selections = { tournamentSelection, rouletteSelection, rankSelection, truncationSelection };

const range = (numbers) =>
  fc.tuple(numbers, numbers).map((ends) => ends.sort((first, second) => first - second));
const anyGene = fc.oneof(
  range(fc.double({ min: -1e150, max: 1e150, noNaN: true })).map((ends) => real(...ends)),
  range(fc.double({ min: 1e-30, max: 1e30, noNaN: true })).map((ends) => real(...ends, { log: true })),
  range(fc.integer({ min: -3, max: 3 })).map((ends) => integer(...ends)),
  range(fc.integer({ min: 1, max: 1000 })).map((ends) => integer(...ends, { log: true })),
  fc.constantFrom(
    real(0.45, 0.49),
    real(2, 2),
    boolean(),
    choice(["a"]),
    choice([1, 2, 3]),
    vector(35, real(0, 1)),
  ),
);

/** Checks `breed` on random spaces, with frozen parents that often lie on a bound. */
async function staysInBounds(breed) {
  const property = fc.property(fc.array(anyGene, { minLength: 1, maxLength: 6 }), fc.nat(), (genes, seed) => {
    const slots = slotsOf({ ...genes });
    const random = randomStream(seed);
    const inside = redrawMutation({ geneProbability: 0.5 });
    const parent = (end) =>
      Object.freeze(
        inside(
          slots.map((slot) => slot[end]),
          random,
          slots,
        ),
      );
    const isAllowed = (value, at) =>
      value >= slots[at].min &&
      value <= slots[at].max &&
      (slots[at].type === "real" || Number.isInteger(value));
    return breed(parent("min"), parent("max"), random, slots).every(
      (child) => child.length === slots.length && child.every(isAllowed),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
}

const repeat = (count, draw) => Array.from({ length: count }, draw);
const share = (values, isCounted) => values.filter(isCounted).length / values.length;

describe("crossover", () => {
  test.each(Object.keys(crossovers))("%s stays in bounds and leaves its parents alone", async (name) => {
    await staysInBounds(crossovers[name]());
  });

  test.each([1, 2, 5])("%i cuts give complementary children that change parent as often", (points) => {
    const random = randomStream(0);
    for (let round = 0; round < 50; round++) {
      const [first, second] = kPointCrossover(points)(
        repeat(9, () => 0),
        repeat(9, () => 1),
        random,
      );
      expect(first.filter((gene, at) => at > 0 && gene !== first[at - 1])).toHaveLength(points);
      expect(second).toEqual(first.map((gene) => 1 - gene));
    }
  });

  test("uniform crossover swaps each gene half the time", () => {
    const random = randomStream(0);
    const children = repeat(
      2000,
      () =>
        uniformCrossover()(
          repeat(70, () => 0),
          repeat(70, () => 1),
          random,
        )[0],
    );
    for (let at = 0; at < 70; at++) expect(share(children, (child) => child[at])).toBeCloseTo(0.5, 1);
  });

  test("blending on a log scale keeps the parents' product, and reaches alpha past them", () => {
    const [random, slots] = [randomStream(0), slotsOf({ x: real(1e-9, 1e9, { log: true }) })];
    const pairs = repeat(2000, () => blendCrossover(0.5)([1], [100], random, slots).flat());
    for (const [first, second] of pairs) expect(first * second).toBeCloseTo(100, 8);
    expect(share(pairs, ([first]) => first < 1 || first > 100)).toBeCloseTo(0.5, 1);
  });

  test.each([2, 2.5, 15])(
    "simulated binary crossover with eta %d spreads children by Deb's distribution",
    (eta) => {
      const [random, slots] = [randomStream(0), slotsOf({ x: vector(20_000, real(-1e6, 1e6)) })];
      const [child] = simulatedBinaryCrossover(eta)(
        slots.map(() => -1),
        slots.map(() => 1),
        random,
        slots,
      );
      const spreads = child.filter((value) => value !== -1).map(Math.abs);
      expect(Math.abs(share(spreads, (spread) => spread < 0.9) - 0.5 * 0.9 ** (eta + 1))).toBeLessThan(0.015);
      expect(Math.abs(share(spreads, (spread) => spread > 1.1) - 0.5 / 1.1 ** (eta + 1))).toBeLessThan(0.015);
    },
  );

  test("near a bound, simulated binary crossover cuts that distribution off and piles nothing on the bound", () => {
    const slots = slotsOf({ x: vector(40_000, real(-1.2, 1e6)) });
    const parents = [-1, 1].map((value) => slots.map(() => value));
    const [first, second] = simulatedBinaryCrossover(2)(...parents, randomStream(0), slots);
    const spreads = first.map((value, at) => -Math.min(value, second[at])).filter((spread) => spread !== 1);
    const massBelow = (spread) => (spread < 1 ? spread ** 3 / 2 : 1 - 0.5 / spread ** 3);
    for (const limit of [0.7, 0.95, 1.1, 1.2]) {
      const expected = massBelow(limit) / massBelow(1.2);
      expect(Math.abs(share(spreads, (spread) => spread < limit) - expected)).toBeLessThan(0.01);
    }
  });
});

describe("mutation", () => {
  test.each(Object.keys(mutations))("%s stays in bounds and leaves its parent alone", async (name) => {
    const mutate = mutations[name]();
    await staysInBounds((first, second, random, slots) =>
      [first, second].map((each) => mutate(each, random, slots)),
    );
  });

  test("Gaussian mutation changes the given share of genes by the given size", () => {
    const slots = slotsOf({ x: vector(20_000, real(-100, 100)) });
    const child = gaussianMutation({ sigma: 3, geneProbability: 0.2 })(
      slots.map(() => 0),
      randomStream(0),
      slots,
    );
    const changes = child.filter((value) => value !== 0);
    expect(changes.length / 4000).toBeCloseTo(1, 1);
    expect(Math.sqrt(sum(changes.map((change) => change ** 2)) / changes.length) / 3).toBeCloseTo(1, 1);
  });

  test("polynomial mutation moves by 1 / (eta + 2) of the range on average", () => {
    const slots = slotsOf({ x: vector(20_000, real(0, 1)) });
    const child = polynomialMutation({ eta: 20, geneProbability: 1 })(
      slots.map(() => 0.5),
      randomStream(0),
      slots,
    );
    expect((22 * sum(child.map((value) => Math.abs(value - 0.5)))) / child.length).toBeCloseTo(1, 1);
  });

  test("one-gene mutation changes exactly one gene that is not fixed", () => {
    const [random, slots] = [
      randomStream(0),
      slotsOf({ a: boolean(), b: real(0, 0), c: integer(0, 2), d: real(0, 1) }),
    ];
    for (const child of repeat(200, () => oneGeneMutation()([0, 0, 0, 0], random, slots))) {
      expect(child.filter((value) => value !== 0)).toHaveLength(1);
    }
  });
});

describe("selection", () => {
  const shares = (selection, scores) => {
    const picks = selection(scores, 20_000, randomStream(0));
    return scores.map((_, position) => share(picks, (pick) => pick === position));
  };
  const near = (values) => values.map((value) => expect.closeTo(value, 1.6));

  test("each kind gives the chances that it promises, also for negative scores", () => {
    const scores = [-8, -10, -4, -9];
    expect(shares(rouletteSelection(), scores)).toEqual(near([2 / 9, 0, 6 / 9, 1 / 9]));
    expect(shares(rankSelection(), scores)).toEqual(near([0.3, 0.1, 0.4, 0.2]));
    expect(shares(truncationSelection(2), scores)).toEqual(near([0.5, 0, 0.5, 0]));
    expect(shares(tournamentSelection(2), scores)).toEqual(near([2 / 6, 0, 3 / 6, 1 / 6]));
  });

  test.each(Object.keys(selections))(
    "%s passes over a failure, and copes if all are equal or failed",
    (name) => {
      expect(shares(selections[name](), [1, -Infinity, 2, 1, 3, 1])[1]).toBe(0);
      for (const score of [5, -Infinity])
        expect(sum(shares(selections[name](), [score, score, score]))).toBeCloseTo(1);
    },
  );
});
