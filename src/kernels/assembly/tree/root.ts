import { below, scramble } from "../shared/random";
import { claim } from "./cache";
import { startNode, sumClasses } from "./divide";
import { nodeAt } from "./records";
import { constantsOf, data, scratch, tree } from "./state";

const twoTo52 = 4503599627370496.0;

/** The largest power of two that, multiplied into the weights, keeps their sum exact in a mass and in an f64. */
function scaleOf(weights: usize): f64 {
  let total: f64 = 0;
  for (let row = 0; row < data.rowCount; row++) total += load<f64>(weights + row * 8);
  const room = f64(i64(1) << min(51, 61 - data.countBits)) / total;
  return reinterpret<f64>(reinterpret<i64>(min(room, f64.MAX_VALUE)) & (i64(0x7ff) << 52));
}

/**
 * Makes the node of all rows whose f64 weight is above 0, in the cache if it has room and else at `spare`.
 * Returns its address.
 */
export function plantRoot(weights: usize, seed: u32, spare: usize): usize {
  const rowCount = data.rowCount;
  const claimed = claim(data.nodeBytes + rowCount * 12 + data.heldOutCount * 4);
  const isCached = claimed !== 0;
  const address = isCached ? claimed : spare;
  const root = nodeAt(address);
  const masses = isCached ? address + data.nodeBytes : scratch.masses;
  root.rows = isCached ? masses + rowCount * 8 : scratch.rows;
  root.heldOutRows = isCached ? root.rows + rowCount * 4 : scratch.heldOutRows;
  const scale = scaleOf(weights);
  const countBits = data.countBits;
  let total: i64 = 0;
  for (let row = 0, next = root.rows; row < rowCount; row++) {
    const weight = load<f64>(weights + row * 8);
    const isPresent = i64(weight > 0);
    const rounded = reinterpret<i64>(weight * scale + twoTo52) - reinterpret<i64>(twoTo52);
    const mass = (max(rounded, isPresent) << countBits) + isPresent;
    store<i64>(masses + row * 8, mass);
    store<i32>(next, row);
    next += usize(isPresent) * 4;
    total += mass;
  }
  for (let row = 0; row < data.heldOutCount; row++) store<i32>(root.heldOutRows + row * 4, row);
  startNode(root, total, seed, 0, isCached);
  root.offset = root.heldOutOffset = 0;
  root.heldOutCount = data.heldOutCount;
  tree.masses = masses;
  sumClasses(root);
  memory.fill(constantsOf(root), 0, address + data.nodeBytes - constantsOf(root));
  return address;
}

/** The first row whose running total of weights is above `point`. */
function rowAt(runningTotals: usize, point: f64): i32 {
  let row = 0;
  for (let span = data.rowCount; span > 1; span -= span >> 1)
    row += (span >> 1) & -i32(load<f64>(runningTotals + (row + (span >> 1) - 1) * 8) <= point);
  return row;
}

/** Writes, as f64, how often each row comes up in `draws` draws: evenly, or by weight if `runningTotals` is not 0. */
export function drawRows(counts: usize, draws: i32, seed: u32, runningTotals: usize): void {
  const rowCount = data.rowCount;
  const total = runningTotals ? load<f64>(runningTotals + (rowCount - 1) * 8) : 0;
  memory.fill(counts, 0, rowCount * 8);
  for (let draw = 0; draw < draws; draw++) {
    const bits = scramble(seed + draw * 0x9e3779b9);
    const row = runningTotals
      ? rowAt(runningTotals, (f64(bits) / 4294967296.0) * total)
      : below(bits, rowCount);
    store<f64>(counts + row * 8, load<f64>(counts + row * 8) + 1);
  }
}
