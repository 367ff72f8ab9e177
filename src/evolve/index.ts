export { InputError } from "../core/errors.js";
export { type Random, randomStream } from "../core/random.js";
export {
  boolean,
  choice,
  type Gene,
  type Genes,
  integer,
  real,
  type Space,
  vector,
  when,
} from "../space/genes.js";
export type { Genome } from "../space/genome.js";
export { slotsOf } from "../space/layout.js";
export type { Slot } from "../space/slot.js";
export type { Algorithm } from "./algorithms/algorithm.js";
export { type CmaEsOptions, cmaEs } from "./algorithms/cma/cma-es.js";
export { type DifferentialOptions, differentialEvolution } from "./algorithms/differential.js";
export { type GeneticOptions, geneticAlgorithm } from "./algorithms/genetic.js";
export { type MuPlusLambdaOptions, muPlusLambda } from "./algorithms/mu-plus-lambda.js";
export { nsga2 } from "./algorithms/nsga2.js";
export type { Variation } from "./algorithms/variation.js";
export { createEvolution, type Evolution } from "./ask-tell.js";
export type { Evaluator } from "./evaluator.js";
export type { Evolve } from "./evolve.js";
export type { Direction } from "./individual.js";
export type { LogbookEntry } from "./logbook.js";
export * from "./operators/crossover.js";
export {
  gaussianMutation,
  type MutationOptions,
  oneGeneMutation,
  polynomialMutation,
  redrawMutation,
} from "./operators/mutation.js";
export type { Crossover, Mutation, Selection } from "./operators/operator.js";
export * from "./operators/selection.js";
export type { Snapshot } from "./search.js";
export type * from "./types.js";
