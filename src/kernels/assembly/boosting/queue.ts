import { leafAt, queue } from "./state";

// A binary heap of the leaves that can be split, the largest gain first.

export let queued: u32 = 0;

function entry(position: u32): u32 {
  return load<u32>(queue + (position << 2));
}

function gainAt(position: u32): f32 {
  return leafAt(entry(position)).gain;
}

export function clearQueue(): void {
  queued = 0;
}

export function enqueue(leaf: u32): void {
  let position = queued++;
  for (; position > 0 && gainAt((position - 1) >> 1) < leafAt(leaf).gain; position = (position - 1) >> 1) {
    store<u32>(queue + (position << 2), entry((position - 1) >> 1));
  }
  store<u32>(queue + (position << 2), leaf);
}

export function dequeue(): u32 {
  const best = entry(0);
  const last = entry(--queued);
  let position: u32 = 0;
  for (let child: u32 = 1; child < queued; child = 2 * position + 1) {
    if (child + 1 < queued && gainAt(child + 1) > gainAt(child)) child++;
    if (gainAt(child) <= leafAt(last).gain) break;
    store<u32>(queue + (position << 2), entry(child));
    position = child;
  }
  store<u32>(queue + (position << 2), last);
  return best;
}
