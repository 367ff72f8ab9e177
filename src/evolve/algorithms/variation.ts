import { aFunction, type Declaration, option } from "../../core/options.js";
import { simulatedBinaryCrossover } from "../operators/crossover.js";
import { polynomialMutation } from "../operators/mutation.js";
import {
  aProbability,
  type Crossover,
  describeOperator,
  guardCrossover,
  guardMutation,
  guardSelection,
  type Mutation,
  type Selection,
} from "../operators/operator.js";
import { tournamentSelection } from "../operators/selection.js";
import type { Child, Context } from "./algorithm.js";

/** How children are made from parents. */
export interface Variation {
  /** By default, `tournamentSelection()`. */
  readonly selection: Selection;
  /** By default, `simulatedBinaryCrossover()`. */
  readonly crossover: Crossover;
  /** The chance that a pair of parents is crossed, by default 0.9. */
  readonly crossoverProbability: number;
  /** By default, `polynomialMutation()`. */
  readonly mutation: Mutation;
  /** The chance that a child is handed to the mutation, by default 1. */
  readonly mutationProbability: number;
}

export function variationOptions(tournamentSize = 3): Declaration<Variation> {
  return {
    selection: option(aFunction("rankSelection()"), tournamentSelection(tournamentSize), "Picks parents."),
    crossover: option(aFunction("uniformCrossover()"), simulatedBinaryCrossover(), "Mixes two parents."),
    crossoverProbability: option(aProbability(), 0.9, "The chance that a pair is crossed."),
    mutation: option(aFunction("gaussianMutation()"), polynomialMutation(), "Changes a child."),
    mutationProbability: option(aProbability(), 1, "The chance that a child is handed to the mutation."),
  };
}

export function describeVariation(options: Variation): Record<string, unknown> {
  const [selection, crossover, mutation] = [options.selection, options.crossover, options.mutation].map(
    describeOperator,
  );
  return { ...options, selection, crossover, mutation };
}

/** Breeds `count` children from the context's population, whose members have these `scores`. */
export type Vary = (context: Context, scores: readonly number[], count: number) => Child[];

export function createVary(options: Variation): Vary {
  const { crossoverProbability, mutationProbability } = options;
  const select = guardSelection(options.selection);
  const cross = guardCrossover(options.crossover);
  const mutate = guardMutation(options.mutation);
  return ({ population, random, slots }, scores, count) => {
    const picks = select(scores, count + (count % 2), random);
    const children = new Array<Child>(count);
    for (let pair = 0; pair < count; pair += 2) {
      const crossed =
        random.uniform() < crossoverProbability &&
        cross(population[picks[pair]].genome, population[picks[pair + 1]].genome, random, slots, true);
      for (let side = 0; side < 2 && pair + side < count; side++) {
        const parent = population[picks[pair + side]];
        let genome = crossed ? crossed[side] : parent.genome;
        if (random.uniform() < mutationProbability)
          genome = mutate(genome, random, slots, genome !== parent.genome);
        children[pair + side] = genome === parent.genome ? parent : genome;
      }
    }
    return children;
  };
}

const breedingAttempts = 8;

/** Children that have not been seen before: bred if possible, else drawn. Fewer if the space runs out. */
export function breedUnseen(vary: Vary, context: Context, scores: readonly number[], count: number): Child[] {
  const children: Child[] = [];
  for (let attempt = 0; attempt < breedingAttempts && children.length < count; attempt++) {
    const litter = vary(context, scores, count - children.length);
    for (let index = 0; index < litter.length; index++) {
      const child = litter[index];
      if (Array.isArray(child) && context.claim(child)) children.push(child);
    }
  }
  while (children.length < count) {
    const genome = context.drawUnseen();
    if (!genome) break;
    children.push(genome);
  }
  return children;
}
