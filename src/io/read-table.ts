import { resolveOptions } from "../core/options.js";
import { chosenTypes, inferTable, type RawTable, type Table } from "../table/infer-table.js";
import type { ByteSource } from "./bytes.js";
import { type ReadOptions, readOptions } from "./options.js";
import { readBatches } from "./read-batches.js";

/** Reads a `File`, bytes or a stream into typed columns. Node's `readTable` also takes a path. */
export async function readTable(source: ByteSource, given?: ReadOptions): Promise<Table> {
  const options = resolveOptions("readTable", readOptions, given);
  const keepsText = (names: readonly string[]) =>
    chosenTypes(names, options.types).map((type) => type !== undefined && type !== "number");
  const batches: RawTable[] = [];
  for await (const batch of readBatches(source, { ...options, batchCells: Infinity, keepsText }))
    batches.push(batch);
  return inferTable(batches[0], options);
}
