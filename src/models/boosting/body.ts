import type { BoostedBody } from "../../predict/bodies/boosted.js";
import { missingGoesLeft, splitsOnCategory, wordsPerCategorySet } from "../../predict/bodies/nodes.js";
import type { BinnedColumn } from "./binned.js";
import { type GrownTree, splitCountOf } from "./grower.js";
import { splitBytes } from "./layout.js";

const splitWords = splitBytes / 4;

/** The words of the kernels' `Split` record. */
const field = { column: 0, bin: 1, missingGoesLeft: 2, bySet: 3, left: 4, gain: 6, set: 8 };

function binGoesLeft(tree: GrownTree, at: number, bin: number, missingBin: number): boolean {
  if (tree[at + field.bySet]) return ((tree[at + field.set + (bin >> 5)] >>> bin) & 1) === 0;
  return bin === missingBin ? tree[at + field.missingGoesLeft] === 1 : bin <= tree[at + field.bin];
}

/** Appends the set of the codes that go left. Those that training never saw follow the missing values. */
function appendSet(sets: number[], tree: GrownTree, at: number, binOfCode: Uint8Array, missingBin: number) {
  const usual = binGoesLeft(tree, at, missingBin, missingBin);
  const start = sets.length;
  for (let word = 0; word < wordsPerCategorySet; word++) sets.push(usual ? -1 : 0);
  for (let code = 0, found = 0; found < missingBin && code < binOfCode.length; code++) {
    if (binOfCode[code] === missingBin) continue;
    if (binGoesLeft(tree, at, found++, missingBin) !== usual) sets[start + (code >> 5)] ^= 1 << code;
  }
}

/** Restates trees over bins as trees over the values themselves. */
export function toBody(
  trees: readonly GrownTree[],
  columns: readonly BinnedColumn[],
  baseline: Float32Array,
): BoostedBody {
  const splitCount = trees.reduce((total, tree) => total + splitCountOf(tree), 0);
  const roots = new Int32Array(trees.length);
  const features = new Int32Array(splitCount);
  const thresholds = new Float64Array(splitCount);
  const children = new Int32Array(2 * splitCount);
  const flags = new Uint8Array(splitCount);
  const leaves = new Float32Array(splitCount + trees.length);
  const leafBits = new Int32Array(leaves.buffer);
  const sets: number[] = [];
  for (let index = 0, split = 0; index < trees.length; index++) {
    const tree = trees[index];
    const count = splitCountOf(tree);
    const firstSplit = split;
    const firstLeaf = split + index;
    roots[index] = count > 0 ? firstSplit : ~firstLeaf;
    for (let leaf = 0; leaf <= count; leaf++) leafBits[firstLeaf + leaf] = tree[count * splitWords + leaf];
    for (let at = 0; at < count * splitWords; at += splitWords, split++) {
      const column = columns[tree[at + field.column]];
      const { missingBin } = column;
      features[split] = column.feature;
      flags[split] = binGoesLeft(tree, at, missingBin, missingBin) ? missingGoesLeft : 0;
      for (let side = 0; side < 2; side++) {
        const child = tree[at + field.left + side];
        children[2 * split + side] = child < 0 ? child - firstLeaf : child + firstSplit;
      }
      if ("edges" in column) thresholds[split] = column.edges[tree[at + field.bin]];
      else {
        flags[split] |= splitsOnCategory;
        thresholds[split] = sets.length / wordsPerCategorySet;
        appendSet(sets, tree, at, column.binOfCode, missingBin);
      }
    }
  }
  const nodes = { roots, features, thresholds, children, flags, categorySets: new Uint32Array(sets) };
  return { kind: "boosted", nodes, leaves, baseline };
}

/** Each feature's share of the gain of all splits. */
export function gainShares(
  trees: readonly GrownTree[],
  columns: readonly BinnedColumn[],
  featureCount: number,
): number[] {
  const gains = new Array<number>(featureCount).fill(0);
  const bits = new Int32Array(1);
  const gain = new Float32Array(bits.buffer);
  let total = 0;
  for (const tree of trees) {
    for (let at = 0, end = splitCountOf(tree) * splitWords; at < end; at += splitWords) {
      bits[0] = tree[at + field.gain];
      gains[columns[tree[at + field.column]].feature] += gain[0];
      total += gain[0];
    }
  }
  return gains.map((each) => each / (total || 1));
}
