import { sum } from "../../core/arrays.js";
import { randomStream } from "../../core/random.js";
import type { Split } from "../../core/stratify.js";
import type { DataShape } from "../../models/dataset.js";
import { withDefaults } from "../../models/families.js";
import type { Family } from "../../models/family.js";
import { encodedWidth } from "../../table/encoding-plan.js";
import type { TuneOptions } from "../options.js";
import type { Problem } from "../problem/problem.js";
import { foldsOf, holdOut } from "../problem/splits.js";
import type { Params } from "../trial.js";

export type Validation = Pick<TuneOptions, "folds" | "validationSize">;

/** How each candidate is scored. */
export interface Plan {
  /** It is fitted to this many of the splits, the first ones. */
  readonly folds: number;
  /** Each fit learns from a sample of this many rows, where time is too short for all. */
  readonly rows?: number;
  /** A trial fit on this many rows weeds out hopeless candidates; without it, the first fold does. */
  readonly screenRows?: number;
}

const defaultFolds = 5;
const largeTable = 50_000;

/** Enough to tell candidates apart; a large table's other rows are worth more for learning. */
const validationRows = 25_000;

/** The ways to split the training rows. They never depend on the budget, so that a resumed run may change it. */
export function validationSplits(
  problem: Problem,
  { folds, validationSize }: Validation,
  seed: number,
): Split[] {
  const random = randomStream(seed, "validation");
  const { rows } = problem.matrix;
  const classCount = problem.classes.length;
  const groupCount = problem.groups ? new Set(problem.groups).size : Infinity;
  if (validationSize !== undefined) return [holdOut(problem, classCount, validationSize, random)];
  if (folds !== undefined || rows < largeTable)
    return foldsOf(problem, classCount, folds ?? Math.max(2, Math.min(defaultFolds, groupCount)), random);
  const count = Math.min(40, Math.max(10, Math.round(rows / validationRows)));
  // The more rows the folds share, the less a further fold's model adds.
  const used = count > 10 ? 2 : defaultFolds;
  return problem.order
    ? [holdOut(problem, classCount, 1 / count, random)]
    : foldsOf(problem, classCount, count, random).slice(0, used);
}

export function shapeFor({ inputs, classes }: Problem, { encoding }: Family, rows: number): DataShape {
  const classCount = classes.length;
  return { rows, classCount, columns: encodedWidth({ inputs, classCount, encoding }) };
}

export function estimateWork(family: Family, params: Params, shape: DataShape): number {
  return family.estimate(withDefaults(family, params), shape).work;
}

/** The work of one fit of a family's first candidate. */
export function openingWork(problem: Problem, family: Family, rows: number): number {
  const shape = shapeFor(problem, family, rows);
  const { fixed, portfolio, toOptions } = family.search(shape);
  return estimateWork(family, { ...fixed, ...toOptions(portfolio[0]) }, shape);
}

/** The default budget: a few seconds of work for thousands of rows, and a few minutes for a million. */
export function defaultWork({ matrix, classes }: Problem): number {
  const size = matrix.rows * matrix.columns ** 0.7 * Math.cbrt(classes.length / 2);
  return Math.min(300e9, Math.max(1e9, 6.5e9 * (size / 4e4) ** 0.62));
}

/** The most rows, up to `rows`, on which `workOn` stays within `work`. */
export function affordableRows(rows: number, work: number, workOn: (rows: number) => number): number {
  let affordable = rows;
  while (affordable > 500 && workOn(affordable) > work) affordable = Math.floor(affordable * 0.85);
  return affordable;
}

/** The share of the budget that the families' first candidates may take together. */
const openingShare = 0.6;

/** Scores on every split if the budget allows; else on fewer, and under a time limit on fewer rows too. */
export function planSearch(
  problem: Problem,
  splits: readonly Split[],
  families: readonly Family[],
  budget: { readonly work: number; readonly isTimed: boolean; readonly foldsAreSet: boolean },
): Plan {
  const available = splits[0].train.length;
  // Among several families the dearest counts half: going without it costs less than going without folds.
  const opening = (rows: number) => {
    const costs = families.map((family) => openingWork(problem, family, rows));
    return sum(costs) - (costs.length > 2 ? Math.max(...costs) / 2 : 0);
  };
  const allowed = budget.work * openingShare;
  const affordable = Math.max(1, Math.floor(allowed / opening(available)));
  const folds = budget.foldsAreSet ? splits.length : Math.min(splits.length, affordable);
  const rows = budget.isTimed ? affordableRows(available, allowed / folds, opening) : available;
  return {
    folds,
    rows: rows < available ? rows : undefined,
    screenRows: rows >= largeTable ? Math.round(rows / 8) : undefined,
  };
}

export function describePlan({ folds, rows }: Plan, splits: readonly Split[]): string {
  const held = sum(splits.slice(0, folds).map(({ test }) => test.length));
  const whole = folds > 1 && held === splits[0].train.length + splits[0].test.length;
  const method = whole
    ? `${folds}-fold cross-validation`
    : `${held} validation rows${folds > 1 ? ` in ${folds} folds` : ""}`;
  return rows === undefined ? method : `${method}, learning from a sample of ${rows} rows`;
}
