import type { Matrix } from "../../core/matrix.js";
import { isCode, missingGoesLeft, type Nodes, splitsOnCategory, wordsPerCategorySet } from "./nodes.js";

const mostWalks = 1024;

/** Where each walk stands, and where its row starts. The last group of four may reach past the walks. */
const sharedPlaces = /* @__PURE__ */ new Int32Array(mostWalks + 4);
const sharedStarts = /* @__PURE__ */ new Int32Array(mostWalks + 4);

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

/** Each step of a walk waits for the one before, so four walks go side by side and the processor overlaps them. */
function descend(
  nodes: Nodes,
  data: Float64Array,
  places: Int32Array,
  starts: Int32Array,
  count: number,
): void {
  const { features, thresholds, children } = nodes;
  const hasCategories = nodes.categorySets.length > 0;
  const next = (node: number, start: number) => {
    const value = data[(start + features[node]) | 0];
    const side =
      hasCategories || Number.isNaN(value) ? sideOf(nodes, node, value) : +(value > thresholds[node]);
    return children[(node << 1) | side];
  };
  for (let walk = 0; walk < count; walk += 4) {
    let first = places[walk];
    let second = places[walk + 1];
    let third = places[walk + 2];
    let fourth = places[walk + 3];
    const firstStart = starts[walk];
    const secondStart = starts[walk + 1];
    const thirdStart = starts[walk + 2];
    const fourthStart = starts[walk + 3];
    while ((first & second & third & fourth) >= 0) {
      if (first >= 0) first = next(first, firstStart);
      if (second >= 0) second = next(second, secondStart);
      if (third >= 0) third = next(third, thirdStart);
      if (fourth >= 0) fourth = next(fourth, fourthStart);
    }
    places[walk] = first;
    places[walk + 1] = second;
    places[walk + 2] = third;
    places[walk + 3] = fourth;
  }
}

function walkBlock(nodes: Nodes, { data, columns }: Matrix, { firstTree, endTree, firstRow, endRow }: Block) {
  const places = sharedPlaces;
  const starts = sharedStarts;
  let count = 0;
  for (let tree = firstTree; tree < endTree; tree++) {
    for (let row = firstRow, root = nodes.roots[tree]; row < endRow; row++, count++) {
      places[count] = root;
      starts[count] = row * columns;
    }
  }
  places[count] = places[count + 1] = places[count + 2] = -1;
  descend(nodes, data, places, starts, count);
  return places;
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
  const treeCount = nodes.roots.length;
  for (let firstRow = 0; firstRow < features.rows; firstRow += mostWalks) {
    const endRow = Math.min(features.rows, firstRow + mostWalks);
    const treesAtOnce = Math.floor(mostWalks / (endRow - firstRow));
    for (let firstTree = 0; firstTree < treeCount; firstTree += treesAtOnce) {
      const block = { firstTree, endTree: Math.min(treeCount, firstTree + treesAtOnce), firstRow, endRow };
      visit(walkBlock(nodes, features, block), block);
    }
  }
}
