import type { Genome } from "../space/genome.js";

export type Direction = "maximize" | "minimize";

/** One number, or one for each objective. NaN marks a failure. */
export type Fitness = number | readonly number[];

/** Never changed once it is made, so a population and a hall of fame can share it. */
export interface Individual {
  readonly genome: Genome;
  readonly fitness: Fitness;
  /** The first objective, turned so that higher is better. Only a failure scores -Infinity. */
  readonly score: number;
}

/** The one place where direction matters: everything else compares scores. */
export function toScore(value: number, direction: Direction): number {
  const score = direction === "maximize" ? value : -value;
  return Math.abs(score) === Infinity ? Math.sign(score) * Number.MAX_VALUE : score;
}

export function isFailure(fitness: Fitness): boolean {
  if (typeof fitness === "number") return Number.isNaN(fitness);
  for (let at = 0; at < fitness.length; at++) if (Number.isNaN(fitness[at])) return true;
  return false;
}

export function createIndividual(genome: Genome, fitness: Fitness, direction: Direction): Individual {
  const first = typeof fitness === "number" ? fitness : fitness[0];
  return { genome, fitness, score: isFailure(fitness) ? -Infinity : toScore(first, direction) };
}

export const succeeded = ({ score }: Individual) => score > -Infinity;

export function scoresOf(individuals: readonly Individual[]): number[] {
  const scores = new Array<number>(individuals.length);
  for (let at = 0; at < individuals.length; at++) scores[at] = individuals[at].score;
  return scores;
}

export function objectiveOf({ fitness }: Individual, objective: number): number {
  return typeof fitness === "number" ? fitness : fitness[objective];
}
