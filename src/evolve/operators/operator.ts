import { InputError, show } from "../../core/errors.js";
import { aNumber } from "../../core/options.js";
import type { Random } from "../../core/random.js";
import { buildGenome, type Genome } from "../../space/genome.js";
import { nearestValue, type Slot } from "../../space/slot.js";

/** Picks `count` parents by position. A higher score is better whatever the direction; a failure's is -Infinity. */
export type Selection = (scores: readonly number[], count: number, random: Random) => readonly number[];

/** Makes two children of two parents. */
export type Crossover = (
  first: Genome,
  second: Genome,
  random: Random,
  slots: readonly Slot[],
) => readonly [Genome, Genome];

/** Makes a changed copy of a genome, or returns it as it is. */
export type Mutation = (genome: Genome, random: Random, slots: readonly Slot[]) => Genome;

/** A crossover that may be told that it can return the parents themselves, if the children would equal them. */
export type ThriftyCrossover = (
  first: Genome,
  second: Genome,
  random: Random,
  slots: readonly Slot[],
  mayShare?: boolean,
) => readonly [Genome, Genome];

/** A mutation that may be told that nothing else holds the genome, and then saves itself the copy. */
export type ThriftyMutation = (
  genome: Genome,
  random: Random,
  slots: readonly Slot[],
  isOwn?: boolean,
) => Genome;

type Operator = Selection | Crossover | Mutation;

export const aProbability = () => aNumber({ min: 0, max: 1 });

const builtInNames = new WeakMap<Operator, string>();

/** Marks an operator as one that needs no guard, and notes its settings so that a resumed run can compare them. */
export function builtIn<Type extends Operator>(name: string, settings: object, operator: Type): Type {
  builtInNames.set(operator, `${name} ${JSON.stringify(settings)}`);
  return operator;
}

export function describeOperator(operator: Operator): string {
  return builtInNames.get(operator) ?? operator.name;
}

function repaired(kind: string, child: Genome | undefined, slots: readonly Slot[]): Genome {
  return buildGenome(slots, (slot, at) => {
    if (child?.length === slots.length && Number.isFinite(child[at])) return nearestValue(slot, child[at]);
    throw new InputError(
      `A child of the ${kind} must be a list of ${slots.length} numbers, but is ${show(child)}.`,
    );
  });
}

// A user's operator works on copies, so it may change them in place, and its children are brought into bounds.

export function guardCrossover(crossover: Crossover): ThriftyCrossover {
  if (builtInNames.has(crossover)) return crossover;
  return (first, second, random, slots) => {
    const children = crossover(first.slice(), second.slice(), random, slots);
    return [repaired("crossover", children?.[0], slots), repaired("crossover", children?.[1], slots)];
  };
}

export function guardMutation(mutation: Mutation): ThriftyMutation {
  if (builtInNames.has(mutation)) return mutation;
  return (genome, random, slots) => repaired("mutation", mutation(genome.slice(), random, slots), slots);
}

export function guardSelection(selection: Selection): Selection {
  if (builtInNames.has(selection)) return selection;
  return (scores, count, random) => {
    const picks = selection(scores.slice(), count, random);
    if (picks?.length === count && picks.every((pick) => Number.isInteger(pick) && pick in scores))
      return picks;
    throw new InputError(
      `The selection must return ${count} positions from 0 to ${scores.length - 1}, but returned ${show(picks)}.`,
    );
  };
}
