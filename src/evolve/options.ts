import * as v from "valibot";
import { InputError } from "../core/errors.js";
import {
  aBoolean,
  aFunction,
  aNumber,
  anInteger,
  anObject,
  aSignal,
  aString,
  checked,
  checkOptions,
  either,
  listOf,
  oneOf,
  type Rules,
  rule,
} from "../core/options.js";
import type { EvolutionOptions, EvolveOptions } from "./types.js";

const aDirection = () => oneOf("maximize", "minimize");

export const evolutionRules = (): Rules<EvolutionOptions> => ({
  // `createLayout` checks it, and names the gene at fault.
  space: rule("a space", v.unknown()),
  direction: either(
    aDirection(),
    rule("a list of two or more of those", v.pipe(v.array(v.custom(aDirection().accepts)), v.minLength(2))),
  ),
  algorithm: rule("an algorithm, such as cmaEs()", v.object({ breed: v.function() })),
  population: anInteger({ min: 1, max: 1_000_000 }),
  initial: listOf(anObject("an object of genes")),
  noisy: aBoolean(),
  cache: aBoolean(),
  hallOfFame: anInteger({ min: 1 }),
  seed: anInteger(),
});

export const evolveRules = (): Rules<EvolveOptions> => ({
  ...evolutionRules(),
  fitness: either(
    aFunction("(genes) => number"),
    rule("{ batch }", v.strictObject({ batch: v.function() })),
    rule(
      "{ module, export }",
      v.strictObject({ module: v.union([v.string(), v.instance(URL)]), export: v.optional(v.string()) }),
    ),
    rule("{ evaluator }", v.strictObject({ evaluator: v.object({ evaluate: v.function() }) })),
  ),
  generations: either(anInteger({ min: 0 }), oneOf(Infinity)),
  evaluations: anInteger({ min: 1 }),
  seconds: aNumber({ above: 0, max: 2_000_000 }),
  target: aNumber(),
  stagnation: anInteger({ min: 1 }),
  signal: aSignal(),
  onGeneration: aFunction("(progress) => {}"),
  concurrency: either(anInteger({ min: 1 }), oneOf(Infinity)),
  workers: anInteger({ min: 0, max: 1024 }),
  queue: aString(),
  fitnessTimeout: aNumber({ above: 0 }),
  onNotice: aFunction("(message) => {}"),
  checkpoint: rule("a folder's path", v.pipe(v.string(), v.nonEmpty())),
  resume: aBoolean(),
});

/** Also refuses options that would be ignored in the company that they are in. */
export function checkEvolveOptions(options: EvolveOptions): void {
  const rules = evolveRules();
  checkOptions("evolve", rules, options);
  const { fitness, direction, checkpoint, resume } = options;
  checked("evolve: fitness", fitness, rules.fitness);
  const refuse = (names: (keyof EvolveOptions)[], need: string) => {
    const name = names.find((each) => options[each] !== undefined);
    if (name) throw new InputError(`evolve: ${name} needs ${need}.`);
  };
  if (!("module" in fitness)) {
    refuse(["workers", "queue", "fitnessTimeout"], "a fitness that workers can import: { module, export }");
  }
  if (typeof fitness !== "function") refuse(["concurrency"], "a fitness that is a function");
  if (Array.isArray(direction)) refuse(["target", "stagnation"], "a single objective");
  if (resume && checkpoint === undefined) refuse(["resume"], "a checkpoint folder");
}
