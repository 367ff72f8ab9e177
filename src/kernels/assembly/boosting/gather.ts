import { sampleBytes } from "./records";
import { addWork, laneCount, packedRows, trainingRows } from "./state";

/** So many rows stay in the second-level cache while every block of lanes visits them. */
export const chunkRows: usize = 4096;
export const windowLanes: u32 = 64;

export const gatheredRows = memory.data(i32(chunkRows) * windowLanes, 64);
export const gatheredSamples = memory.data(i32(chunkRows * sampleBytes), 64);

/** Whether the packed rows outgrow the cache. */
export function needsGathering(): bool {
  return u64(trainingRows) * laneCount > 1 << 20;
}

/**
 * Copies a window of lanes, from `firstLane`, of some samples' rows to one place, and the samples renumbered to match.
 * A loop this short keeps dozens of cache misses in flight, where tallying would wait for each in turn.
 */
export function gather(start: usize, end: usize, firstLane: u32): void {
  const lanes = packedRows + firstLane;
  const stride = laneCount;
  const width = stride - firstLane;
  for (let at = start, row: u32 = 0; at < end; at += sampleBytes, row++) {
    const from = lanes + load<u32>(at, 12) * stride;
    const to = row * windowLanes;
    v128.store(row << 4, i32x4.replace_lane(v128.load(at), 3, row), gatheredSamples);
    v128.store(to, v128.load(from), gatheredRows);
    if (width <= 16) continue;
    v128.store(to, v128.load(from, 16), gatheredRows + 16);
    v128.store(to, v128.load(from, 32), gatheredRows + 32);
    v128.store(to, v128.load(from, 48), gatheredRows + 48);
  }
  addWork(f64((end - start) / sampleBytes) * 7);
}
