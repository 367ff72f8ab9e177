import { readBatches } from "../io/read-batches.js";
import type { Input } from "../predict/inputs.js";
import type { Style, Table } from "../predict/table.js";
import { nameMatcher } from "../predict/values/match.js";
import { chosenTypes, inferTable, type RawTable } from "../table/infer-table.js";
import { type ReadingFlags, readingOptions, sourceOf } from "./reading.js";

/** A column as it was read in training. */
export type KnownColumn = Pick<Input, "name" | "kind"> & Style;

export function knownColumns({ columns }: Table): KnownColumn[] {
  return columns.flatMap(({ name, type, quantities }): KnownColumn[] => {
    if (quantities) return [{ name, ...quantities }];
    return type === "category" ? [{ name, kind: type }] : [];
  });
}

/**
 * Reads rows to score as `predict` would: a known column keeps its type, and the style of training settles what the
 * file leaves open. By itself, a short file may not show that 1.10 is a code, or that 2.500 is in thousands.
 */
export async function readTableLike(
  known: readonly KnownColumn[],
  file: string,
  flags: ReadingFlags,
): Promise<Table> {
  const options = readingOptions(flags);
  const byFileName = (names: readonly string[]) => {
    const find = nameMatcher(names);
    return new Map(
      known.flatMap((column) => (find(column.name) < 0 ? [] : [[names[find(column.name)], column]])),
    );
  };
  const typesOf = (names: readonly string[]) => ({
    ...Object.fromEntries(Array.from(byFileName(names), ([name, { kind }]) => [name, kind])),
    ...options.types,
  });
  const keepsText = (names: readonly string[]) =>
    chosenTypes(names, typesOf(names)).map((type) => type !== undefined && type !== "number");
  const batches: RawTable[] = [];
  for await (const batch of readBatches(sourceOf(file), { ...options, batchCells: Infinity, keepsText }))
    batches.push(batch);
  const names = batches[0].columns.map(({ name }) => name);
  const styles = byFileName(names);
  return inferTable(batches[0], { ...options, types: typesOf(names), fallback: (name) => styles.get(name) });
}
