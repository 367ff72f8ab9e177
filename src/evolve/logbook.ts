import { clamp } from "../core/clamp.js";
import type { Genome } from "../space/genome.js";
import type { Field } from "../space/layout.js";
import { toScale } from "../space/slot.js";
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

/** An individual's value on an objective, or NaN if it stays out of the statistics. */
function countedValue(individual: Individual, objective: number): number {
  const value = objectiveOf(individual, objective);
  return succeeded(individual) && Number.isFinite(value) ? value : Number.NaN;
}

function summarize(population: readonly Individual[], objective: number) {
  let count = 0;
  let total = 0;
  let min = Infinity;
  let max = -Infinity;
  for (let index = 0; index < population.length; index++) {
    const value = countedValue(population[index], objective);
    if (Number.isNaN(value)) continue;
    count++;
    total += value;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  if (count === 0) min = max = Number.NaN;
  const mean = total / count;
  let squares = 0;
  for (let index = 0; index < population.length; index++) {
    const gap = countedValue(population[index], objective) - mean;
    if (!Number.isNaN(gap)) squares += gap * gap;
  }
  return { min, mean: clamp(mean, min, max), max, deviation: Math.sqrt(squares / count) };
}

/** Comparing every pair would cost more than breeding does. */
const diversityPairs = 16;

/** The sum of two genomes' distances in one field, each as a share of its range. */
function distance(first: Genome, second: Genome, { slot, start, length }: Field): number {
  if (slot.type === "choice") return +(first[start] !== second[start]);
  if (slot.min === slot.max || first === second) return 0;
  const end = start + length;
  let total = 0;
  if (slot.log)
    for (let at = start; at < end; at++) total += Math.abs(Math.log(first[at]) - Math.log(second[at]));
  else for (let at = start; at < end; at++) total += Math.abs(first[at] - second[at]);
  return total / (toScale(slot, slot.max) - toScale(slot, slot.min));
}

function diversity(population: readonly Individual[], fields: readonly Field[]): number {
  const half = population.length >> 1;
  const pairs = Math.min(half, diversityPairs);
  let total = 0;
  let count = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const position = Math.floor((pair * half) / pairs);
    for (let index = 0; index < fields.length; index++) {
      total += distance(population[position].genome, population[position + half].genome, fields[index]);
      count += fields[index].length;
    }
  }
  return total / Math.max(1, count);
}

/** The statistics of a population: numbers for one objective, and lists for several. */
export function describePopulation(
  population: readonly Individual[],
  fields: readonly Field[],
  objectives: number,
) {
  const spread = diversity(population, fields);
  if (objectives === 1) {
    const { min, mean, max, deviation } = summarize(population, 0);
    return { min, mean, max, deviation, diversity: spread };
  }
  const [min, mean, max, deviation]: number[][] = [[], [], [], []];
  for (let objective = 0; objective < objectives; objective++) {
    const summary = summarize(population, objective);
    min.push(summary.min);
    mean.push(summary.mean);
    max.push(summary.max);
    deviation.push(summary.deviation);
  }
  return { min, mean, max, deviation, diversity: spread };
}
