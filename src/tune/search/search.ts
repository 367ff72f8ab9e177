import { sum } from "../../core/arrays.js";
import type { TuneOptions } from "../options.js";
import type { Budget, StopReason } from "./budget.js";
import { crossValidate, type Scoring } from "./cross-validate.js";
import type { Entry } from "./entry.js";
import type { Finalists } from "./finalists.js";
import type { History } from "./history.js";
import type { Island } from "./island.js";
import { isProgress, Schedule } from "./schedule.js";

export interface SearchParts {
  readonly islands: readonly Island[];
  readonly scoring: Scoring;
  readonly budget: Budget;
  readonly finalists: Finalists;
  readonly history: History;
  /** The work that any candidate costs besides its fits, in encoding and scoring. */
  readonly overhead: number;
}

/** An island's part of a generation. Candidates that were asked for but skipped or cut off have no entry. */
interface Brood {
  readonly island: Island;
  readonly asked: number;
  readonly entries: readonly Entry[];
}

const entriesOf = (broods: readonly Brood[]) =>
  ([] as Entry[]).concat(...broods.map(({ entries }) => entries));

const formingGenerations = 3;

/** Small generations let each child learn from more of those before it. */
const [slotsPerIsland, mostSlots] = [4, 12];

/** An island that proposes so many candidates in a row that the budget cannot pay for is closed. */
const mostSkips = 6;

/** When the first so many candidates all fail, the rest would too. */
const mostFailures = 50;

/** The main loop: share out a generation, score it, and choose the model again, until the budget ends. */
export class Search {
  readonly #parts: SearchParts;
  readonly #options: TuneOptions;
  readonly #schedule: Schedule;
  readonly #skips = new Map<Island, number>();
  #lossAtProgress = Infinity;

  constructor(parts: SearchParts, options: TuneOptions) {
    this.#parts = parts;
    this.#options = options;
    const cheap = parts.budget.work * (options.time === undefined ? 0.2 : 0.02);
    this.#schedule = new Schedule(parts.islands, parts.scoring.plan.folds, cheap);
  }

  async run(onGeneration: () => void): Promise<StopReason> {
    const { islands, budget } = this.#parts;
    let choosing: Promise<void> | undefined;
    for (;;) {
      const alive = islands.filter((island) => !island.isExhausted);
      const open = alive.filter((island) => (this.#skips.get(island) ?? 0) < mostSkips);
      const reason = budget.stopReason ?? (alive.length === 0 ? "exhausted" : undefined);
      if (reason || open.length === 0 || this.#hasOnlyCrumbs(open)) {
        await choosing;
        return reason ?? budget.shortage;
      }
      const funds = { trials: budget.trialsLeft, work: budget.workLeft };
      const breeding = Promise.all(
        this.#allot(open).map(({ island, count }) => this.#breed(island, count, funds)),
      );
      const [broods] = await Promise.all([breeding, choosing]);
      if (broods.every(({ entries, asked }) => entries.length === 0 && asked > 0)) continue;
      this.#book(broods);
      onGeneration();
      // Once the model has taken shape, it is chosen again while the workers are busy with the next generation.
      choosing = this.#chooseModel(broods);
      if (budget.generations <= formingGenerations) await choosing;
    }
  }

  /** Whether what is left of the default budget can pay for no family that is in the model. */
  #hasOnlyCrumbs(open: readonly Island[]): boolean {
    const { budget, finalists, scoring } = this.#parts;
    if (this.#options.time !== undefined || finalists.picks.length === 0 || budget.workLeft === Infinity)
      return false;
    const isPayable = (island: Island) => island.costAhead(0) * scoring.plan.folds <= budget.workLeft;
    return !open.some((island) => this.#weightOf(island) > 0 && isPayable(island));
  }

  #weightOf({ family }: Island): number {
    return this.#parts.finalists.weightOf(({ candidate }) => candidate.family === family.name);
  }

  #allot(open: readonly Island[]): { island: Island; count?: number }[] {
    const { budget } = this.#parts;
    const { algorithm, population, time } = this.#options;
    if (algorithm) return open.map((island) => ({ island }));
    // Workers wait for each other at the end of a generation, so generations grow with the search.
    const slots =
      population ??
      Math.floor(Math.max(Math.min(mostSlots, slotsPerIsland * open.length), budget.trials / 8));
    const isOpening = budget.generations === 0 && time === undefined;
    const allowance = Math.min(budget.workLeft / 2, Math.max(budget.work / 8, budget.spent / 4));
    return this.#schedule.allot(
      open,
      Math.min(budget.trialsLeft, isOpening && !population && open.length > 1 ? open.length : slots),
      population || isOpening ? Infinity : allowance,
      (island) => this.#weightOf(island),
    );
  }

  /** Asks an island for candidates and scores those that `funds` can pay for. */
  async #breed(
    island: Island,
    count: number | undefined,
    funds: { trials: number; work: number },
  ): Promise<Brood> {
    const { scoring, budget } = this.#parts;
    const proposals = island.ask(count);
    const isOwed = island.told === 0 && (this.#options.time === undefined || budget.trials === 0);
    const paid = proposals.filter(({ cost }, index) => {
      const work = cost * scoring.plan.folds;
      if (funds.trials <= 0 || (work > funds.work && !(isOwed && index === 0))) return false;
      funds.trials--;
      funds.work -= work;
      return true;
    });
    this.#skips.set(island, paid.length > 0 ? 0 : (this.#skips.get(island) ?? 0) + proposals.length);
    const scored = await crossValidate(scoring, paid, budget.limits);
    let next = 0;
    island.tell(proposals.map((proposal) => (proposal === paid[next] ? scored[next++] : undefined)));
    return { island, asked: proposals.length, entries: scored.filter((entry) => entry !== undefined) };
  }

  #book(broods: readonly Brood[]): void {
    const { islands, budget, history, overhead } = this.#parts;
    for (const { island, entries } of broods) {
      const work = sum(entries.map((entry) => entry.work + overhead));
      this.#schedule.bill(island, work, entries.length);
      budget.spent += work;
      budget.trials += entries.length;
    }
    budget.generations++;
    history.addGeneration(entriesOf(broods), islands);
    if (!history.best && budget.trials >= mostFailures) throw history.firstError;
  }

  async #chooseModel(broods: readonly Brood[]): Promise<void> {
    const { islands, budget, finalists } = this.#parts;
    const before = finalists.loss;
    await finalists.update(islands, entriesOf(broods));
    const gain = Number.isFinite(before) ? before - finalists.loss : 0;
    for (const { island, entries } of broods) {
      this.#schedule.credit(island, gain * finalists.weightOf((entry) => entries.includes(entry)));
    }
    if (isProgress(this.#lossAtProgress, finalists.loss)) {
      this.#lossAtProgress = finalists.loss;
      budget.noteGain();
    }
  }
}
