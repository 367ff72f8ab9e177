import {
  boolean,
  choice,
  cmaEs,
  createEvolution,
  evolve,
  geneticAlgorithm,
  integer,
  kPointCrossover,
  muPlusLambda,
  randomStream,
  real,
  rouletteSelection,
  vector,
  when,
} from "darwinfit/evolve";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { algorithms, bowl, recording, sum } from "./support.js";

describe.each(Object.entries(algorithms))("%s", (_, algorithm) => {
  test("finds the bottom of a bowl, and takes the same course to the top of its mirror image", async () => {
    const lowest = await evolve({ ...bowl, algorithm });
    const highest = await evolve({ space: bowl.space, fitness: (genes) => -bowl.fitness(genes), algorithm });
    expect(lowest.best.fitness).toBeLessThan(0.01);
    expect(highest.best.genes).toEqual(lowest.best.genes);
  });

  test("solves a mixed space, and shows the fitness only allowed, active genes", async () => {
    const space = {
      narrow: real(0.45, 0.49),
      fixed: real(2, 2),
      count: integer(1, 50, { log: true }),
      kind: choice(["plain", "tuned"]),
      rate: when("kind", ["tuned"], real(1e-4, 1, { log: true })),
    };
    const { fitness, calls } = recording(
      ({ narrow, count, rate }) => narrow - Math.abs(count - 7) + (rate ? 1 : 0),
    );
    const { best } = await evolve({ space, fitness, algorithm, evaluations: 1500 });
    expect(best.genes).toMatchObject({ count: 7, kind: "tuned" });
    const isAllowed = ({ narrow, fixed, count, kind, rate }) =>
      narrow >= 0.45 &&
      narrow <= 0.49 &&
      fixed === 2 &&
      Number.isInteger(count) &&
      count >= 1 &&
      count <= 50 &&
      (kind === "tuned" ? rate >= 1e-4 && rate <= 1 : rate === undefined);
    expect(calls.filter((genes) => !isAllowed(genes))).toEqual([]);
  });

  test("ranks failures last and keeps them out of the statistics", async () => {
    const fitness = (genes) => {
      if (genes.x[0] < -1) throw new Error("out of range");
      return genes.x[1] > 3 ? Number.NaN : bowl.fitness(genes);
    };
    const { best, logbook, failures } = await evolve({ ...bowl, fitness, algorithm });
    expect(best.fitness).toBeLessThan(0.05);
    expect(failures).toBeGreaterThan(0);
    expect(logbook.flatMap(Object.values).every(Number.isFinite)).toBe(true);
  });

  test("continues from a snapshot as if it had never stopped", () => {
    const options = { space: bowl.space, direction: "minimize", algorithm };
    const advance = (evolution) => {
      for (let round = 0; round < 5; round++) evolution.tell(evolution.ask().map(bowl.fitness));
      return evolution;
    };
    const unbroken = advance(createEvolution(options));
    const from = unbroken.snapshot();
    expect(advance(createEvolution({ ...options, from })).result()).toEqual(advance(unbroken).result());
  });
});

describe("a finite space", () => {
  const twelve = { a: integer(1, 3), b: choice(["w", "x", "y", "z"]) };
  const distinct = (calls) => new Set(calls.map((genes) => JSON.stringify(genes))).size;

  test.each([
    ["genetic", 4],
    ["genetic", 80],
    ["muPlusLambda", 2],
    ["nsga2", 5],
  ])("%s with a population of %i evaluates each of 12 genomes once, and ends", async (name, population) => {
    const { fitness, calls } = recording(({ a }) => a);
    const result = await evolve({
      space: twelve,
      fitness,
      algorithm: algorithms[name],
      population,
      evaluations: 500,
    });
    expect([calls.length, distinct(calls), result.stoppedBy]).toEqual([12, 12, "exhausted"]);
  });

  test("genomes that differ only in an inactive gene are one", async () => {
    const space = { a: integer(1, 3), b: when("a", [2, 3], boolean()), c: when("b", [true], integer(1, 5)) };
    const { fitness, calls } = recording(() => 0);
    await evolve({ space, fitness, population: 4, evaluations: 500 });
    expect([calls.length, distinct(calls)]).toEqual([13, 13]);
  });

  test.each([
    [14, integer(0, 1)],
    [9, integer(-1, 1)],
    [2, integer(1, 150)],
  ])("the cache tells apart all vectors of %i like genes", (length, gene) => {
    const size = (gene.max - gene.min + 1) ** length;
    expect(createEvolution({ space: { x: vector(length, gene) }, population: size }).ask()).toHaveLength(
      size,
    );
  });

  test("children that an algorithm breeds and then discards are not evaluated, and may come again", async () => {
    const inner = muPlusLambda({ children: 4 });
    const algorithm = { ...inner, breed: (context) => inner.breed(context).slice(-1) };
    const { fitness, calls } = recording(({ a }) => a);
    const { logbook } = await evolve({ space: twelve, fitness, algorithm, population: 2 });
    expect(logbook.map(({ evaluations }) => evaluations)).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
    expect(distinct(calls)).toBe(12);
  });

  test("a search that can make nothing new ends", async () => {
    const algorithm = geneticAlgorithm({ crossoverProbability: 0, mutationProbability: 0 });
    expect(await evolve({ ...bowl, algorithm, evaluations: 500 })).toMatchObject({
      evaluations: 50,
      stoppedBy: "converged",
    });
  });
});

test("CMA-ES learns a narrow, tilted valley, which its separable form cannot", async () => {
  const fitness = ({ x }) => 1e6 * (sum(x) - 2) ** 2 + sum(x.map((value) => (value - 0.25) ** 2));
  const run = (separable) =>
    evolve({
      space: { x: vector(8, real(-5, 5)) },
      fitness,
      direction: "minimize",
      algorithm: cmaEs({ separable }),
      target: 1e-9,
      evaluations: 4000,
    });
  expect((await run(false)).stoppedBy).toBe("target");
  expect((await run(true)).stoppedBy).toBe("evaluations");
});

test("CMA-ES with a growing population escapes Rastrigin's local optima", async () => {
  const fitness = ({ x }) => sum(x.map((value) => value ** 2 + 10 - 10 * Math.cos(2 * Math.PI * value)));
  const result = await evolve({
    ...bowl,
    fitness,
    algorithm: cmaEs({ growth: 2 }),
    target: 1e-6,
    evaluations: 100_000,
  });
  expect(result.stoppedBy).toBe("target");
});

test("NSGA-II spreads along ZDT1's front", async () => {
  const fitness = ({ x }) => {
    const distance = 1 + sum(x.slice(1));
    return [x[0], distance * (1 - Math.sqrt(x[0] / distance))];
  };
  const { paretoFront, logbook } = await evolve({
    space: { x: vector(10, real(0, 1)) },
    fitness,
    direction: ["minimize", "minimize"],
  });
  const points = paretoFront.map((each) => each.fitness);
  for (const [first, second] of points) expect(second - (1 - Math.sqrt(first))).toBeLessThan(0.05);
  const firsts = [0, ...points.map(([first]) => first), 1];
  expect(Math.max(...firsts.slice(1).map((first, at) => first - firsts[at]))).toBeLessThan(0.06);
  expect(logbook[0].mean).toHaveLength(2);
});

test.each([2, 3, 4])(
  "the front of %i objectives with many ties is the one that comparing all pairs gives",
  async (count) => {
    const direction = ["maximize", "minimize", "minimize", "maximize"].slice(0, count);
    const fitness = ({ x }) => direction.map((_, at) => Math.round(x[at]));
    const { population, paretoFront } = await evolve({
      space: bowl.space,
      fitness,
      direction,
      generations: 0,
    });
    const leads = (one, other) =>
      direction.map((way, at) => (way === "maximize" ? 1 : -1) * (one[at] - other[at]));
    const beats = (one, other) => Math.min(...leads(one, other)) >= 0 && Math.max(...leads(one, other)) > 0;
    const unbeaten = population.filter(
      (each) => !population.some((rival) => beats(rival.fitness, each.fitness)),
    );
    expect(new Set(paretoFront)).toEqual(new Set(unbeaten));
  },
);

test.each([2, 3, 4])(
  "with %i objectives, NSGA-II ranks front by front as peeling them off does",
  async (count) => {
    const { population } = await evolve({
      space: bowl.space,
      fitness: ({ x }) => x.slice(0, count).map(Math.round),
      direction: new Array(count).fill("maximize"),
      population: 300,
      generations: 0,
    });
    const beats = (one, other) => one.every((value, at) => value >= other[at]) && sum(one) > sum(other);
    for (let rest = population.map(({ fitness }) => fitness); rest.length > 0;) {
      const front = rest.filter((point) => !rest.some((rival) => beats(rival, point)));
      expect(rest.slice(0, front.length)).toEqual(front);
      rest = rest.slice(front.length);
    }
  },
);

test("survivors and the hall of fame are in order of fitness, with ties as they came, whatever the numbers", async () => {
  const anyFitness = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer({ min: -3, max: 3 }),
    fc.integer({ min: -1074, max: 1023 }).map((power) => 2 ** power),
    fc.constantFrom(Number.MAX_VALUE, -Number.MAX_VALUE, Number.NaN),
  );
  const property = fc.property(fc.array(anyFitness, { maxLength: 300, size: "max" }), (others) => {
    const fitnesses = [0, ...others];
    const initial = fitnesses.map((_, n) => ({ n }));
    const sizes = { population: initial.length, hallOfFame: initial.length };
    const evolution = createEvolution({
      space: { n: integer(0, 300) },
      algorithm: muPlusLambda(),
      initial,
      ...sizes,
    });
    evolution.tell(evolution.ask().map(({ n }) => fitnesses[n]));
    const expected = initial
      .filter(({ n }) => !Number.isNaN(fitnesses[n]))
      .sort((one, other) => fitnesses[other.n] - fitnesses[one.n]);
    const { population, hallOfFame } = evolution.result();
    for (const list of [population, hallOfFame]) expect(list.map(({ genes }) => genes)).toEqual(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("children that share their parents' genomes make the same run as copies do", async () => {
  const crossover = kPointCrossover(3);
  const run = (crossover) =>
    evolve({
      space: { bits: vector(40, integer(0, 1)) },
      fitness: ({ bits }) => sum(bits),
      algorithm: geneticAlgorithm({ crossover, mutationProbability: 0.3 }),
    });
  expect(await run(crossover)).toEqual(
    await run((first, second, random) => crossover(first, second, random)),
  );
});

test("roulette selection improves a minimised, negative fitness", async () => {
  const algorithm = geneticAlgorithm({ selection: rouletteSelection(), elites: 0 });
  const { logbook } = await evolve({ ...bowl, fitness: (genes) => bowl.fitness(genes) - 1000, algorithm });
  expect(logbook.at(-1).mean + 1000).toBeLessThan((logbook[0].mean + 1000) / 4);
});

test("a user's operators may work in place and leave the bounds, and still no elite changes", async () => {
  const algorithm = geneticAlgorithm({
    selection: (scores, count, random) => Array.from({ length: count }, () => random.below(scores.length)),
    crossover: (first, second) => [first.reverse(), second.reverse()],
    mutation: (genome, random) => genome.fill(20 * random.normal(), 1),
  });
  const { fitness, calls } = recording(bowl.fitness);
  const { hallOfFame, population, logbook } = await evolve({ ...bowl, fitness, algorithm, generations: 20 });
  expect(calls.every(({ x }) => x.every((value) => Math.abs(value) <= 5))).toBe(true);
  for (const each of [...hallOfFame, ...population]) expect(each.fitness).toBe(bowl.fitness(each.genes));
  expect(logbook.map(({ min }) => min)).toEqual(logbook.map(({ min }) => min).sort((a, b) => b - a));
});

test.each([
  ["elites", geneticAlgorithm(), 10],
  ["parents", muPlusLambda({ children: 4 }), 14],
])("with a noisy fitness %s are scored again, so luck does not last", async (_, algorithm, perGeneration) => {
  const random = randomStream(0);
  let luck = 1000;
  const fitness = ({ n }) => {
    const score = n + luck + random.uniform();
    luck = 0;
    return score;
  };
  const result = await evolve({
    space: { n: integer(0, 3) },
    fitness,
    algorithm,
    noisy: true,
    population: 10,
    generations: 5,
  });
  expect(result.evaluations).toBe(10 + 5 * perGeneration);
  expect(result.best.fitness).toBeLessThan(4);
});
