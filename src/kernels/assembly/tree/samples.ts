import { Column, Node } from "./records";
import { classMassesOf, countOf, data, scratch, tree } from "./state";

/**
 * Lays the node's rows, labels and masses side by side for the search, padded with weightless rows to a multiple
 * of 4. Its classes are numbered afresh, so that a deep node pays only for those it holds.
 */
export function loadSamples(node: Node): void {
  const localLabels = scratch.localLabels;
  for (let label = 0, local = 0; label < data.classCount && local < node.classCount; label++) {
    const mass = load<i64>(classMassesOf(node) + label * 8);
    store<i32>(localLabels + label * 4, local);
    store<i64>(scratch.classMasses + local * 8, mass);
    local += i32(mass !== 0);
  }
  const rows = node.rows;
  const labels = data.labels;
  const masses = tree.masses;
  const sampleRows = scratch.sampleRows;
  const sampleLabels = scratch.sampleLabels;
  const sampleMasses = scratch.sampleMasses;
  const end = countOf(node.mass) * 4;
  for (let at = 0; at < end; at += 4) {
    const row = load<i32>(rows + at);
    store<i32>(sampleRows + at, row);
    store<i32>(sampleLabels + at, load<i32>(localLabels + load<i32>(labels + row * 4) * 4));
    store<i64>(sampleMasses + at * 2, load<i64>(masses + row * 8));
  }
  v128.store(sampleRows + end, v128.load32_splat(rows));
  v128.store(sampleLabels + end, i32x4.splat(0));
  v128.store(sampleMasses + end * 2, i64x2.splat(0));
  v128.store(sampleMasses + end * 2, i64x2.splat(0), 16);
}

/** The levels of the four rows listed at `rows`, under bytes of their neighbours that the column's mask clears. */
export function gatherFour(rows: usize, levels: usize, shift: i32): v128 {
  let four = v128.load32_zero(levels + (load<i32>(rows) << shift));
  four = v128.load32_lane(levels + (load<i32>(rows, 4) << shift), four, 1);
  four = v128.load32_lane(levels + (load<i32>(rows, 8) << shift), four, 2);
  return v128.load32_lane(levels + (load<i32>(rows, 12) << shift), four, 3);
}

/** Writes the samples' levels to `scratch.keys`. Returns the lowest, the highest, and the highest that is not missing. */
export function gatherLevels(column: Column, count: i32): v128 {
  const rows = scratch.sampleRows;
  const keys = scratch.keys;
  const levels = column.levels;
  const shift = column.shift;
  const mask = i32x4.splat(column.mask);
  const missing = i32x4.splat(column.valueCount);
  let low = missing;
  let top = i32x4.splat(0);
  let high = top;
  for (let at = 0; at < count * 4; at += 16) {
    const four = v128.and(gatherFour(rows + at, levels, shift), mask);
    v128.store(keys + at, four);
    low = i32x4.min_s(low, four);
    top = i32x4.max_s(top, four);
    high = i32x4.max_s(high, v128.and(four, i32x4.lt_s(four, missing)));
  }
  // The lowest is the highest of the complements, so one tournament serves all three.
  low = v128.not(low);
  const lowAndTop = i32x4.max_s(
    v128.shuffle<i32>(low, top, 0, 4, 1, 5),
    v128.shuffle<i32>(low, top, 2, 6, 3, 7),
  );
  high = i32x4.max_s(high, v128.shuffle<i32>(high, high, 2, 3, 0, 1));
  const all = i32x4.max_s(
    v128.shuffle<i32>(lowAndTop, high, 0, 1, 4, 5),
    v128.shuffle<i32>(lowAndTop, high, 2, 3, 5, 4),
  );
  return v128.xor(all, i32x4(-1, 0, 0, 0));
}
