import type { Matrix } from "../../core/matrix.js";
import { withRoom } from "../with-room.js";
import { type Conditions, conditionsOf } from "./conditions.js";
import { missingGoesLeft, type Nodes, splitsOnCategory } from "./nodes.js";
import { createPassingRows } from "./passing-rows.js";

/**
 * Sends a batch of rows down trees as sets of bits, so that one operation takes 32 rows through a split. Picking
 * a leaf's rows out of its set would mispredict often. So each bit of the rows' leaf numbers is kept as a set too,
 * a plane, and once several trees have filled the planes, transposing them gives each row one word of leaf numbers.
 */
function createRowSets(room: number) {
  const { passing, testRows, gatherCodes } = createPassingRows(room);
  const words = 32;
  const batchRows = 32 * words;
  /** A batch reaches at most one leaf for each row, so this many bits can number them. */
  const mostLeafBits = 10;
  const scratch = {
    passing,
    /** A stack of nodes from 1 up. No row reaches two and none is without rows, which bounds its height. */
    pending: new Int32Array(batchRows + 2),
    /** For each place on the stack, the rows that reach its node or one below it. */
    waiting: new Int32Array((batchRows + 2) * words),
    planes: new Int32Array(32 * words),
    /** The leaves of the trees in the planes, tree after tree, by their numbers. */
    values: new Float64Array(4 * batchRows),
    sums: new Float64Array(batchRows),
  };

  /** Replaces the split on top of the stack with those of its children that have rows, and returns the new top. */
  function split(nodes: Nodes, conditions: Conditions, top: number): number {
    const { passing, pending, waiting } = scratch;
    const node = pending[top];
    const flags = nodes.flags[node];
    const passed =
      (flags & splitsOnCategory ? gatherCodes(nodes, conditions, node) : conditions.slots[node]) * words;
    const missing = flags & missingGoesLeft ? conditions.missingSlots[node] * words : passed;
    const here = top * words;
    const below = here - words;
    const above = here + words;
    let anyLeft = 0;
    let anyRight = 0;
    for (let word = 0; word < words; word++) {
      const lower = waiting[below | word];
      const all = waiting[here | word];
      const withLeft = lower | (all & (passing[passed | word] | passing[missing | word]));
      waiting[here | word] = withLeft;
      waiting[above | word] = all;
      anyLeft |= withLeft ^ lower;
      anyRight |= withLeft ^ all;
    }
    pending[top] = nodes.children[2 * node + (anyLeft === 0 ? 1 : 0)];
    pending[top + 1] = nodes.children[2 * node + 1];
    if (anyLeft === 0) waiting.copyWithin(here, above, above + words);
    return anyLeft !== 0 && anyRight !== 0 ? top + 1 : top;
  }

  /** Writes each row's leaf number to the planes from `plane` on, and the leaves from `firstValue` on. Gives the planes used. */
  function numberLeaves(
    nodes: Nodes,
    conditions: Conditions,
    root: number,
    leaves: Float32Array,
    plane: number,
    firstValue: number,
  ) {
    const { pending, waiting, planes, values } = scratch;
    pending[1] = root;
    for (let word = 0; word < words; word++) waiting[words | word] = -1;
    for (let top = 1, count = 0; ;) {
      while (pending[top] >= 0) top = split(nodes, conditions, top);
      values[firstValue + (count ^ (count >> 1))] = leaves[~pending[top]];
      count++;
      if (--top === 0) return 32 - Math.clz32((count - 1) | 1);
      // In a Gray code the next number differs in one bit, so one plane changes, for all rows that are left.
      const to = (plane + 31 - Math.clz32(count & -count)) * words;
      const from = top * words;
      for (let word = 0; word < words; word++) planes[to | word] ^= waiting[from | word];
    }
  }

  /** Transposes 32 squares of bits, by swapping the opposite corners of ever smaller squares. */
  function transposePlanes(): void {
    const { planes } = scratch;
    for (let size = 16, mask = 0xffff; size > 0; size >>= 1, mask ^= mask << size) {
      const apart = size * words;
      for (let at = 0; at < batchRows; at = ((at | apart) + 1) & ~apart) {
        const low = planes[at];
        const high = planes[at | apart];
        const swapped = ((low >> size) ^ high) & mask;
        planes[at] = low ^ (swapped << size);
        planes[at | apart] = high ^ swapped;
      }
    }
  }

  /** Adds to the sums the leaves of the trees in the planes, given how many planes each has. */
  function addLeaves(widths: readonly number[]): void {
    const { planes, values, sums } = scratch;
    transposePlanes();
    for (let tree = 0, plane = 0, first = 0; tree < widths.length; plane += widths[tree++]) {
      const mask = (1 << widths[tree]) - 1;
      for (let row = 0; row < batchRows; row++)
        sums[row] += values[(first + ((planes[row] >> plane) & mask)) | 0];
      first += mask + 1;
    }
    planes.fill(0);
  }

  function addOutput(
    nodes: Nodes,
    conditions: Conditions,
    leaves: Float32Array,
    output: number,
    outputs: number,
  ): void {
    for (let tree = output; tree < nodes.roots.length;) {
      const widths: number[] = [];
      for (
        let plane = 0, value = 0;
        plane + mostLeafBits <= 32 && tree < nodes.roots.length;
        tree += outputs
      ) {
        const width = numberLeaves(nodes, conditions, nodes.roots[tree], leaves, plane, value);
        widths.push(width);
        value += 1 << width;
        plane += width;
      }
      addLeaves(widths);
    }
  }

  return (nodes: Nodes, leaves: Float32Array, features: Matrix, { data, rows, columns }: Matrix): void => {
    const { sums } = scratch;
    const conditions = conditionsOf(nodes);
    for (let first = 0; first < rows; first += batchRows) {
      const count = Math.min(batchRows, rows - first);
      testRows(conditions, features, first, count);
      for (let output = 0; output < columns; output++) {
        for (let row = 0; row < count; row++) sums[row] = data[(first + row) * columns + output];
        addOutput(nodes, conditions, leaves, output, columns);
        for (let row = 0; row < count; row++) data[(first + row) * columns + output] = sums[row];
      }
    }
  };
}

const rowSetsFor = /* @__PURE__ */ withRoom(2 ** 16, createRowSets);

/** Adds the trees, which take the outputs in turn, to the scores. */
export function addTreesToBatches(
  nodes: Nodes,
  leaves: Float32Array,
  features: Matrix,
  scores: Matrix,
): void {
  rowSetsFor(conditionsOf(nodes).slotCount + 1)(nodes, leaves, features, scores);
}
