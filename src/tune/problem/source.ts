import { indices, take } from "../../core/arrays.js";
import { InputError, show } from "../../core/errors.js";
import { type Label, toWeights } from "../../core/labels.js";
import type { Column, Table } from "../../predict/table.js";
import { findColumn, groupCodes, numbersOf, usableColumns } from "../../table/columns.js";
import { defaultPositive, findClass, matchLabels, readTarget } from "../../table/target.js";
import type { ColumnRoles } from "../options.js";
import type { RowFacts } from "./splits.js";

export type Notify = (message: string) => void;

/** The rows of a table that have a label. `facts` has one entry for each of `rows`. */
export interface LabelledRows {
  readonly table: Table;
  readonly rows: Int32Array;
  readonly facts: RowFacts;
}

/** A table with every column's role settled. */
export interface Source extends LabelledRows {
  readonly target: string;
  readonly classes: readonly Label[];
  /** The position of the positive class, if there are two. */
  readonly positive?: number;
  readonly features: readonly Column[];
  /** The features that the user insists on. */
  readonly kept: ReadonlySet<string>;
}

/** A column's numbers (or dates) in the given rows, none of which may be missing or below `least`. */
function numbersIn(column: Column, rows: Int32Array, role: string, least = -Infinity): Float64Array {
  const subject = `The ${role} column ${show(column.name)}`;
  if (!column.quantities)
    throw new InputError(`${subject} must hold numbers or dates, but ${column.reason}.`);
  const values = numbersOf(column);
  const wrong = rows.find((row) => !(values[row] >= least));
  if (wrong === undefined) return take(values, rows);
  const fault = Number.isNaN(values[wrong]) ? "no value" : `${values[wrong]}, which is below ${least},`;
  throw new InputError(`${subject} has ${fault} in data row ${wrong + 1}. Correct or remove the row.`);
}

function labelled(table: Table, labels: Int32Array, roles: Partial<ColumnRoles>): LabelledRows {
  const rows = indices(table.rows).filter((row) => labels[row] >= 0);
  const [weight, group, order] = [roles.weight, roles.group, roles.orderBy].map((name) =>
    name === undefined ? undefined : findColumn(table, name),
  );
  const facts = {
    labels: take(labels, rows),
    weights: weight && toWeights(numbersIn(weight, rows, "weight", 0), rows.length),
    groups: group && take(groupCodes(group), rows),
    order: order && numbersIn(order, rows, "order-by"),
  };
  return { table, rows, facts };
}

/** `only` lists the columns that may be features, as a recipe does. */
export function readSource(
  table: Table,
  roles: ColumnRoles,
  notify: Notify,
  only?: readonly string[],
): Source {
  const named = (names: readonly (string | undefined)[] = []) =>
    names.flatMap((name) => (name === undefined ? [] : findColumn(table, name)));
  const target = findColumn(table, roles.target);
  const serving = named([roles.weight, roles.group, roles.orderBy]);
  if (serving.includes(target)) {
    throw new InputError(
      `The target ${show(target.name)} cannot also be the weight, group or order-by column.`,
    );
  }
  const kept = named(roles.keep);
  const excluded = new Set([
    target,
    ...named(roles.ignore),
    ...serving.filter((column) => !kept.includes(column)),
  ]);
  const { classes, labels, notices } = readTarget(target);
  const source = labelled(table, labels, roles);
  const usable = usableColumns(
    (only ? named(only) : table.columns).filter((column) => !excluded.has(column)),
  );
  const unusable = kept.find((column) => !excluded.has(column) && !usable.columns.includes(column));
  if (unusable && !only) {
    throw new InputError(
      `${show(unusable.name)} cannot be kept as it is read: ${unusable.reason}. Give it a --type.`,
    );
  }
  for (const notice of [...table.notices, ...notices, ...usable.notices]) notify(notice);
  if (classes.length > 2 && roles.positive !== undefined) {
    throw new InputError(
      `A positive class needs a target of two classes, and ${show(target.name)} has ${classes.length}.`,
    );
  }
  const positiveOfTwo = () =>
    roles.positive === undefined
      ? defaultPositive(classes, source.facts.labels)
      : findClass(classes, roles.positive);
  return {
    ...source,
    target: target.name,
    classes,
    positive: classes.length === 2 ? positiveOfTwo() : undefined,
    features: usable.columns,
    kept: new Set(kept.map((column) => column.name)),
  };
}

/** Another table's rows, labelled with classes that are already known. */
export function readTestRows(
  table: Table,
  classes: readonly Label[],
  { target, weight, group }: Pick<ColumnRoles, "target" | "weight" | "group">,
  notify: Notify,
): LabelledRows {
  const { labels, notices } = matchLabels(findColumn(table, target), classes);
  for (const notice of [...table.notices, ...notices]) notify(notice);
  const test = labelled(table, labels, { weight, group });
  if (test.rows.length > 0) return test;
  throw new InputError(`No test row has one of the labels ${show(classes)} in the column ${show(target)}.`);
}
