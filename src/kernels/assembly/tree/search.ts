import { below, scramble } from "../shared/random";
import { keepShortlist, shortlistsOf } from "./cache";
import { listOnlySplit, listRandomSplit } from "./cut";
import { countFlags, prefersCounting, sumUnflagged } from "./flags";
import { impurityOf } from "./impurity";
import { copySplit, Node, Shortlist, splitAt, splitBytes } from "./records";
import { loadSamples } from "./samples";
import { listAllSplits } from "./scan";
import { columnAt, constantsOf, countOf, data, rules, scratch, tree } from "./state";
import { sumLowerLevel } from "./sums";

const workPerColumn = 12;

let isLoaded = false;
let isCounted = false;

function isAllowed(side: i64): bool {
  return countOf(side) >= rules.minLeafCount && side >> data.countBits >= rules.minLeafWeight;
}

/** Gives the node the first of the best allowed splits, if that beats the one it has. */
function choose(node: Node, feature: i32, start: usize, end: usize): void {
  let best: usize = 0;
  let bestGain = node.gain;
  for (let at = start; at < end; at += splitBytes) {
    const split = splitAt(at);
    if (split.gain <= bestGain) continue;
    if (!isAllowed(split.left) || !isAllowed(node.mass - split.left)) continue;
    best = at;
    bestGain = split.gain;
  }
  if (!best) return;
  copySplit(changetype<usize>(node), best);
  node.feature = feature;
  node.cachedSplit = start === scratch.splits ? 0 : best;
}

function listSplits(node: Node, feature: i32): usize {
  const column = columnAt(feature);
  if (column.levelCount === 1) return scratch.splits;
  if (!isLoaded) loadSamples(node);
  isLoaded = true;
  if (column.flag < 0) return rules.isRandom ? listRandomSplit(node, feature) : listAllSplits(node, column);
  if (!isCounted && prefersCounting(node)) {
    countFlags(node);
    isCounted = true;
  }
  return listOnlySplit(
    node,
    column,
    isCounted ? sumUnflagged(node, column.flag) : sumLowerLevel(node, column),
  );
}

/** Returns whether the column varies within the node. */
function tryFeature(node: Node, feature: i32, shortlists: usize): bool {
  const list = changetype<Shortlist>(shortlists + feature * offsetof<Shortlist>());
  if (!shortlists || !list.start) {
    let end = listSplits(node, feature);
    if (end === scratch.splits) return false;
    if (shortlists) end = keepShortlist(node, list, scratch.splits, end);
    if (!shortlists || !list.start) {
      choose(node, feature, scratch.splits, end);
      return true;
    }
  }
  if (list.highestGain > node.gain) choose(node, feature, list.start, list.end);
  return true;
}

function swapFeatures(first: i32, second: i32): i32 {
  const features = scratch.features;
  const feature = load<i32>(features + second * 4);
  store<i32>(features + second * 4, load<i32>(features + first * 4));
  store<i32>(features + first * 4, feature);
  return feature;
}

/** Tries `maxFeatures` columns in the node's own random order, and more while all are constant. */
function searchColumns(node: Node): void {
  const columnCount = data.columnCount;
  const constants = constantsOf(node);
  const shortlists = shortlistsOf(node);
  const perfect = node.impurity * (1 - 1e-9);
  let anyVaries = false;
  let cost = 0;
  let drawn = 0;
  isLoaded = isCounted = false;
  while (drawn < columnCount && (drawn < rules.maxFeatures || !anyVaries) && node.gain < perfect) {
    const pick = drawn + below(scramble(node.path + drawn * 0x9e3779b9), columnCount - drawn);
    store<i32>(scratch.swaps + drawn * 4, pick);
    const feature = swapFeatures(drawn++, pick);
    const byte = constants + (feature >> 3);
    const bit = 1 << (feature & 7);
    cost += columnAt(feature).cost;
    if (load<u8>(byte) & bit) continue;
    if (tryFeature(node, feature, shortlists)) anyVaries = true;
    else store<u8>(byte, load<u8>(byte) | bit);
  }
  tree.work += drawn * workPerColumn + ((i64(cost) * countOf(node.mass)) >> 4);
  while (drawn--) swapFeatures(drawn, load<i32>(scratch.swaps + drawn * 4));
}

/** Finds the node's split under the current rules. Returns false for a leaf. */
export function findSplit(node: Node): bool {
  const count = countOf(node.mass);
  if (node.classCount < 2 || node.depth >= rules.maxDepth || count < rules.minSplitCount) return false;
  if (count >> 1 < rules.minLeafCount || node.mass >> (data.countBits + 1) < rules.minLeafWeight)
    return false;
  if (node.impurity < 0) node.impurity = impurityOf(node);
  if (node.impurity < rules.minGain) return false;
  node.gain = -Infinity;
  searchColumns(node);
  return node.gain >= rules.minGain;
}
