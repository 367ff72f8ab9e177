import { Matrix } from "../../core/matrix.js";
import { type Conditions, findConditions, testRows } from "./conditions.js";
import { codeCount, missingGoesLeft, type Nodes, splitsOnCategory, wordsPerCategorySet } from "./nodes.js";

const batchRows = 1024;

const conditionsOf = new WeakMap<Nodes, Conditions>();

/** Sends a batch of rows down trees as sets of bits, so that one operation takes 32 rows through a split. */
class RowSets {
  readonly #nodes: Nodes;
  readonly #conditions: Conditions;
  readonly #words: number;
  readonly #passing: Int32Array;
  /** A stack of nodes with the rows that reach each. No row is in two and none is empty, which bounds its height. */
  readonly #pending: Int32Array;
  readonly #reaching: Int32Array;
  readonly #everyRow: Int32Array;
  /** For the first slot of each category feature, the codes that the batch holds. */
  readonly #codes = new Map<number, number[]>();

  constructor(nodes: Nodes, rows: number) {
    this.#nodes = nodes;
    this.#conditions = conditionsOf.get(nodes) ?? findConditions(nodes);
    conditionsOf.set(nodes, this.#conditions);
    this.#words = Math.ceil(rows / 32);
    this.#passing = new Int32Array((this.#conditions.slotCount + 1) * this.#words);
    this.#pending = new Int32Array(rows + 1);
    this.#reaching = new Int32Array((rows + 1) * this.#words);
    this.#everyRow = new Int32Array(this.#words);
  }

  load(batch: Matrix): void {
    const words = this.#words;
    testRows(this.#conditions, batch, this.#passing, words);
    this.#everyRow.fill(0);
    for (let row = 0; row < batch.rows; row++) this.#everyRow[row >> 5] |= 1 << row;
    for (const { missingSlot, thresholds } of this.#conditions.tests) {
      if (thresholds) continue;
      const codes = new Set<number>();
      for (let at = 0, start = (missingSlot + 1) * words; at < codeCount * words; at++) {
        if (this.#passing[start + at] !== 0) codes.add(Math.floor(at / words));
      }
      this.#codes.set(missingSlot, [...codes]);
    }
  }

  /** Gathers the rows whose code is in a split's set in the spare last slot, and returns that slot. */
  #gatherCodes(node: number): number {
    const { thresholds, categorySets } = this.#nodes;
    const { missingSlots, slotCount } = this.#conditions;
    const passing = this.#passing;
    const words = this.#words;
    const set = (thresholds[node] * wordsPerCategorySet) | 0;
    const spare = slotCount * words;
    for (let word = 0; word < words; word++) passing[spare + word] = 0;
    for (const code of this.#codes.get(missingSlots[node]) as number[]) {
      if (((categorySets[set + (code >> 5)] >>> code) & 1) === 0) continue;
      const start = (missingSlots[node] + 1 + code) * words;
      for (let word = 0; word < words; word++) passing[spare + word] |= passing[start + word];
    }
    return slotCount;
  }

  /** Replaces the split on top of the stack with those of its children that have rows, and returns the new top. */
  #split(top: number): number {
    const { flags, children } = this.#nodes;
    const pending = this.#pending;
    const reaching = this.#reaching;
    const passing = this.#passing;
    const words = this.#words;
    const node = pending[top];
    const passed =
      (flags[node] & splitsOnCategory ? this.#gatherCodes(node) : this.#conditions.slots[node]) * words;
    const missing = flags[node] & missingGoesLeft ? this.#conditions.missingSlots[node] * words : passed;
    const start = top * words;
    let anyLeft = 0;
    let anyRight = 0;
    for (let word = 0; word < words; word++) {
      const rows = reaching[start + word];
      const left = rows & (passing[passed + word] | passing[missing + word]);
      reaching[start + word] = left;
      reaching[start + words + word] = rows ^ left;
      anyLeft |= left;
      anyRight |= rows ^ left;
    }
    pending[top] = children[2 * node + (anyLeft === 0 ? 1 : 0)];
    pending[top + 1] = children[2 * node + 1];
    if (anyLeft === 0) reaching.copyWithin(start, start + words, start + 2 * words);
    return anyLeft !== 0 && anyRight !== 0 ? top + 1 : top;
  }

  /** Adds each row's leaf to its score. */
  addTree(root: number, leaves: Float32Array, scores: Float64Array): void {
    const pending = this.#pending;
    const reaching = this.#reaching;
    const words = this.#words;
    pending[0] = root;
    reaching.set(this.#everyRow);
    for (let top = 0; top >= 0; top--) {
      while (pending[top] >= 0) top = this.#split(top);
      const value = leaves[~pending[top]];
      for (let word = 0, start = top * words; word < words; word++) {
        for (let rows = reaching[start + word]; rows !== 0; rows &= (rows - 1) | 0) {
          scores[32 * word + 31 - Math.clz32(rows & ~(rows - 1))] += value;
        }
      }
    }
  }
}

/** Adds the trees, which take the outputs in turn, to the scores. It pays from a few dozen rows. */
export function addTreesToBatches(
  nodes: Nodes,
  leaves: Float32Array,
  features: Matrix,
  scores: Matrix,
): void {
  const { data, rows, columns } = features;
  const outputs = scores.columns;
  const size = Math.ceil(rows / Math.ceil(rows / batchRows));
  const sets = new RowSets(nodes, size);
  const sums = new Float64Array(size);
  for (let first = 0; first < rows; first += size) {
    const count = Math.min(size, rows - first);
    sets.load(new Matrix(data.subarray(first * columns, (first + count) * columns), count, columns));
    for (let output = 0; output < outputs; output++) {
      const start = first * outputs + output;
      for (let row = 0; row < count; row++) sums[row] = scores.data[start + row * outputs];
      for (let tree = output; tree < nodes.roots.length; tree += outputs)
        sets.addTree(nodes.roots[tree], leaves, sums);
      for (let row = 0; row < count; row++) scores.data[start + row * outputs] = sums[row];
    }
  }
}
