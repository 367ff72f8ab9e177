import type { Matrix } from "../../core/matrix.js";
import { reusableMatrix } from "../reusable.js";
import { isCode, missingGoesLeft, type Nodes, splitsOnCategory, wordsPerCategorySet } from "./nodes.js";
import { mostRowsToPartition, partitionerFor, type StridedRows } from "./partition.js";

/** Fewer rows are quicker walked one by one. */
const fewestToPartition = 64;

/** Some of the trees and some of the rows. Their walks are numbered tree by tree. */
export interface Block {
  readonly firstTree: number;
  readonly endTree: number;
  readonly firstRow: number;
  readonly endRow: number;
}

/** 0 for left and 1 for right, for any split and any value. */
function sideOf({ thresholds, flags, categorySets }: Nodes, node: number, value: number): number {
  const isCategory = flags[node] & splitsOnCategory;
  if (isCategory ? !isCode(value) : Number.isNaN(value)) return ~flags[node] & missingGoesLeft;
  if (!isCategory) return +(value > thresholds[node]);
  return (~categorySets[thresholds[node] * wordsPerCategorySet + (value >> 5)] >>> value) & 1;
}

let reached = new Int32Array(0);

/**
 * For each tree, the reference of the leaf that one row reaches; they are valid until the next call. Each step of
 * a walk waits for the one before, so four trees go side by side and the processor overlaps them.
 */
function walkRow(nodes: Nodes, { data, columns }: Matrix, row: number): Int32Array {
  const { roots, features, thresholds, children } = nodes;
  if (reached.length < roots.length + 3) reached = new Int32Array(roots.length + 3);
  const references = reached;
  const start = row * columns;
  const hasCategories = nodes.categorySets.length > 0;
  const next = (node: number) => {
    const value = data[(start + features[node]) | 0];
    const side =
      hasCategories || Number.isNaN(value) ? sideOf(nodes, node, value) : +(value > thresholds[node]);
    return children[(node << 1) | side];
  };
  references.set(roots);
  references[roots.length] = references[roots.length + 1] = references[roots.length + 2] = -1;
  for (let tree = 0; tree < roots.length; tree += 4) {
    let first = references[tree];
    let second = references[tree + 1];
    let third = references[tree + 2];
    let fourth = references[tree + 3];
    while ((first & second & third & fourth) >= 0) {
      if (first >= 0) first = next(first);
      if (second >= 0) second = next(second);
      if (third >= 0) third = next(third);
      if (fourth >= 0) fourth = next(fourth);
    }
    references[tree] = first;
    references[tree + 1] = second;
    references[tree + 2] = third;
    references[tree + 3] = fourth;
  }
  return references;
}

const transposed = /* @__PURE__ */ reusableMatrix();

/** A column is read quickest if its values lie together, but copying them so pays only where it is read often. */
function stridedRows({ data, columns }: Matrix, first: number, rows: number, treeCount: number): StridedRows {
  if (columns > 4 * treeCount)
    return { data: data.subarray(first * columns), rows, rowStep: columns, columnStep: 1 };
  const copy = transposed(columns, rows).data;
  for (let start = 0; start < rows; start += 64) {
    const end = Math.min(rows, start + 64);
    for (let column = 0; column < columns; column++)
      for (let row = start, at = (first + start) * columns + column; row < end; row++, at += columns)
        copy[(column * rows + row) | 0] = data[at];
  }
  return { data: copy, rows, rowStep: 1, columnStep: rows };
}

/**
 * Walks every row down every tree, and gives `visit` the complement of each walk's leaf, block by block.
 * A row meets the trees in order.
 */
export function walkTrees(
  nodes: Nodes,
  features: Matrix,
  visit: (references: Int32Array, block: Block) => void,
): void {
  const { roots, categorySets } = nodes;
  for (let firstRow = 0, endRow = 0; firstRow < features.rows; firstRow = endRow) {
    const rows = Math.min(features.rows - firstRow, mostRowsToPartition);
    if (rows < fewestToPartition || categorySets.length > 0) {
      endRow++;
      visit(walkRow(nodes, features, firstRow), { firstTree: 0, endTree: roots.length, firstRow, endRow });
      continue;
    }
    endRow += rows;
    const strided = stridedRows(features, firstRow, rows, roots.length);
    const partition = partitionerFor(rows);
    for (let tree = 0; tree < roots.length; tree++)
      visit(partition(nodes, roots[tree], strided), { firstTree: tree, endTree: tree + 1, firstRow, endRow });
  }
}
