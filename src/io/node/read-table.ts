import type { Table } from "../../table/infer-table.js";
import type { ByteSource } from "../bytes.js";
import type { ReadOptions } from "../options.js";
import { readTable as readBytes } from "../read-table.js";
import { openFile } from "./open-file.js";

/**
 * Reads CSV, TSV, JSON, JSON Lines (any of them gzipped), Parquet or xlsx into typed columns, in one pass.
 * Whatever was skipped, merged or assumed is in the table's `notices`. A path works in Node only.
 *
 * ```ts
 * const table = await readTable("churn.csv", { types: { zip: "category" } });
 * ```
 */
export function readTable(source: string | URL | ByteSource, options?: ReadOptions): Promise<Table> {
  return readBytes(typeof source === "string" || source instanceof URL ? openFile(source) : source, options);
}
