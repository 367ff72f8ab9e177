import { InputError, show } from "../core/errors.js";
import { randomStream } from "../core/random.js";
import type { Split } from "../core/stratify.js";
import type { OpenEvaluator } from "../evolve/evaluator.js";
import type { Identity, Journal, OpenJournal } from "../evolve/journal.js";
import type { ModelData } from "../predict/model-file.js";
import { knownColumns, toTableLike } from "../table/infer-like.js";
import { toTable } from "../table/to-table.js";
import type { Assembled } from "./final/assemble.js";
import { type Tested, testMajority, testModel } from "./final/test-score.js";
import { type Fitter, openFitter, type Recording, type Setting } from "./fitting/fitter.js";
import { type Objective, toObjective } from "./objective.js";
import type { CommonOptions } from "./options.js";
import { countRepeats } from "./problem/fingerprints.js";
import { createProblem, type Problem, readSample, type Sample, takeLabelled } from "./problem/problem.js";
import { type LabelledRows, readSource, readTestRows, type Source } from "./problem/source.js";
import { holdOut } from "./problem/splits.js";

/** What `tune` and `train` need from the place where they run. */
export interface TunePlatform {
  readonly openEvaluator: OpenEvaluator;
  /** Given by a shell that keeps a journal of every search. */
  readonly openJournal?: OpenJournal;
  /** For the `checkpoint` option, where there is a file system. */
  openJournalFolder?(identity: Identity, folder: string, resume: boolean): Promise<Journal>;
}

/** Rows to learn from, and rows that are set aside before anything else happens. */
export interface Division {
  readonly training: Source;
  readonly test?: LabelledRows;
}

/** A model and the baselines on the same test rows. */
export interface Exam {
  readonly data: ModelData;
  readonly sample: Sample;
  readonly model: Tested;
  readonly majority: Tested;
  readonly logistic?: Tested;
  /** The test rows whose features repeat a training row's. */
  readonly repeats: number;
}

interface Examinees {
  readonly model: Assembled;
  readonly baseline?: Assembled;
}

const defaultTestSize = 0.25;

/** One call of `tune` or `train`: its table, its objective, and what it has told the user. */
export class Run {
  readonly started = performance.now();
  readonly notices: string[] = [];
  readonly options: CommonOptions;
  readonly seed: number;
  readonly source: Source;
  readonly objective: Objective;
  readonly #platform: TunePlatform;

  /** `only` lists the columns that may be features. */
  constructor(platform: TunePlatform, options: CommonOptions, only?: readonly string[]) {
    this.#platform = platform;
    this.options = options;
    this.seed = options.seed ?? 0;
    if (options.data === undefined || options.target === undefined) {
      throw new InputError(
        "Give data (a table or an array of row objects) and target (the column to predict).",
      );
    }
    options.signal?.throwIfAborted();
    this.source = readSource(toTable(options.data), options, this.notify, only);
    this.objective = toObjective(options.metric, this.source.classes);
  }

  readonly notify = (message: string): void => {
    if (this.notices.includes(message)) return;
    this.notices.push(message);
    this.options.onNotice?.(message);
  };

  readonly #notifyOfTest = (message: string) => this.notify(`In the test rows: ${message}`);

  divide(): Division {
    const { source, options } = this;
    const { test, testSize = defaultTestSize } = options;
    if (test)
      return {
        training: source,
        test: readTestRows(
          toTableLike(test, knownColumns(source.table)),
          source.classes,
          options,
          this.#notifyOfTest,
        ),
      };
    if (testSize === 0) return { training: source };
    const split = holdOut(source.facts, source.classes.length, testSize, randomStream(this.seed, "test"));
    const unused = source.rows.length - split.train.length - split.test.length;
    if (unused > 0) {
      this.notify(
        `${unused} later rows are not used, because earlier rows of the same ${show(options.group)} are learned from.`,
      );
    }
    return this.divideBy(split);
  }

  divideBy({ train, test }: Split): Division {
    const training = takeLabelled(this.source, train);
    return test.length > 0 ? { training, test: takeLabelled(this.source, test) } : { training };
  }

  settingFor(training: Source, splitsOf: (problem: Problem) => readonly Split[]): Setting {
    const problem = createProblem(training, this.notify);
    return { problem, objective: this.objective, splits: splitsOf(problem), seed: this.seed };
  }

  /** Runs `work` with workers that hold the setting's rows, and stops them afterwards. */
  async withFitter<Result>(setting: Setting, work: (fitter: Fitter) => Promise<Result>, record?: Recording) {
    const { workers, queue } = this.options;
    const placement = { workers, queue, onNotice: this.options.onNotice };
    const fitter = await openFitter(setting, this.#platform.openEvaluator, placement, record);
    try {
      return await work(fitter);
    } finally {
      await fitter.close();
    }
  }

  /** The only place where test rows meet a model. */
  async examine(
    test: LabelledRows,
    problem: Problem,
    fitter: Fitter,
    { model, baseline }: Examinees,
  ): Promise<Exam> {
    const sample = readSample(test, problem.inputs, this.options.test && this.#notifyOfTest);
    return {
      data: model.data,
      sample,
      model: testModel(model.data, sample, await fitter.predict(model.data, sample.matrix)),
      majority: testMajority(problem, sample, this.objective.costs),
      logistic: baseline && testModel(baseline.data, sample),
      repeats: countRepeats(problem.matrix, sample.matrix),
    };
  }
}
