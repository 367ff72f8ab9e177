import { sum } from "../core/arrays.js";
import type { Label } from "../core/labels.js";
import type { Metric } from "../metrics/table.js";
import { denseProduct } from "../models/product.js";
import { createModel, type Model } from "../predict/model.js";
import type { Assembled } from "./final/assemble.js";
import { type Importance, permutationImportance } from "./final/importance.js";
import { joinTested, scoreTested, type Tested, type TestScores } from "./final/test-score.js";
import { withUsedInputs } from "./final/used-inputs.js";
import type { TuneOptions } from "./options.js";
import type { Problem } from "./problem/problem.js";
import type { Method, Recipe } from "./recipe.js";
import type { Exam, Run } from "./run.js";
import { workPerMillisecond } from "./search/budget.js";
import { choiceOf } from "./search/history.js";
import { defaultWork } from "./search/plan.js";
import type { Choice } from "./trial.js";

/** `Test` is undefined for a run with `testSize: 0`. */
export interface TrainResult<Test extends TestScores | undefined = TestScores> {
  readonly model: Model;
  readonly target: string;
  readonly classes: readonly Label[];
  /** With two classes: the positive one, and the probability from which it is predicted if that was chosen. */
  readonly positive?: Label;
  readonly threshold?: number;
  /** The model's score: on rows that nothing was fitted or chosen on. */
  readonly test: Test;
  /** The run's metric on the same rows, for always predicting the most common class and for logistic regression. */
  readonly baselines?: { readonly majority: number; readonly logistic?: number };
  /** How many test rows have the same features as a training row. */
  readonly repeatedRows?: number;
  /** The best single candidate. */
  readonly best: Choice;
  /** What the model is made of. */
  readonly members: readonly (Choice & { readonly weight: number })[];
  /** Give it to `train` to fit the same kind of model to other rows. */
  readonly recipe: Recipe;
  readonly trials: number;
  readonly seconds: number;
  readonly notices: readonly string[];
  /** Permutation importance on test rows, by column. Undefined without test rows, or where it would take too long. */
  importances(): readonly Importance[] | undefined;
}

/** A result, with what its report shows besides. */
export interface Outcome<Result> {
  readonly result: Result;
  readonly problem: Problem;
  readonly model: Assembled;
  readonly metric: Metric;
  readonly tested?: Tested;
}

/** How a run ended. `model` sat the exams; `refitted` has seen their rows since. */
export interface Ending {
  readonly problem: Problem;
  readonly model: Assembled;
  readonly refitted?: Assembled;
  readonly method: Method;
  readonly exams: readonly Exam[];
}

const fewTestRows = 1000;

/** An interval that is wide beside the model's lead over the majority class hides most differences. */
function isTooWide({ rows, score, interval }: TestScores, majority: number): boolean {
  const widest = (rows < fewTestRows ? 0.25 : 0.5) * Math.abs(score - majority);
  return interval !== undefined && interval.high - interval.low > widest;
}

function scoreExams(run: Run, exams: readonly Exam[]) {
  const { metric } = run.objective;
  const joined = (side: (exam: Exam) => Tested | undefined) =>
    joinTested(exams.flatMap((exam) => side(exam) ?? []));
  const tested = joined((exam) => exam.model);
  const test = scoreTested(tested, metric, run.seed);
  const majority = metric.score(joined((exam) => exam.majority));
  const logistic = exams.every((exam) => exam.logistic)
    ? metric.score(joined((exam) => exam.logistic))
    : undefined;
  const repeatedRows = sum(exams.map((exam) => exam.repeats));
  if (repeatedRows > 0)
    run.notify(`${repeatedRows} of the ${test.rows} test rows repeat a training row's features.`);
  if (Number.isNaN(test.score)) {
    run.notify(
      `${metric.title} is undefined on the test rows, which do not hold every class. Use more rows.`,
    );
  } else if (isTooWide(test, majority)) {
    const advice =
      exams.length === 1 && test.rows < fewTestRows ? " tune --nested 5 tests on every row." : "";
    run.notify(`On ${test.rows} test rows, the interval is too wide to tell similar models apart.${advice}`);
  }
  return { tested, scores: { test, baselines: { majority, logistic }, repeatedRows } };
}

function recipeOf({ options, objective }: Run, { problem, method }: Ending): Recipe {
  const { weight, group, orderBy, keep } = options;
  const { target, classes, positive, inputs } = problem;
  return {
    version: 1,
    target,
    positive: positive === undefined ? undefined : classes[positive],
    metric: objective.isCustom ? undefined : (options.metric as Recipe["metric"]),
    ...{ weight, group, orderBy },
    keep: keep && [...keep],
    columns: inputs.map(({ name }) => name),
    ...method,
  };
}

export function membersOf({ members }: Assembled, { inputs }: Problem): Recipe["members"] {
  return members.map((member) => ({
    ...choiceOf(member, inputs),
    weight: member.weight,
  })) as Recipe["members"];
}

/** Importances get a small part of the run's work, and next to none if it was told to stop. */
function importanceWork({ time, signal }: Pick<TuneOptions, "time" | "signal">, problem: Problem): number {
  const whole = time === undefined ? defaultWork(problem) : time * 1000 * workPerMillisecond;
  return 1e8 + (signal?.aborted ? 0 : 0.02 * whole);
}

export function createResult(run: Run, ending: Ending): Outcome<TrainResult<TestScores | undefined>> {
  const { problem, exams } = ending;
  const model = ending.refitted ?? ending.model;
  const { tested, scores } = exams.length > 0 ? scoreExams(run, exams) : {};
  const recipe = recipeOf(run, ending);
  const members = membersOf(model, problem);
  const { weight: _, ...best } = members[0];
  const seconds = (performance.now() - run.started) / 1000;
  const exam = exams.at(-1);
  const work = importanceWork(run.options, problem);
  const result: TrainResult<TestScores | undefined> = {
    model: createModel(withUsedInputs(model.data), denseProduct),
    target: problem.target,
    classes: problem.classes,
    positive: recipe.positive,
    threshold: model.data.threshold,
    test: undefined,
    ...scores,
    best,
    members,
    recipe,
    trials: 1,
    seconds,
    notices: run.notices,
    importances: () =>
      exam && permutationImportance(exam.data, exam.sample, run.objective.metric, run.seed, work),
  };
  return { result, problem, model, metric: run.objective.metric, tested };
}
