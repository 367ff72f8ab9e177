import { keepShortlist, shortlistsOf } from "./cache";
import { listOnlySplit, listRandomSplit } from "./cut";
import { drawColumns, markConstant, returnColumns } from "./draw";
import { countFlags, prefersCounting, sumUnflagged } from "./flags";
import { impurityOf } from "./impurity";
import { copySplit, Node, Shortlist, splitAt, splitBytes } from "./records";
import { loadSamples } from "./samples";
import { listAllSplits } from "./scan";
import { columnAt, countOf, data, rules, scratch } from "./state";
import { sumLowerLevel } from "./sums";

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

/** Tries `maxFeatures` columns in the node's own random order, and more while all are constant. */
function searchColumns(node: Node): void {
  const shortlists = shortlistsOf(node);
  const perfect = node.impurity * (1 - 1e-9);
  let anyVaries = false;
  let drawn = 0;
  isLoaded = isCounted = false;
  while (!anyVaries && drawn < data.columnCount) {
    const wanted = max(rules.maxFeatures, drawn + 1);
    const end = drawColumns(node, drawn, wanted);
    drawn = wanted;
    for (let at = scratch.drawn; at < end && node.gain < perfect; at += 4) {
      if (tryFeature(node, load<i32>(at), shortlists)) anyVaries = true;
      else markConstant(node, load<i32>(at));
    }
  }
  returnColumns(drawn);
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
