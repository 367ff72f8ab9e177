import type { Share } from "../../core/options.js";
import type { DataShape } from "../dataset.js";
import type { TreeOptions } from "./options.js";

/** A tree's options as counts, none of them larger than the data can reach. */
export interface Limits {
  readonly depth: number;
  readonly splitRows: number;
  readonly leafRows: number;
  readonly features: number;
  readonly leaves: number;
  /** The most leaves that all the options together allow. */
  readonly mostLeaves: number;
}

function rowCount(size: number | Share, least: number, rows: number): number {
  const count = typeof size === "number" ? size : Math.ceil(size.fraction * rows);
  return Math.min(Math.max(least, count), rows + 1);
}

function featureCount(maxFeatures: TreeOptions["maxFeatures"], columns: number): number {
  if (maxFeatures === "sqrt") return Math.sqrt(columns);
  if (maxFeatures === "log2") return Math.log2(columns);
  if (maxFeatures === null) return columns;
  return typeof maxFeatures === "number" ? Math.min(maxFeatures, columns) : maxFeatures.fraction * columns;
}

/** `sampled` is the most rows that the tree sees; shares are still of all rows. */
export function limitsOf(options: TreeOptions, { rows, columns }: DataShape, sampled = rows): Limits {
  const depth = Math.min(options.maxDepth ?? rows, rows);
  const leafRows = rowCount(options.minSamplesLeaf, 1, rows);
  const leaves = Math.min(options.maxLeafNodes ?? rows, rows);
  const most = Math.min(leaves, depth < 30 ? 1 << depth : rows, Math.min(sampled, rows) / leafRows);
  return {
    depth,
    splitRows: rowCount(options.minSamplesSplit, 2, rows),
    leafRows,
    features: Math.max(1, Math.floor(featureCount(options.maxFeatures, columns))),
    leaves,
    mostLeaves: Math.max(1, Math.floor(most)),
  };
}
