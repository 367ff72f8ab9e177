import { deviation, mean } from "../../core/arrays.js";
import { deriveSeed } from "../../core/random.js";
import type { Algorithm } from "../../evolve/algorithms/algorithm.js";
import { Engine } from "../../evolve/engine.js";
import type { Fitness, Individual } from "../../evolve/individual.js";
import type { EngineState } from "../../evolve/state.js";
import type { DataShape } from "../../models/dataset.js";
import type { Family, Search } from "../../models/family.js";
import { decodeGenome, type Genome } from "../../space/genome.js";
import { createLayout, type Layout } from "../../space/layout.js";
import type { Candidate } from "../fitting/job.js";
import type { Params } from "../trial.js";
import type { Entry, Proposal } from "./entry.js";
import { estimateWork } from "./plan.js";
import { keptInputs } from "./spaces.js";
import { mostBundledWork } from "./stages.js";

export interface IslandSettings {
  readonly family: Family;
  readonly search: Search<Params>;
  readonly shape: DataShape;
  readonly folds: number;
  readonly algorithm: Algorithm;
  readonly population?: number;
  /** How many starting and random candidates come before any is bred; by default a whole population. */
  readonly founders?: number;
  /** Whether the learner's default is tried, as the second candidate. A user's space has no place for it. */
  readonly withDefault: boolean;
  readonly prune: boolean;
  /** Whether small models are a second objective. */
  readonly pareto: boolean;
  /** Whether the model is one candidate. Only the best one's fits are then wanted, and quick ones are made again. */
  readonly single: boolean;
  readonly seed: number;
}

/** The best entries set the bar for pruning. */
const leaderCount = 3;

/** A candidate's chance to lead falls as they add up, so later ones are fitted again if they do. */
const detailedCount = 30;

/** Each entry halves the say of those before it, so only the last few matter. */
const calibratedCount = 8;

/** Generations in a row with no new candidate, after which a population has converged for good. */
const longestDrought = 200;

/** Puts an entry among the leaders if it belongs there. */
function admit(leaders: Entry[], entry: Entry, rank: (entry: Entry) => number): void {
  let place = leaders.length;
  while (place > 0 && !(rank(leaders[place - 1]) >= rank(entry))) place--;
  if (place >= leaderCount) return;
  leaders.splice(place, 0, entry);
  leaders.length = Math.min(leaders.length, leaderCount);
}

const byMerit = ({ merit }: Entry) => merit;
const byLogLoss = ({ logLoss }: Entry) => -logLoss;

/** One family's population. Genomes never cross between families. */
export class Island {
  readonly family: Family;
  /** The best complete entries by the metric, and by log loss. */
  readonly leaders: Entry[] = [];
  readonly blenders: Entry[] = [];
  defaultEntry: Entry | undefined;
  /** The candidates told so far. */
  told = 0;
  readonly #settings: IslandSettings;
  readonly #layout: Layout;
  readonly #engine: Engine;
  readonly #state: EngineState;
  readonly #hasFixed: boolean;
  #defaultIsDue: boolean;
  #asked = { withDefault: false, withGenomes: false };
  /** The work that recent complete candidates took, and that was estimated for them. */
  #spent = 0;
  #estimated = 0;
  /** The best genome stands in for every candidate that is yet to be bred. */
  #lastGuess: { genome?: Genome; cost: number } | undefined;

  constructor(settings: IslandSettings) {
    const { family, search, algorithm, population, founders, pareto, seed, withDefault } = settings;
    this.family = family;
    this.#settings = settings;
    this.#layout = createLayout(search.space);
    const directions = pareto ? (["maximize", "minimize"] as const) : (["maximize"] as const);
    this.#engine = new Engine({ layout: this.#layout, algorithm, directions, population, founders });
    this.#state = this.#engine.start(deriveSeed(seed, family.name), search.portfolio);
    this.#hasFixed = Object.keys(search.fixed).length > 0;
    this.#defaultIsDue = withDefault;
  }

  /** Each individual's first objective is its merit. */
  get population(): readonly Individual[] {
    return this.#state.population;
  }

  get isExhausted(): boolean {
    return (
      !this.#defaultIsDue && (this.#engine.isExhausted(this.#state) || this.#state.barren > longestDrought)
    );
  }

  /** The expected work of one fit of the candidate that comes `ahead` places after the next. */
  costAhead(ahead: number): number {
    const place = this.#defaultIsDue ? this.told + ahead : 0;
    const genome =
      place === 1
        ? undefined
        : (this.#state.waiting[place > 1 ? ahead - 1 : ahead] ?? this.population[0]?.genome);
    if (!this.#lastGuess || this.#lastGuess.genome !== genome)
      this.#lastGuess = {
        genome,
        cost: this.#costOf(genome ? this.#candidateOf(genome) : this.#defaultCandidate()),
      };
    return this.#lastGuess.cost;
  }

  /** Without a count, as many as the algorithm puts in a generation. */
  ask(count?: number): Proposal[] {
    const { prune, single, folds } = this.#settings;
    const withDefault = this.#defaultIsDue && this.told + (count ?? Infinity) > 1;
    const withGenomes = !withDefault || count !== 1;
    this.#asked = { withDefault, withGenomes };
    const genomes = withGenomes ? this.#engine.ask(this.#state, count && count - Number(withDefault)) : [];
    const bar = prune ? this.#bar() : -Infinity;
    const propose = (candidate: Candidate, index: number, limit: number): Proposal => {
      const cost = this.#costOf(candidate);
      const isWorthKeeping = !single || cost * folds > mostBundledWork;
      return { candidate, cost, detailed: isWorthKeeping && this.told + index < detailedCount, bar: limit };
    };
    const bred = genomes.map((genome, index) => propose(this.#candidateOf(genome), index, bar));
    return withDefault ? [propose(this.#defaultCandidate(), 0, -Infinity), ...bred] : bred;
  }

  /** Takes an entry for each proposal, or undefined for one that was not scored. */
  tell(entries: readonly (Entry | undefined)[]): void {
    const { withDefault, withGenomes } = this.#asked;
    const fitnesses = entries.slice(Number(withDefault)).map((entry) => entry && this.#fitnessOf(entry));
    if (withGenomes) this.#engine.tell(this.#state, fitnesses);
    if (withDefault) {
      this.#defaultIsDue = false;
      this.defaultEntry = entries[0];
    }
    const complete = entries.filter((entry): entry is Entry => entry?.status === "complete");
    for (const entry of complete.slice(-calibratedCount)) this.#calibrate(entry);
    for (const entry of entries) this.#rank(entry);
    this.#lastGuess = undefined;
  }

  #rank(entry: Entry | undefined): void {
    this.told++;
    if (entry?.status !== "complete") return;
    admit(this.leaders, entry, byMerit);
    admit(this.blenders, entry, byLogLoss);
  }

  /** Learns how far the family's estimates are off on this table, from what a complete candidate's fit took. */
  #calibrate({ candidate, work }: Entry): void {
    const { shape, folds } = this.#settings;
    this.#spent = this.#spent / 2 + work / folds;
    this.#estimated = this.#estimated / 2 + estimateWork(this.family, candidate.params, shape);
  }

  #defaultCandidate(): Candidate {
    return { family: this.family.name, params: this.#settings.search.fixed };
  }

  #candidateOf(genome: Genome): Candidate {
    const { search } = this.#settings;
    const genes = decodeGenome(this.#layout, genome);
    const options = search.toOptions(genes);
    return {
      family: this.family.name,
      params: this.#hasFixed ? Object.assign({}, search.fixed, options) : options,
      keep: keptInputs(genes),
    };
  }

  #costOf({ params }: Candidate): number {
    const correction = this.#spent > 0 ? this.#spent / this.#estimated : 1;
    return correction * estimateWork(this.family, params, this.#settings.shape);
  }

  /** Lenient: the worst first fit of the leaders, less the doubt about what one fit says of the rest. */
  #bar(): number {
    if (this.leaders.length < leaderCount) return -Infinity;
    const doubt = deviation(this.leaders.map(({ merit, screen }) => merit - screen));
    const bar = Math.min(...this.leaders.map(({ screen }) => screen)) - doubt;
    return Number.isNaN(bar) ? -Infinity : bar;
  }

  /** A pruned candidate ranks by what its first fit suggests. */
  #fitnessOf({ status, merit, screen, size }: Entry): Fitness {
    if (this.#settings.pareto) return [merit, Math.log(size)];
    return status === "pruned"
      ? screen + mean(this.leaders.map((leader) => leader.merit - leader.screen))
      : merit;
  }
}
