import { sampleBytes } from "./records";
import { addWork, laneCount, packedRows, trainingRows } from "./state";

/** The strips and samples of so many rows stay in the second-level cache. */
export const chunkRows: usize = 8192;
export const windowLanes: u32 = 64;

/** A strip holds eight lanes of each gathered row, so that tallying them reads little else. */
const stripBytes: usize = chunkRows * 8 + 64;
const strips = memory.data(i32(8 * stripBytes), 64);

/** Where the first gathered row has this lane of the window. */
export function gatheredLane(lane: u32): usize {
  return strips + (lane >> 3) * stripBytes + (lane & 7);
}

/**
 * Copies a window of lanes, from `firstLane`, of some samples' rows to the strips. A loop this short keeps dozens
 * of cache misses in flight, where tallying would wait for each in turn.
 */
export function gather(start: usize, end: usize, firstLane: u32): void {
  const lanes = packedRows + firstLane;
  const stride = laneCount;
  const width = stride - firstLane;
  for (let at = start, to = strips; at < end; at += sampleBytes, to += 8) {
    const from = lanes + load<u32>(at, 12) * stride;
    store<u64>(to, load<u64>(from));
    store<u64>(to, load<u64>(from, 8), stripBytes);
    if (width <= 16) continue;
    store<u64>(to, load<u64>(from, 16), 2 * stripBytes);
    store<u64>(to, load<u64>(from, 24), 3 * stripBytes);
    if (width <= 32) continue;
    store<u64>(to, load<u64>(from, 32), 4 * stripBytes);
    store<u64>(to, load<u64>(from, 40), 5 * stripBytes);
    if (width <= 48) continue;
    store<u64>(to, load<u64>(from, 48), 6 * stripBytes);
    store<u64>(to, load<u64>(from, 56), 7 * stripBytes);
  }
  const outgrowsCache = u64(trainingRows) * stride > 1 << 20;
  addWork(f64((end - start) / sampleBytes) * (outgrowsCache ? 6 : 0.5));
}
