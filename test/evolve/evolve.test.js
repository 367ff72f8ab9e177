import { setTimeout as sleep } from "node:timers/promises";
import {
  choice,
  cmaEs,
  createEvolution,
  evolve,
  gaussianMutation,
  geneticAlgorithm,
  integer,
  real,
  vector,
  when,
} from "darwinfit/evolve";
import { describe, expect, test } from "vitest";
import { bowl, recording, sum } from "./support.js";

const module = new URL("bowl-module.js", import.meta.url);

describe("the record of a run", () => {
  test("the logbook holds each population's statistics", async () => {
    const initial = [1, 2, 6, 11].map((n) => ({ n }));
    const { logbook } = await evolve({
      space: { n: integer(1, 21) },
      fitness: ({ n }) => n,
      initial,
      population: 4,
      generations: 0,
    });
    const deviation = expect.closeTo(Math.sqrt(15.5), 12);
    const diversity = expect.closeTo(0.35, 12);
    expect(logbook).toEqual([
      { generation: 0, evaluations: 4, min: 1, mean: 5, max: 11, deviation, diversity },
    ]);
  });

  test("the hall of fame is the best of all that were evaluated, and no genome is evaluated twice", async () => {
    const { fitness, calls } = recording(bowl.fitness);
    const algorithm = geneticAlgorithm({ elites: 0 });
    const { hallOfFame, evaluations } = await evolve({
      ...bowl,
      fitness,
      algorithm,
      hallOfFame: 5,
      generations: 20,
    });
    const scores = calls.map(bowl.fitness).sort((first, second) => first - second);
    expect(hallOfFame.map((each) => each.fitness)).toEqual(scores.slice(0, 5));
    expect(new Set(calls.map(({ x }) => String(x))).size).toBe(evaluations);
  });

  test("neither a fitness nor a callback can change it", async () => {
    const fitness = (genes) => {
      const score = bowl.fitness(genes);
      genes.x.fill(99);
      return score;
    };
    const onGeneration = ({ best }) => best.genes.x.fill(99);
    expect(await evolve({ ...bowl, fitness, onGeneration })).toEqual(await evolve(bowl));
  });

  test("a fitness may keep its vectors, or move them to another thread", async () => {
    const kept = [];
    const keeping = (genes) => {
      kept.push([genes.x, [...genes.x]]);
      return bowl.fitness(genes);
    };
    const expected = await evolve({ ...bowl, fitness: keeping });
    expect(kept.map(([vector]) => [...vector])).toEqual(kept.map(([, values]) => values));
    const moving = (genes) => bowl.fitness(structuredClone(genes, { transfer: [genes.x.buffer] }));
    expect(await evolve({ ...bowl, fitness: moving })).toEqual(expected);
  });

  test("another seed gives another run", async () => {
    expect((await evolve({ ...bowl, seed: 1 })).best).not.toEqual((await evolve(bowl)).best);
  });

  test("starting individuals are evaluated first, exactly as given", async () => {
    const space = {
      rate: real(1e-4, 1, { log: true }),
      layers: choice([[8], [16, 8]]),
      drop: when("layers", [[8]], real(0, 1)),
    };
    const { fitness, calls } = recording(({ rate }) => rate);
    await evolve({ space, fitness, initial: [{ rate: 0.05, layers: [16, 8] }], generations: 0 });
    expect(calls[0]).toStrictEqual({ rate: 0.05, layers: [16, 8] });
  });

  test("an infinite penalty is no failure, and stays out of the mean", async () => {
    const result = await evolve({
      ...bowl,
      fitness: (genes) => (genes.x[0] < 0 ? Infinity : bowl.fitness(genes)),
    });
    expect([result.failures, Number.isFinite(result.logbook[0].mean)]).toEqual([0, true]);
  });

  test("memory stays flat over a long run", async () => {
    const readings = [];
    const onGeneration = ({ generation }) => {
      if (generation % 50 !== 0) return;
      globalThis.gc();
      readings.push(process.memoryUsage().heapUsed);
    };
    await evolve({
      ...bowl,
      space: { x: vector(10, real(-5, 5)) },
      population: 1000,
      generations: 200,
      onGeneration,
    });
    expect(Math.max(...readings) - readings[1]).toBeLessThan(1e6);
  });
});

describe("stopping", () => {
  test("generations, evaluations, a target and stagnation each end the run when reached", async () => {
    expect((await evolve({ ...bowl, generations: 7 })).logbook).toHaveLength(8);
    const { fitness, calls } = recording(bowl.fitness);
    expect(await evolve({ ...bowl, fitness, evaluations: 123 })).toMatchObject({
      evaluations: 123,
      stoppedBy: "evaluations",
    });
    expect(calls).toHaveLength(123);
    const { logbook } = await evolve({ ...bowl, target: 0.1 });
    expect(logbook.findIndex(({ min }) => min <= 0.1)).toBe(logbook.length - 1);
    expect((await evolve({ ...bowl, fitness: () => 1, stagnation: 5 })).logbook).toHaveLength(6);
  });

  test("an endless synchronous run notices its time limit, and a signal from a timer", async () => {
    expect((await evolve({ ...bowl, noisy: true, seconds: 0.05 })).stoppedBy).toBe("seconds");
    const result = await evolve({
      ...bowl,
      noisy: true,
      generations: Infinity,
      signal: AbortSignal.timeout(30),
    });
    expect(result.stoppedBy).toBe("signal");
  });

  test("a signal that was aborted before any result is thrown", async () => {
    await expect(evolve({ ...bowl, signal: AbortSignal.abort(new Error("too late")) })).rejects.toThrow(
      "too late",
    );
  });

  test.each([
    [
      "an async call",
      { fitness: ({ n }) => (n === 3 ? new Promise(() => {}) : n), concurrency: 2, seconds: 0.05 },
    ],
    ["a worker", { fitness: { module, export: "stuckOnThree" }, workers: 1, seconds: 1.5 }],
  ])("%s that never ends is cut off and discarded at the time limit", async (_, options) => {
    const result = await evolve({ space: { n: integer(2, 3) }, initial: [{ n: 2 }], ...options });
    expect(result).toMatchObject({ best: { fitness: 2 }, evaluations: 1, failures: 0, stoppedBy: "seconds" });
  });
});

describe("kinds of fitness", () => {
  const short = { ...bowl, generations: 3, population: 12 };

  test("async calls overlap up to the limit, and the order in which they end changes nothing", async () => {
    let [waiting, most] = [0, 0];
    const fitness = async (genes) => {
      most = Math.max(most, ++waiting);
      await sleep(Math.abs(genes.x[0]));
      waiting--;
      return bowl.fitness(genes);
    };
    expect(await evolve({ ...short, fitness, concurrency: 5 })).toEqual(await evolve(short));
    expect(most).toBe(5);
  });

  test("a batch, an evaluator and a module on 0 or 2 threads give the same run as a function", async () => {
    const expected = await evolve(short);
    const batch = (all) => Float64Array.from(all, bowl.fitness);
    const evaluate = async (jobs) =>
      jobs.map(([genes]) => ({ status: "complete", result: bowl.fitness(genes) }));
    expect(await evolve({ ...short, fitness: { batch } })).toEqual(expected);
    expect(await evolve({ ...short, fitness: { evaluator: { evaluate } } })).toEqual(expected);
    for (const workers of [0, 2])
      expect(await evolve({ ...short, fitness: { module }, workers })).toEqual(expected);
    expect(
      (await evolve({ ...short, fitness: { module, export: "onWorker" }, workers: 1 })).best.fitness,
    ).toBe(1);
  });

  test("if all fail, the first error is raised", async () => {
    let calls = 0;
    await expect(
      evolve({ ...bowl, fitness: () => Promise.reject(new Error(`fault ${++calls}`)) }),
    ).rejects.toThrow(/^fault 1$/);
    await expect(evolve({ ...bowl, fitness: () => Number.NaN })).rejects.toThrow(
      /NaN for the whole first generation/,
    );
  });

  test.each([
    [{ fitness: () => {} }, /must be a number, but is undefined/],
    [{ fitness: async () => "3" }, /must be a number, but is "3"/],
    [{ fitness: () => 1, direction: ["minimize", "maximize"] }, /list of 2 numbers/],
    [{ fitness: { batch: () => [1] } }, /list of 50 fitnesses/],
    [{ algorithm: geneticAlgorithm({ mutation: () => [1] }) }, /mutation must be a list of 4 numbers/],
    [{ algorithm: geneticAlgorithm({ selection: () => [] }) }, /selection must return 50 positions/],
  ])("a function that returns the wrong thing ends the run: %#", async (options, message) => {
    await expect(evolve({ ...bowl, ...options })).rejects.toThrow(message);
  });
});

describe("bad input is refused by name, before any work", () => {
  test.each([
    [{ space: { rate: real(5, 1) } }, /"rate": min \(5\) is above max \(1\)/],
    [{ space: { rule: choice([]) } }, /"rule": its list of values is empty/],
    [{ space: { rate: real(0, 1, { log: true }) } }, /"rate": a log scale needs a min above 0/],
    [{ space: { rate: real(1, 2, { logs: true }) } }, /"rate".*"logs"/],
    [{ space: { depth: integer(1, 2.5) } }, /"depth": max must be a whole number/],
    [{ space: { x: real(0, Infinity) } }, /"x": max must be a number/],
    [{ space: { x: vector(1e9, real(0, 1)) } }, /"x": length/],
    [{ space: { x: [0, 1] } }, /Gene "x" is \[0,1\]/],
    [{ space: { a: choice([1]), b: when("a", [2], real(0, 1)) } }, /"b" depends on "a" being 2/],
    [{ space: { b: when("a", [2], real(0, 1)) } }, /"b" depends on "a", which must/],
    [{ space: {} }, /at least one gene/],
    [
      { initial: [{ x: [0, 0, 0, 0] }, { x: [0, 0, 9, 0] }] },
      /initial\[1\]: gene "x" must be .* from -5 to 5/,
    ],
    [{ initial: [{ y: 1 }] }, /initial\[0\].*"y"/],
    [{ generation: 5 }, /Did you mean "generations"/],
    [{ direction: "max" }, /direction must be "maximize" or "minimize"/],
    [{ population: 1 }, /larger than elites/],
    [{ space: { x: vector(1000, real(0, 1)) }, population: 1e6 }, /Use a smaller population/],
    [{ workers: 2 }, /workers needs a fitness that workers can import/],
    [{ resume: true }, /resume needs a checkpoint/],
    [{ algorithm: cmaEs(), direction: ["minimize", "minimize"] }, /cmaEs takes one objective/],
    [{ algorithm: cmaEs(), space: { x: vector(5000, real(0, 1)) } }, /separable: true/],
  ])("case %#", async (options, message) => {
    const { fitness, calls } = recording(() => 0);
    await expect(evolve({ ...bowl, fitness, ...options })).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
    expect(calls).toEqual([]);
  });

  test("a probability outside 0 to 1", () => {
    expect(() => geneticAlgorithm({ crossoverProbability: 1.5 })).toThrow(
      /crossoverProbability must be .* 1.5/,
    );
    expect(() => gaussianMutation({ geneProbability: -0.1 })).toThrow(/geneProbability must be/);
  });

  test("telling without asking, or the wrong count", () => {
    const evolution = createEvolution({ space: bowl.space, population: 5 });
    expect(() => evolution.tell([1])).toThrow(/call ask first/);
    const asked = evolution.ask();
    expect(() => evolution.tell([1])).toThrow(/list of 5/);
    expect(evolution.ask()).toEqual(asked);
    evolution.tell(asked.map(({ x }) => sum(x)));
    expect(evolution.result().evaluations).toBe(5);
  });
});
