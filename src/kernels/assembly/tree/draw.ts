import { below, scramble } from "../shared/random";
import { Node } from "./records";
import { columnAt, constantsOf, countOf, data, rules, scratch, tree } from "./state";

const workPerColumn = 10;

/** Past this, most levels are read from main memory. */
const mostRowsInCache = 300_000;

/** The work of searching one row of a column, in sixteenths of a unit. */
function rowCost(levelCount: i32): i32 {
  const ordering = rules.isRandom ? 27 : (35 + 48 * i32(levelCount > 256)) << i32(rules.usesEntropy);
  const waiting = 288 * i32(data.rowCount > mostRowsInCache);
  return 5 + (ordering + waiting) * i32(levelCount > 2);
}

/**
 * Takes the node's shuffle of the columns from step `start` to step `end`. Lists in `scratch.drawn` those not
 * known to be constant, and returns where the list ends. All count as work, since the cache changes what is known.
 */
export function drawColumns(node: Node, start: i32, end: i32): usize {
  const features = scratch.features;
  const swaps = scratch.swaps;
  const constants = constantsOf(node);
  const columnCount = data.columnCount;
  const path = node.path;
  let next = scratch.drawn;
  let cost = 0;
  for (let step = start; step < end; step++) {
    const pick = step + below(scramble(path + step * 0x9e3779b9), columnCount - step);
    const feature = load<i32>(features + pick * 4);
    store<i32>(features + pick * 4, load<i32>(features + step * 4));
    store<i32>(swaps + step * 4, pick);
    store<i32>(next, feature);
    next += ((~load<u32>(constants + (feature >> 5) * 4) >>> feature) & 1) * 4;
    cost += rowCost(columnAt(feature).levelCount);
  }
  tree.work += (end - start) * workPerColumn + ((i64(cost) * countOf(node.mass)) >> 4);
  return next;
}

/** Undoes the first `steps` of a shuffle, so that the next node's does not depend on it. */
export function returnColumns(steps: i32): void {
  const features = scratch.features;
  for (let at = scratch.swaps, end = at + steps * 4; at < end; at += 4)
    store<i32>(features + load<i32>(at) * 4, load<i32>(at));
}

export function markConstant(node: Node, feature: i32): void {
  const word = constantsOf(node) + (feature >> 5) * 4;
  store<u32>(word, load<u32>(word) | (1 << feature));
}
