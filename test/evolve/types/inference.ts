import { expectTypeOf } from "vitest";
import {
  boolean,
  choice,
  createEvolution,
  evolve,
  integer,
  real,
  vector,
  when,
} from "../../../src/entries/evolve.js";

const space = {
  rate: real(0, 1),
  depth: integer(1, 9),
  rule: choice(["gini", "entropy"]),
  prune: boolean(),
  weights: vector(3, real(0, 1)),
  strength: when("prune", [true], choice([1, 2])),
};

interface Expected {
  rate: number;
  depth: number;
  rule: "gini" | "entropy";
  prune: boolean;
  weights: Float64Array;
  strength: 1 | 2 | undefined;
}

const single = await evolve({
  space,
  fitness(genes) {
    expectTypeOf(genes).toEqualTypeOf<Expected>();
    return genes.rate;
  },
  onGeneration: ({ best, mean }) => best.genes.depth + mean,
});
expectTypeOf(single.best.genes).toEqualTypeOf<Expected>();
expectTypeOf(single.best.fitness).toEqualTypeOf<number>();

const several = await evolve({
  space,
  fitness: async ({ rate, depth }) => [rate, depth],
  direction: ["maximize", "minimize"],
});
expectTypeOf(several.paretoFront[0].fitness).toEqualTypeOf<readonly number[]>();

await evolve({
  space: { x: real(0, 1) },
  fitness: { batch: (all) => all.map(({ x }) => x) },
  direction: "minimize",
});
expectTypeOf(createEvolution({ space }).ask()).toEqualTypeOf<Expected[]>();

// @ts-expect-error: there is no such gene
await evolve({ space, fitness: ({ size }) => size });
// @ts-expect-error: one objective takes one number
await evolve({ space, fitness: ({ rate }) => [rate, rate] });
// @ts-expect-error: not one of the choices
await evolve({ space, fitness: ({ rate }) => rate, initial: [{ rule: "other" }] });
