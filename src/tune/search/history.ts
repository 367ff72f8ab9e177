import type { Direction } from "../../evolve/individual.js";
import { describePopulation } from "../../evolve/logbook.js";
import type { Input } from "../../predict/inputs.js";
import type { Candidate } from "../fitting/job.js";
import type { Choice, GenerationScores, Trial } from "../trial.js";
import type { Entry } from "./entry.js";
import type { Island } from "./island.js";

export function choiceOf({ family, params, keep }: Candidate, inputs: readonly Input[]): Choice {
  return keep ? { family, params, columns: keep.map((input) => inputs[input].name) } : { family, params };
}

/** What a search has tried, as users see it. */
export class History {
  readonly trials: Trial[] = [];
  readonly logbook: GenerationScores[] = [];
  best: Trial | undefined;
  firstError: Error | undefined;
  readonly #inputs: readonly Input[];
  readonly #direction: Direction;
  #bestMerit = -Infinity;

  constructor(inputs: readonly Input[], direction: Direction) {
    this.#inputs = inputs;
    this.#direction = direction;
  }

  #addTrial({ candidate, status, score, merit, size, error }: Entry, generation: number): void {
    const { family, params, keep } = candidate;
    const place = this.trials.length;
    const trial: Trial =
      status === "complete"
        ? { trial: place, generation, status, family, params, score, size }
        : { trial: place, generation, status, family, params, ...(error && { error: error.message }) };
    if (keep) Object.assign(trial, choiceOf(candidate, this.#inputs));
    this.trials.push(trial);
    this.firstError ??= error;
    if (!(merit > this.#bestMerit)) return;
    this.best = trial;
    this.#bestMerit = merit;
  }

  addGeneration(entries: readonly Entry[], islands: readonly Island[]): void {
    const generation = this.logbook.length;
    for (const entry of entries) this.#addTrial(entry, generation);
    // A default candidate has no genome, so it counts only while it leads its family.
    const everyone = islands.flatMap(({ population, leaders: [leader], defaultEntry }) =>
      leader && leader === defaultEntry
        ? [...population, { genome: [], fitness: leader.merit, score: leader.merit }]
        : population,
    );
    const merits = describePopulation(everyone, [], 1) as Omit<GenerationScores, "generation">;
    const { min, mean, max, deviation } = merits;
    const scores =
      this.#direction === "maximize" ? { min, mean, max } : { min: -max, mean: -mean, max: -min };
    this.logbook.push({ generation, ...scores, deviation });
  }
}
