import type { Input } from "../predict/inputs.js";
import { isTable, type Table } from "../predict/table.js";
import { nameMatcher } from "../predict/values/match.js";
import { inferTable, type RawTable, type TableOptions } from "./infer-table.js";
import type { TrainedStyle } from "./styles.js";
import { rawTable, type TableData } from "./to-table.js";

/** A column as it was read in training. */
export type KnownColumn = Pick<Input, "name" | "kind"> & TrainedStyle;

export function knownColumns({ columns }: Table): KnownColumn[] {
  return columns.flatMap(({ name, type, quantities }): KnownColumn[] => {
    if (quantities) return [{ name, ...quantities }];
    return type === "category" ? [{ name, kind: type }] : [];
  });
}

/** The known columns that are among `names`, by their spelling there. */
function byOwnName(known: readonly KnownColumn[], names: readonly string[]): Map<string, KnownColumn> {
  const find = nameMatcher(names);
  return new Map(
    known.flatMap((column) => (find(column.name) < 0 ? [] : [[names[find(column.name)], column]])),
  );
}

/** The types of training, under any that the caller chose. */
export function typesLike(known: readonly KnownColumn[], names: readonly string[], { types }: TableOptions) {
  const kinds = Array.from(byOwnName(known, names), ([name, { kind }]) => [name, kind] as const);
  return { ...Object.fromEntries(kinds), ...types };
}

/**
 * Types rows to score as `predict` would: a known column keeps its type, and the style of training settles what the
 * rows leave open. By themselves, a few rows may not show that 1.10 is a code, or that 2.500 is in thousands.
 */
export function inferLike(raw: RawTable, known: readonly KnownColumn[], options: TableOptions = {}): Table {
  const names = raw.columns.map(({ name }) => name);
  const styles = byOwnName(known, names);
  const types = typesLike(known, names, options);
  return inferTable(raw, { ...options, types, fallback: (name) => styles.get(name) });
}

export function toTableLike(data: TableData, known: readonly KnownColumn[]): Table {
  return isTable(data) ? data : inferLike(rawTable(data), known);
}
