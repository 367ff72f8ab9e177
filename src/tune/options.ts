import * as v from "valibot";
import { InputError } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import {
  aBoolean,
  aFunction,
  aNumber,
  anInteger,
  anObject,
  aSignal,
  aString,
  either,
  listOf,
  type Rules,
  rule,
} from "../core/options.js";
import type { Algorithm } from "../evolve/algorithms/algorithm.js";
import type { Placement } from "../evolve/evaluator.js";
import type { Gene } from "../space/genes.js";
import type { TableData } from "../table/to-table.js";
import type { MetricOption } from "./objective.js";
import type { Recipe } from "./recipe.js";
import type { Params, Progress } from "./trial.js";

/** What each column is for. Columns are found whatever their letter case and spacing. */
export interface ColumnRoles {
  /** The column to predict. */
  readonly target: string;
  /** The class that thresholds, F1 and precision are about. By default the one that reads as yes, else the rarer. */
  readonly positive?: Label;
  /** Columns that are not features. */
  readonly ignore?: readonly string[];
  /** Columns to use as features although they mirror the target, or serve as weight, group or order. */
  readonly keep?: readonly string[];
  /** A column of row weights, for fits and metrics alike. */
  readonly weight?: string;
  /** A column whose rows stay together on one side of every split, such as a customer's id. */
  readonly group?: string;
  /** A column of dates or numbers: validation and test rows are then always the later ones. */
  readonly orderBy?: string;
}

export interface CommonOptions extends ColumnRoles, Placement {
  /** A table from `readTable`, an array of row objects, or an object of columns. */
  readonly data: TableData;
  /** Test rows from elsewhere. All of `data` is then learned from. */
  readonly test?: TableData;
  /** The share of the rows set aside for the test, by default 0.25. With 0 there is no test score. */
  readonly testSize?: number;
  /** By default "auroc" for two classes and "log-loss" for more. */
  readonly metric?: MetricOption;
  /** By default 0. */
  readonly seed?: number;
  /** `tune` then returns the best model so far. */
  readonly signal?: AbortSignal;
  /** Told what was done to the data, as it happens. The result's `notices` has the same sentences. */
  onNotice?(message: string): void;
}

/** Each option is a gene, a gene for a share of the rows or columns, or a fixed value. */
export type FamilySpace = Readonly<Record<string, Gene | { readonly fraction: Gene } | unknown>>;

export interface TuneOptions extends CommonOptions {
  /** The families to search. By default all, or those that `space` names. */
  readonly models?: readonly string[];
  /** Replaces the built-in space of each family that it names: `{ tree: { maxDepth: integer(2, 8) } }`. */
  readonly space?: Readonly<Record<string, FamilySpace>>;
  /** Budgets: the first one reached ends the search, and giving any turns the default one off. */
  readonly trials?: number;
  /** Generations after the first. */
  readonly generations?: number;
  /** Seconds, for the whole call. */
  readonly time?: number;
  /** The candidates of each generation. With `algorithm`, those of each family. */
  readonly population?: number;
  /** Evolves each family in this way, in whole generations: `geneticAlgorithm({ elites: 0 })`. */
  readonly algorithm?: Algorithm;
  /** Cross-validation folds. By default 5, and fewer fits on a large table or in a short time. */
  readonly folds?: number;
  /** Validates on one share of the training rows instead of on folds. */
  readonly validationSize?: number;
  /** With false, hopeless candidates are scored on every fold too. */
  readonly prune?: boolean;
  /** Returns the best candidate, refitted, instead of a blend. */
  readonly single?: boolean;
  /** Evolves which columns to use, along with the hyper-parameters. */
  readonly selectFeatures?: boolean;
  /** Searches for score against model size, and returns the Pareto front. Implies `single`. */
  readonly pareto?: boolean;
  /** Scores by nested cross-validation with this many outer folds, so that every row is a test row once. */
  readonly nested?: number;
  /** After scoring, fits the model again on all rows, test rows included. */
  readonly refit?: boolean;
  /** A folder in which finished fits are recorded as the search goes. */
  readonly checkpoint?: string;
  /** Continues or extends the search in `checkpoint`, to the same model as an unbroken one. */
  readonly resume?: boolean;
  /** Called after each generation. */
  onProgress?(progress: Progress): void;
}

/** Whether the model is one candidate rather than a blend. */
export const isSingle = ({ single, pareto }: TuneOptions) => single === true || pareto === true;

export interface TrainOptions extends Omit<CommonOptions, "target"> {
  /** The column to predict. A recipe brings its own. */
  readonly target?: string;
  /** The family to fit. */
  readonly model?: string;
  /** Its options, as its learner takes them. */
  readonly params?: Params;
  /** In place of `model`: the `recipe` of an earlier result. */
  readonly recipe?: Recipe;
}

export interface EvaluateOptions extends Partial<Pick<CommonOptions, "weight" | "group" | "onNotice">> {
  /** The column of true labels, if it is not named as in training. */
  readonly target?: string;
  /** The metric that gets an interval. */
  readonly metric?: MetricOption;
}

const aTable = anObject("a table, an array of row objects or an object of columns");

const commonRules: Rules<CommonOptions> = {
  data: aTable,
  test: aTable,
  target: aString(),
  positive: either(aString(), aNumber(), aBoolean()),
  ignore: listOf(aString()),
  keep: listOf(aString()),
  weight: aString(),
  group: aString(),
  orderBy: aString(),
  testSize: aNumber({ min: 0, below: 1 }),
  metric: either(
    aString(),
    aFunction("(labels, probabilities) => number"),
    anObject("{ costs } or { score }"),
  ),
  seed: anInteger(),
  workers: anInteger({ min: 0, max: 1024 }),
  queue: aString(),
  signal: aSignal(),
  onNotice: aFunction("(message) => {}"),
};

export const tuneRules: Rules<TuneOptions> = {
  ...commonRules,
  models: listOf(aString()),
  space: anObject("an object of spaces by family"),
  trials: anInteger({ min: 1 }),
  generations: anInteger({ min: 0 }),
  time: aNumber({ above: 0 }),
  population: anInteger({ min: 1, max: 100_000 }),
  algorithm: rule("an algorithm, such as geneticAlgorithm()", v.looseObject({ breed: v.function() })),
  folds: anInteger({ min: 2, max: 100 }),
  validationSize: aNumber({ above: 0, below: 1 }),
  prune: aBoolean(),
  single: aBoolean(),
  selectFeatures: aBoolean(),
  pareto: aBoolean(),
  nested: anInteger({ min: 2, max: 20 }),
  refit: aBoolean(),
  checkpoint: aString(),
  resume: aBoolean(),
  onProgress: aFunction("(progress) => {}"),
};

export const trainRules: Rules<TrainOptions> = {
  ...commonRules,
  model: aString(),
  params: anObject("an object of the learner's options"),
  recipe: anObject("the recipe of an earlier result"),
};

const { target, metric, weight, group, onNotice } = commonRules;
export const evaluateRules: Rules<EvaluateOptions> = { target, metric, weight, group, onNotice };

const rivals = [
  ["test", "testSize"],
  ["test", "nested"],
  ["testSize", "nested"],
  ["folds", "validationSize"],
  ["model", "recipe"],
  ["params", "recipe"],
];

/** Refuses options that are each right, but cannot both hold. */
export function checkRivals(options: object): void {
  const given = new Map(Object.entries(options));
  const pair = rivals.find((names) => names.every((name) => given.get(name) !== undefined));
  if (pair) throw new InputError(`Give ${pair[0]} or ${pair[1]}, not both.`);
}
