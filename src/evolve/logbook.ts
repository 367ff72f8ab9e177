import { deviation, mean } from "../core/arrays.js";
import type { Genome } from "../space/genome.js";
import type { Slot } from "../space/slot.js";
import { type Individual, objectiveOf, succeeded } from "./individual.js";

/** One generation's population. Failed and infinite values stay out of the statistics, which are NaN if all are. */
export interface LogbookEntry<Value = number> {
  /** The first population is generation 0. */
  readonly generation: number;
  /** The calls of the fitness so far. */
  readonly evaluations: number;
  readonly min: Value;
  readonly mean: Value;
  readonly max: Value;
  readonly deviation: Value;
  /** The mean distance between individuals, as a share of each gene's range: 0 when all are alike. */
  readonly diversity: number;
}

function summarize(population: readonly Individual[], objective: number) {
  const values = new Float64Array(population.length);
  let count = 0;
  let min = Infinity;
  let max = -Infinity;
  for (let index = 0; index < population.length; index++) {
    const value = objectiveOf(population[index], objective);
    if (!succeeded(population[index]) || !Number.isFinite(value)) continue;
    values[count++] = value;
    min = Math.min(min, value);
    max = Math.max(max, value);
  }
  if (count === 0) min = max = Number.NaN;
  const counted = values.subarray(0, count);
  return { min, mean: Math.max(min, Math.min(max, mean(counted))), max, deviation: deviation(counted) };
}

/** Comparing every pair would cost more than breeding does. */
const diversityPairs = 16;

function distance(first: Genome, second: Genome, slots: readonly Slot[]): number {
  let total = 0;
  for (let at = 0; at < slots.length; at++) {
    const { type, min, max, log } = slots[at];
    const gap = Math.abs(log ? Math.log(first[at]) - Math.log(second[at]) : first[at] - second[at]);
    if (type === "choice") total += Math.min(1, gap);
    else if (min < max) total += gap / (log ? Math.log(max) - Math.log(min) : max - min);
  }
  return total;
}

function diversity(population: readonly Individual[], slots: readonly Slot[]): number {
  const half = population.length >> 1;
  const pairs = Math.min(half, diversityPairs);
  let total = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const position = Math.floor((pair * half) / pairs);
    total += distance(population[position].genome, population[position + half].genome, slots);
  }
  return total / Math.max(1, pairs * slots.length);
}

/** The statistics of a population: numbers for one objective, and lists for several. */
export function describePopulation(
  population: readonly Individual[],
  slots: readonly Slot[],
  objectives: number,
) {
  const spread = diversity(population, slots);
  if (objectives === 1) return { ...summarize(population, 0), diversity: spread };
  const each = Array.from({ length: objectives }, (_, objective) => summarize(population, objective));
  const all = (name: keyof (typeof each)[0]) => each.map((summary) => summary[name]);
  return {
    min: all("min"),
    mean: all("mean"),
    max: all("max"),
    deviation: all("deviation"),
    diversity: spread,
  };
}
