const sampleSize = 1024;
const goldenRatio = (Math.sqrt(5) - 1) / 2;

/** The values of up to a thousand or so of `count` rows, in ascending order, missing ones aside. */
export function sortedSample(count: number, valueAt: (index: number) => number): Float64Array {
  const sample = new Float64Array(Math.min(count, sampleSize));
  let size = 0;
  for (let draw = 0; draw < sample.length; draw++) {
    // Steps of the golden ratio cover the rows evenly, and never fall in with a period of theirs.
    const value = valueAt(count > sampleSize ? Math.floor(((draw * goldenRatio) % 1) * count) : draw);
    if (!Number.isNaN(value)) sample[size++] = value;
  }
  return sample.subarray(0, size).sort();
}

/** The value that `share` of a sorted list lies below. */
export function quantile(sorted: Float64Array, share: number): number {
  return sorted[Math.round(share * (sorted.length - 1))];
}
