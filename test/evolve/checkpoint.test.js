import { cpSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import {
  choice,
  createEvolution,
  evolve,
  geneticAlgorithm,
  integer,
  real,
  vector,
  when,
} from "darwinfit/evolve";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.js";
import { algorithms, bowl, recording } from "./support.js";

test.each(Object.keys(algorithms))(
  "%s, stopped within generations and extended, ends as an unbroken run and repeats no work",
  async (name) => {
    const { fitness, calls } = recording(bowl.fitness);
    const options = { ...bowl, algorithm: algorithms[name], population: 12 };
    const saving = { ...options, fitness, checkpoint: scratchFolder(), resume: true };
    for (const evaluations of [5, 41, 100]) await evolve({ ...saving, evaluations });
    const resumed = await evolve({ ...saving, generations: 20 });
    expect(resumed).toEqual(await evolve({ ...options, generations: 20 }));
    expect(calls).toHaveLength(resumed.evaluations);
  },
);

test("a run saves itself within a slow generation, so what a kill would leave can be resumed", async () => {
  const [checkpoint, copy] = [scratchFolder(), scratchFolder()];
  const options = { ...bowl, population: 10, generations: 2 };
  let count = 0;
  const slow = async (genes) => {
    if (++count === 15) {
      await sleep(300);
      cpSync(checkpoint, copy, { recursive: true, filter: (path) => !path.includes("lock") });
    }
    return bowl.fitness(genes);
  };
  const unbroken = await evolve({ ...options, fitness: slow, checkpoint });
  const { fitness, calls } = recording(bowl.fitness);
  expect(await evolve({ ...options, fitness, checkpoint: copy, resume: true })).toEqual(unbroken);
  expect(calls).toHaveLength(unbroken.evaluations - 14);
});

test("a run whose fitness always failed starts afresh once it is mended", async () => {
  const saving = { ...bowl, checkpoint: scratchFolder(), resume: true };
  await expect(evolve({ ...saving, fitness: () => Number.NaN })).rejects.toThrow(/NaN/);
  expect(await evolve(saving)).toEqual(await evolve(bowl));
});

test("an earlier run is neither overwritten nor continued with other options", async () => {
  const saving = { ...bowl, generations: 2, checkpoint: scratchFolder() };
  const first = await evolve(saving);
  const resume = (changes) => evolve({ ...saving, resume: true, ...changes });
  await expect(evolve(saving)).rejects.toThrow(/holds an earlier run/);
  await expect(resume({ seed: 4, population: 9 })).rejects.toThrow(
    /seed was 0 and is now 4; population was 50 and is now 9/,
  );
  await expect(resume({ space: { x: vector(4, real(-5, 6)) } })).rejects.toThrow(/gene x was/);
  await expect(resume({ algorithm: geneticAlgorithm({ elites: 3 }) })).rejects.toThrow(
    /elites was 1 and is now 3/,
  );
  expect(await resume()).toEqual(first);
});

test("genomes have the keys under which release 0.1.0 stored their fitness", () => {
  const space = {
    bits: vector(70, integer(0, 1)),
    digits: vector(9, integer(-100, 100)),
    rate: real(0, 1),
    kind: choice(["a", "b"]),
    extra: when("kind", ["b"], real(0, 1)),
  };
  const bits = Array.from({ length: 70 }, (_, at) => Number(at % 3 === 0));
  const genes = { bits, digits: [-100, 99, 3, -4, 0, 17, 100, -1, 8], rate: 0.3 };
  const initial = [
    { ...genes, kind: "a" },
    { ...genes, kind: "b", extra: 0.7 },
  ];
  const { identity } = createEvolution({ space, initial }).snapshot();
  expect(identity["initial (by hash)"]).toEqual([7221571122588335, 8618728694082501]);
});
