import { sum } from "../../core/arrays.js";
import type { Finishing } from "../final/assemble.js";
import { finishingTime } from "../final/finishing-time.js";
import type { Pick } from "../final/out-of-fold.js";
import { bytesOf } from "../fitting/prediction-work.js";
import type { Budget } from "./budget.js";
import { foldJobs } from "./cross-validate.js";
import type { Entry } from "./entry.js";
import type { Island } from "./island.js";

export function bestOf(entries: readonly Entry[]): Entry | undefined {
  return entries.reduce<Entry | undefined>(
    (best, entry) => (!best || entry.merit > best.merit ? entry : best),
    undefined,
  );
}

const mostIdleBytes = 4e6;

/** An entry outside the model seldom enters it later, and its models are fitted again if it does. */
function dropLargeModels(entry: Entry): void {
  if (bytesOf(entry.folds?.map(({ parts }) => parts)) <= mostIdleBytes) return;
  entry.folds = entry.folds?.map((result) => ({ ...result, parts: undefined }));
}

/** The model that the search would return now, and the entries whose probabilities and models it holds on to. */
export class Finalists {
  picks: readonly Pick[] = [];
  /** The blend's log loss, or the single best entry's merit turned round. */
  loss = Infinity;
  readonly #finishing: Finishing;
  readonly #budget: Budget;
  #held = new Set<Entry>();

  constructor(finishing: Finishing, budget: Budget) {
    this.#finishing = finishing;
    this.#budget = budget;
  }

  /** The part of the model that some entries make up. */
  weightOf(counts: (entry: Entry) => boolean): number {
    return sum(this.picks.filter(({ entry }) => counts(entry)).map(({ weight }) => weight));
  }

  /** Chooses again among the islands' best and default entries, the members so far, and a generation's new entries. */
  async update(islands: readonly Island[], fresh: readonly Entry[]): Promise<void> {
    const best = bestOf(islands.flatMap(({ leaders }) => leaders));
    const standing = this.#finishing.single
      ? [best]
      : islands.flatMap((island) => [...island.blenders, island.defaultEntry]);
    const wanted = standing.filter((entry): entry is Entry => entry?.status === "complete");
    await Promise.all(wanted.filter(({ folds }) => !folds).map((entry) => this.#fetchFolds(entry)));
    const members = () => this.picks.map(({ entry }) => entry);
    const pool = [...new Set([...members(), ...wanted].concat(fresh).filter(({ folds }) => folds))];
    if (pool.some((entry) => !this.#held.has(entry))) this.#choose(pool);
    const held = new Set([...members(), ...wanted.filter(({ folds }) => folds)]);
    for (const entry of [...this.#held, ...pool]) if (!held.has(entry)) entry.folds = undefined;
    for (const entry of held) if (!members().includes(entry)) dropLargeModels(entry);
    this.#held = held;
  }

  #choose(pool: readonly Entry[]): void {
    const best = bestOf(pool) as Entry;
    const { picks, logLoss } = this.#finishing.single
      ? { picks: [{ entry: best, weight: 1 }], logLoss: -best.merit }
      : this.#finishing.outOfFold.blend(pool);
    const time = finishingTime(this.#finishing, picks);
    if (logLoss >= this.loss || (this.picks.length > 0 && !this.#budget.hasTimeFor(time))) return;
    this.#budget.reserve = time;
    this.picks = picks;
    this.loss = logLoss;
  }

  async #fetchFolds(entry: Entry): Promise<void> {
    const { fitter, plan } = this.#finishing;
    const jobs = foldJobs(entry.candidate, plan).map((job) => ({ ...job, detailed: true as const }));
    const outcomes = await fitter.score(
      jobs,
      jobs.map(() => entry.work / jobs.length),
      this.#budget.graceLimits,
    );
    const results = outcomes.flatMap((outcome) => (outcome.status === "complete" ? outcome.result : []));
    if (results.length === jobs.length) entry.folds = results;
  }
}
