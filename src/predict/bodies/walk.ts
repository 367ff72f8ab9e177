import type { Matrix } from "../../core/matrix.js";
import { reusableMatrix } from "../reusable.js";
import type { Nodes } from "./nodes.js";
import { mostRowsToPartition, partitionerFor, type StridedRows } from "./partition.js";
import { walkRow } from "./walk-row.js";

/** Fewer rows are quicker walked one by one. */
const fewestToPartition = 64;

/** Some of the trees and some of the rows. Their walks are numbered tree by tree. */
export interface Block {
  readonly firstTree: number;
  readonly endTree: number;
  readonly firstRow: number;
  readonly endRow: number;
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
