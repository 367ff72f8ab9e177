import { checkOptions } from "../core/options.js";
import { inferLike, type KnownColumn, typesLike } from "../table/infer-like.js";
import { chosenTypes, type RawTable, type Table } from "../table/infer-table.js";
import type { ByteSource } from "./bytes.js";
import { type ReadOptions, readRules } from "./options.js";
import { readBatches } from "./read-batches.js";

/** Reads a file whose `known` columns are to be read as they were in training. */
export async function readTableLike(
  source: ByteSource,
  known: readonly KnownColumn[],
  options: ReadOptions,
): Promise<Table> {
  const keepsText = (names: readonly string[]) =>
    chosenTypes(names, typesLike(known, names, options)).map(
      (type) => type !== undefined && type !== "number",
    );
  const batches: RawTable[] = [];
  for await (const batch of readBatches(source, { ...options, batchCells: Infinity, keepsText }))
    batches.push(batch);
  return inferLike(batches[0], known, options);
}

/** Reads a `File`, bytes or a stream into typed columns. Node's `readTable` also takes a path. */
export async function readTable(source: ByteSource, options: ReadOptions = {}): Promise<Table> {
  return readTableLike(source, [], checkOptions("readTable", readRules, options));
}
