import { Column, groupBytes, sampleBytes } from "./records";

/** Eight lanes' tallies fit the first-level cache together. */
export const lanesPerBlock: u32 = 8;

// The gap keeps the lanes' first bins, often the busiest, out of one cache set.
export const tallyBytes: usize = 256 * 16 + 320;

/** The sums of each bin of the lanes in hand. They are all zero between uses. */
export const tallies = memory.data(i32(8 * tallyBytes), 64);
/** Where the first gathered row has each of the lanes in hand. */
export const blockLanes = memory.data(8 * 4, 16);
const unbundled = memory.data(256 * 16, 64);

// The lanes are written out, since only a constant offset costs nothing.

/** The lanes of one whole strip, which need one address between them. */
function tallyStrip(start: usize, end: usize, strip: usize): v128 {
  let total = i32x4.splat(0);
  for (let at = start, row: usize = strip; at < end; at += sampleBytes, row += 8) {
    const sample = v128.load(at);
    total = i32x4.add(total, sample);
    let to = usize(load<u8>(row)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies), sample), tallies);
    to = usize(load<u8>(row, 1)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + tallyBytes), sample), tallies + tallyBytes);
    to = usize(load<u8>(row, 2)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + 2 * tallyBytes), sample), tallies + 2 * tallyBytes);
    to = usize(load<u8>(row, 3)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + 3 * tallyBytes), sample), tallies + 3 * tallyBytes);
    to = usize(load<u8>(row, 4)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + 4 * tallyBytes), sample), tallies + 4 * tallyBytes);
    to = usize(load<u8>(row, 5)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + 5 * tallyBytes), sample), tallies + 5 * tallyBytes);
    to = usize(load<u8>(row, 6)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + 6 * tallyBytes), sample), tallies + 6 * tallyBytes);
    to = usize(load<u8>(row, 7)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + 7 * tallyBytes), sample), tallies + 7 * tallyBytes);
  }
  return total;
}

/** Adds the gathered samples to the tallies of the first `width` of `blockLanes`, and returns their total. */
export function tally(start: usize, end: usize, width: u32): v128 {
  const first = load<usize>(blockLanes);
  const second = load<usize>(blockLanes, 4);
  const third = load<usize>(blockLanes, 8);
  const fourth = load<usize>(blockLanes, 12);
  const fifth = load<usize>(blockLanes, 16);
  const sixth = load<usize>(blockLanes, 20);
  const seventh = load<usize>(blockLanes, 24);
  const eighth = load<usize>(blockLanes, 28);
  if (width === 8 && eighth - first === 7) return tallyStrip(start, end, first);
  let total = i32x4.splat(0);
  for (let at = start, row: usize = 0; at < end; at += sampleBytes, row += 8) {
    const sample = v128.load(at);
    total = i32x4.add(total, sample);
    let to = usize(load<u8>(first + row)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies), sample), tallies);
    if (width === 1) continue;
    to = usize(load<u8>(second + row)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + tallyBytes), sample), tallies + tallyBytes);
    if (width === 2) continue;
    to = usize(load<u8>(third + row)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + 2 * tallyBytes), sample), tallies + 2 * tallyBytes);
    if (width === 3) continue;
    to = usize(load<u8>(fourth + row)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + 3 * tallyBytes), sample), tallies + 3 * tallyBytes);
    if (width === 4) continue;
    to = usize(load<u8>(fifth + row)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + 4 * tallyBytes), sample), tallies + 4 * tallyBytes);
    if (width === 5) continue;
    to = usize(load<u8>(sixth + row)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + 5 * tallyBytes), sample), tallies + 5 * tallyBytes);
    if (width === 6) continue;
    to = usize(load<u8>(seventh + row)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + 6 * tallyBytes), sample), tallies + 6 * tallyBytes);
    if (width === 7) continue;
    to = usize(load<u8>(eighth + row)) << 4;
    v128.store(to, i32x4.add(v128.load(to, tallies + 7 * tallyBytes), sample), tallies + 7 * tallyBytes);
  }
  return total;
}

/** The tally of one column from that of the lane that it shares. Its commonest bin is what the others leave. */
export function unbundle(column: Column, cells: usize, total: v128): usize {
  let at = column.cellLists;
  const commonest = usize(load<u8>(at++));
  let rest = total;
  for (let bin = usize(load<u8>(at++)); bin !== commonest; bin = usize(load<u8>(at++))) {
    let sums = i32x4.splat(0);
    for (const end = at + 1 + load<u8>(at++); at < end; at++) {
      sums = i32x4.add(sums, v128.load(cells + (usize(load<u8>(at)) << 4)));
    }
    v128.store(unbundled + (bin << 4), sums);
    rest = i32x4.sub(rest, sums);
  }
  v128.store(unbundled + (commonest << 4), rest);
  return unbundled;
}

export function clearTally(tally: usize, bins: u32): void {
  for (let at = tally, end = tally + (bins << 4); at < end; at += 16) v128.store(at, i32x4.splat(0));
}

/** Turns a tally into groups of running totals, which it writes or adds to `target`, and clears it. */
export function drain(tally: usize, target: usize, groups: u32, adding: bool): void {
  const zero = i32x4.splat(0);
  let fourth = zero;
  for (let from = tally, to = target, end = target + groups * groupBytes; to < end; from += 64) {
    const first = i32x4.add(fourth, v128.load(from));
    const second = i32x4.add(first, v128.load(from, 16));
    const third = i32x4.add(second, v128.load(from, 32));
    fourth = i32x4.add(third, v128.load(from, 48));
    v128.store(from, zero);
    v128.store(from, zero, 16);
    v128.store(from, zero, 32);
    v128.store(from, zero, 48);
    const early = v128.shuffle<i32>(first, second, 0, 4, 1, 5);
    const late = v128.shuffle<i32>(third, fourth, 0, 4, 1, 5);
    let gradients = v128.shuffle<i64>(early, late, 0, 2);
    let hessians = v128.shuffle<i64>(early, late, 1, 3);
    let counts = v128.shuffle<i64>(
      v128.shuffle<i32>(first, second, 2, 6, 3, 7),
      v128.shuffle<i32>(third, fourth, 2, 6, 3, 7),
      0,
      2,
    );
    if (adding) {
      gradients = i32x4.add(gradients, v128.load(to));
      hessians = i32x4.add(hessians, v128.load(to, 16));
      counts = i32x4.add(counts, v128.load(to, 32));
    }
    v128.store(to, gradients);
    v128.store(to, hessians, 16);
    v128.store(to, counts, 32);
    to += groupBytes;
  }
}

/** The sums of all bins up to and including `bin`, which may be -1. */
export function sumsThrough(totals: usize, bin: i32): v128 {
  if (bin < 0) return i32x4.splat(0);
  const at = totals + usize(bin >> 2) * groupBytes + usize((bin & 3) << 2);
  return i32x4(load<i32>(at), load<i32>(at, 16), load<i32>(at, 32), 0);
}
