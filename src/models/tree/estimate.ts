import type { DataShape } from "../dataset.js";
import type { Limits } from "./limits.js";
import type { TreeOptions } from "./options.js";

/** Past this, most values are read from main memory. */
const mostRowsInCache = 300_000;

/** The cost of ranking the rows, and the memory of a grower that holds them and one tree. */
export function estimateGrower({ rows, columns, classCount }: DataShape, { mostLeaves }: Limits) {
  const nodeBytes = 110 + 20 * classCount + columns / 8;
  return { work: 15 * rows * columns, bytes: rows * (12 * columns + 150) + 2 * mostLeaves * nodeBytes };
}

/** The cost of growing one tree on `rows` rows. Trees are lopsided, so rows lie deeper than in a balanced one. */
export function estimateGrowth(
  { splitter, criterion }: TreeOptions,
  limits: Limits,
  shape: DataShape,
  rows = shape.rows,
): number {
  const leaves = Math.min(limits.mostLeaves, rows / 4, (2 * rows) / limits.splitRows);
  const depth = Math.min(limits.depth, 1 + 1.3 * Math.log2(1 + leaves));
  const perValue = splitter === "random" ? 1.3 : criterion === "entropy" ? 3.5 : 2;
  const waiting = shape.rows > mostRowsInCache ? 10 : 0;
  return (
    rows * (5 + depth * (2 + (perValue + waiting) * limits.features)) + leaves * (80 + 12 * limits.features)
  );
}
