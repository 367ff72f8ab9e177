import { scramble } from "../shared/random";
import { claim } from "./cache";
import { missingLeft, Node, nodeAt, noneMissing, splitAt } from "./records";
import { classMassesOf, columnAt, constantsOf, countOf, data, scratch, tree } from "./state";
import { rightSpan, thresholdOf } from "./threshold";

/** A smaller node is searched about as fast as it is looked up. */
const fewestCachedRows = 32;

/** Where training met no missing value, one goes with the majority. */
export function sendsMissingLeft(node: Node): bool {
  if (node.missing !== noneMissing) return node.missing === missingLeft;
  return 2 * countOf(node.left) > countOf(node.mass);
}

export function startNode(node: Node, mass: i64, path: u32, depth: i32, isCached: bool): void {
  node.mass = mass;
  node.path = path;
  node.depth = depth;
  node.isCached = isCached;
  node.impurity = -1;
  node.heldOutWeight = -1;
  node.heldOutCount = 0;
  node.shortlists = 0;
}

export function sumClasses(node: Node): void {
  const sums = classMassesOf(node);
  const labels = data.labels;
  const masses = tree.masses;
  const end = sums + data.classCount * 8;
  const rowsEnd = node.rows + countOf(node.mass) * 4;
  if (data.classCount === 2) {
    let second: i64 = 0;
    for (let at = node.rows; at < rowsEnd; at += 4)
      second += load<i64>(masses + load<i32>(at) * 8) * load<i32>(labels + load<i32>(at) * 4);
    store<i64>(sums, node.mass - second);
    store<i64>(sums, second, 8);
  } else {
    for (let at = sums; at < end; at += 8) store<i64>(at, 0);
    for (let at = node.rows; at < rowsEnd; at += 4) {
      const sum = sums + load<i32>(labels + load<i32>(at) * 4) * 8;
      store<i64>(sum, load<i64>(sum) + load<i64>(masses + load<i32>(at) * 8));
    }
  }
  let classCount = 0;
  for (let at = sums; at < end; at += 8) classCount += i32(load<i64>(at) !== 0);
  node.classCount = classCount;
}

/** Counts the smaller child's classes; the larger has the rest. */
function divideClasses(parent: Node, smaller: Node, larger: Node): void {
  sumClasses(smaller);
  let classCount = 0;
  for (let at = 0, end = data.classCount * 8; at < end; at += 8) {
    const mass = load<i64>(classMassesOf(parent) + at) - load<i64>(classMassesOf(smaller) + at);
    store<i64>(classMassesOf(larger) + at, mass);
    classCount += i32(mass !== 0);
  }
  larger.classCount = classCount;
}

function divideRows(node: Node, left: Node, right: Node, rows: usize): void {
  const column = columnAt(node.feature);
  const levels = column.levels;
  const shift = column.shift;
  const mask = column.mask;
  const cut = node.low;
  const span = rightSpan(column, cut, node.missing === missingLeft);
  let nextLeft = rows;
  let nextRight = rows + countOf(left.mass) * 4;
  left.rows = nextLeft;
  right.rows = nextRight;
  left.offset = node.offset;
  right.offset = node.offset + countOf(left.mass);
  for (let at = node.rows, end = at + countOf(node.mass) * 4; at < end; at += 4) {
    const row = load<i32>(at);
    const goesRight = -usize(u32((load<i32>(levels + (row << shift)) & mask) - cut - 1) < span);
    store<i32>(nextLeft + ((nextRight - nextLeft) & goesRight), row);
    nextLeft += 4 & ~goesRight;
    nextRight += 4 & goesRight;
  }
}

/** The sides' sizes are not known beforehand, so they fill `rows` from its two ends. */
function divideHeldOut(node: Node, left: Node, right: Node, rows: usize): void {
  const values = columnAt(node.feature).heldOut;
  const threshold = thresholdOf(node);
  const missingGoesLeft = sendsMissingLeft(node);
  let nextLeft = rows;
  let nextRight = rows + (node.heldOutCount - 1) * 4;
  for (let at = node.heldOutRows, end = at + node.heldOutCount * 4; at < end; at += 4) {
    const row = load<i32>(at);
    const value = load<f64>(values + row * 8);
    const step = (missingGoesLeft ? usize(!(value > threshold)) : usize(value <= threshold)) * 4;
    store<i32>(nextLeft, row);
    store<i32>(nextRight, row);
    nextLeft += step;
    nextRight += step - 4;
  }
  left.heldOutRows = rows;
  right.heldOutRows = nextLeft;
  left.heldOutCount = i32((nextLeft - rows) >> 2);
  right.heldOutCount = node.heldOutCount - left.heldOutCount;
  left.heldOutOffset = node.heldOutOffset;
  right.heldOutOffset = node.heldOutOffset + left.heldOutCount;
}

/** Gives the node its children: those that an earlier tree made, or new ones, cached if there is room. */
export function divide(node: Node): void {
  if (node.cachedSplit && node.children) return;
  const count = countOf(node.mass);
  const pairBytes = 2 * data.nodeBytes;
  const cached =
    node.cachedSplit && count >= fewestCachedRows ? claim(pairBytes + (count + node.heldOutCount) * 4) : 0;
  const half = ~node.depth & 1;
  let rows = scratch.rows + (half * data.rowCount + node.offset) * 4;
  let heldOutRows = scratch.heldOutRows + (half * data.heldOutCount + node.heldOutOffset) * 4;
  if (cached) {
    node.children = splitAt(node.cachedSplit).children = cached;
    rows = cached + pairBytes;
    heldOutRows = rows + count * 4;
  } else {
    node.children = tree.freeNodes;
    tree.freeNodes += pairBytes;
  }
  const left = nodeAt(node.children);
  const right = nodeAt(node.children + data.nodeBytes);
  const path = scramble(scramble(node.path + node.feature) + node.low * 2);
  startNode(left, node.left, path, node.depth + 1, cached !== 0);
  startNode(right, node.mass - node.left, scramble(path + 1), node.depth + 1, cached !== 0);
  divideRows(node, left, right, rows);
  if (data.heldOutCount > 0) divideHeldOut(node, left, right, heldOutRows);
  const leftIsSmaller = 2 * countOf(node.left) < count;
  divideClasses(node, select(left, right, leftIsSmaller), select(right, left, leftIsSmaller));
  for (let at = 0; at * 8 < data.columnCount; at += 8) {
    const known = load<u64>(constantsOf(node) + at);
    store<u64>(constantsOf(left) + at, known);
    store<u64>(constantsOf(right) + at, known);
  }
}
