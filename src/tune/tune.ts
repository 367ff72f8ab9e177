import { InputError } from "../core/errors.js";
import { checkOptions } from "../core/options.js";
import { randomStream } from "../core/random.js";
import type { Identity, Journal } from "../evolve/journal.js";
import type { Assembled } from "./final/assemble.js";
import { fitRecipe } from "./final/fit-recipe.js";
import type { TestScores } from "./final/test-score.js";
import type { Fitter, Limits } from "./fitting/fitter.js";
import { identityOf } from "./identity.js";
import { checkRivals, type TuneOptions, tuneRules } from "./options.js";
import type { Problem } from "./problem/problem.js";
import { foldsOf } from "./problem/splits.js";
import type { Method } from "./recipe.js";
import { createResult, type Ending, membersOf, type Outcome, type TrainResult } from "./result.js";
import { type Division, type Exam, Run, type TunePlatform } from "./run.js";
import type { StopReason } from "./search/budget.js";
import { namedFamilies } from "./search/islands.js";
import { validationSplits } from "./search/plan.js";
import { type Findings, runSearch, type Standing } from "./search/run-search.js";
import type { GenerationScores, Trial } from "./trial.js";

export interface TuneResult<Test extends TestScores | undefined = TestScores> extends TrainResult<Test> {
  /** The score that chose the model, and how it was taken. It is optimistic: report `test` instead. */
  readonly selection: { readonly metric: string; readonly score?: number; readonly validation: string };
  readonly leaderboard: readonly Standing[];
  /** Every candidate, in order. */
  readonly history: readonly Trial[];
  readonly logbook: readonly GenerationScores[];
  /** With `pareto`: the trials that no other beats on both score and size, the best score first. */
  readonly paretoFront?: readonly Trial[];
  readonly stopped: StopReason;
  /** The outer folds, if `test` comes from nested cross-validation. */
  readonly nested?: number;
}

/** The share of a time limit that the search gets when a refit on all rows follows. */
const shareBeforeRefit = 0.6;

/** One call of `tune`: a search, then any outer folds or refit. */
class Tuning {
  readonly #run: Run;
  readonly #options: TuneOptions;
  readonly #journal: Journal | undefined;

  constructor(run: Run, options: TuneOptions, journal: Journal | undefined) {
    this.#run = run;
    this.#options = options;
    this.#journal = journal;
  }

  async complete(division: Division, outer: readonly Division[]): Promise<Ending & { findings: Findings }> {
    const { refit } = this.#options;
    const refits = refit === true && division.test !== undefined;
    const share = refits ? shareBeforeRefit : 1 / (outer.length + 1);
    const { problem, findings, exam } = await this.#search(division, 0, outer.length + 1, share);
    const { model, folds, single } = findings;
    const method = { members: membersOf(model, problem), folds, single };
    const exams = exam ? [exam] : await this.#examineOuterFolds(outer);
    const final = refits ? await this.#refit(problem, method) : undefined;
    return { problem, model, ...final, method, exams, findings };
  }

  /** `share` of the time that is left. */
  #limits(share: number): Limits {
    const { signal, time } = this.#options;
    const now = performance.now();
    return { signal, deadline: time && now + share * (this.#run.started + 1000 * time - now) };
  }

  async #search({ training, test }: Division, position: number, searches: number, timeShare: number) {
    const run = this.#run;
    const { onProgress } = this.#options;
    const limits = this.#limits(timeShare);
    const options: TuneOptions = {
      ...this.#options,
      onProgress: (progress) => onProgress?.({ ...progress, share: (position + progress.share) / searches }),
    };
    const setting = run.settingFor(training, (problem) => validationSplits(problem, options, run.seed));
    const request = { options, limits, testRows: test?.rows.length ?? 0, notify: run.notify };
    const record = this.#journal && { journal: this.#journal, scope: String(position) };
    const { problem } = setting;
    const searchAndTest = async (fitter: Fitter) => {
      const findings = await runSearch(setting, fitter, request);
      return { problem, findings, exam: test && (await run.examine(test, problem, fitter, findings)) };
    };
    return run.withFitter(setting, searchAndTest, record);
  }

  async #examineOuterFolds(outer: readonly Division[]): Promise<Exam[]> {
    const { signal } = this.#options;
    const exams: Exam[] = [];
    for (const [fold, division] of outer.entries()) {
      const searching = this.#search(division, fold + 1, outer.length + 1, 1 / (outer.length - fold));
      const exam = await searching.then(
        ({ exam }) => exam,
        (error) => this.#unlessStopped(error),
      );
      if (!exam || signal?.aborted) {
        this.#run.notify("Nested cross-validation was stopped before its end, so there is no test score.");
        return [];
      }
      exams.push(exam);
    }
    return exams;
  }

  async #refit(
    searched: Problem,
    method: Method,
  ): Promise<{ problem: Problem; refitted: Assembled } | undefined> {
    const run = this.#run;
    const features = run.source.features.filter(({ name }) =>
      searched.inputs.some((input) => input.name === name),
    );
    const setting = run.settingFor({ ...run.source, features }, (all) =>
      validationSplits(all, this.#options, run.seed),
    );
    const refitted = await run.withFitter(setting, (fitter) =>
      fitRecipe(setting, fitter, method, this.#limits(1)),
    );
    run.notify(
      refitted
        ? "The saved model was fitted again on all rows. The test score is that of the model before this refit."
        : "The refit on all rows was stopped, so the saved model is the one that was tested.",
    );
    return refitted && { problem: setting.problem, refitted };
  }

  #unlessStopped(error: unknown): undefined {
    if (!this.#options.signal?.aborted) throw error;
  }
}

function outerFolds(run: Run, count: number): Division[] {
  const { facts, classes } = run.source;
  return foldsOf(facts, classes.length, count, randomStream(run.seed, "test")).map((split) =>
    run.divideBy(split),
  );
}

function journalOf(
  platform: TunePlatform,
  { checkpoint, resume = false }: TuneOptions,
  identity: () => Identity,
) {
  if (checkpoint === undefined) {
    if (resume) throw new InputError("tune: resume needs a checkpoint folder.");
    return platform.openJournal?.(identity());
  }
  if (platform.openJournalFolder) return platform.openJournalFolder(identity(), checkpoint, resume);
  throw new InputError("A checkpoint needs a file system, which a browser does not have.");
}

export async function runTune(
  platform: TunePlatform,
  given: TuneOptions,
): Promise<Outcome<TuneResult<TestScores | undefined>>> {
  const options = checkOptions("tune", tuneRules, given);
  checkRivals(options);
  namedFamilies(options);
  const { nested, refit, test } = options;
  if (refit && test)
    throw new InputError(
      "Give test or refit, not both: with test rows from elsewhere, all of the data is learned from already.",
    );
  const run = new Run(platform, options);
  const division = nested ? { training: run.source } : run.divide();
  const outer = nested ? outerFolds(run, nested) : [];
  const identity = () => identityOf(run, options, test && division.test?.table.columns);
  const journal = await journalOf(platform, options, identity);
  const { findings, ...ending } = await new Tuning(run, options, journal)
    .complete(division, outer)
    .finally(() => journal?.close());
  const outcome = createResult(run, ending);
  const { model, validation, best, history, logbook, leaderboard, paretoFront, stopped } = findings;
  const result = {
    ...outcome.result,
    ...(best && { best: { family: best.family, params: best.params, columns: best.columns } }),
    selection: { metric: run.objective.metric.name, score: model.selectionScore, validation },
    trials: history.length,
    ...{ leaderboard, history, logbook, paretoFront, stopped, nested },
  };
  return { ...outcome, result };
}
