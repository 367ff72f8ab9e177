// Histograms are handed out last freed first, so that the next one is likely still in the cache.

let first: usize = 0;
let bytes: usize = 0;
let capacity: u32 = 0;
let untouched: u32 = 0;
/** Each freed histogram begins with the address of the one freed before it. */
let freed: usize = 0;

export let spareHistograms: u32 = 0;

export function usePool(address: usize, histogramBytes: usize, count: u32): void {
  first = address;
  bytes = histogramBytes;
  capacity = count;
}

export function resetPool(): void {
  spareHistograms = capacity;
  untouched = 0;
  freed = 0;
}

export function takeHistogram(): usize {
  spareHistograms--;
  if (freed === 0) return first + bytes * untouched++;
  const histogram = freed;
  freed = load<usize>(histogram);
  return histogram;
}

export function freeHistogram(histogram: usize): void {
  spareHistograms++;
  store<usize>(histogram, freed);
  freed = histogram;
}
