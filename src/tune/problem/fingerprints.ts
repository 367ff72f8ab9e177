import type { Matrix } from "../../core/matrix.js";
import { deriveSeed } from "../../core/random.js";

/** A 53-bit hash of each row. */
export function rowFingerprints({ data, rows, columns }: Matrix): Float64Array {
  const words = new Int32Array(data.buffer, data.byteOffset, data.length * 2);
  const fingerprints = new Float64Array(rows);
  for (let row = 0, at = 0; row < rows; row++) {
    let first = 0x243f6a88;
    let second = 0x13198a2e;
    for (let column = 0; column < columns; column++, at++) {
      // NaN has many bit patterns.
      const isMissing = Number.isNaN(data[at]);
      const low = Math.imul(first ^ (isMissing ? -1 : words[2 * at]), 0x21f0aaad);
      const high = Math.imul(second ^ (isMissing ? -1 : words[2 * at + 1]), 0x735a2d97);
      first = ((high ^ (high >>> 15)) + low) | 0;
      second = low ^ (low >>> 16) ^ (high >>> 11);
    }
    fingerprints[row] = (first >>> 0) * 2 ** 21 + (Math.imul(second, 0x21f0aaad) >>> 11);
  }
  return fingerprints;
}

/** How many of the test rows have the same features as some training row. */
export function countRepeats(training: Matrix, test: Matrix): number {
  const known = rowFingerprints(training).sort();
  let repeats = 0;
  let at = 0;
  for (const fingerprint of rowFingerprints(test).sort()) {
    while (known[at] < fingerprint) at++;
    if (known[at] === fingerprint) repeats++;
  }
  return repeats;
}

/** A short hash of plain data that may hold large typed arrays. */
export function fingerprint(data: unknown): string {
  const digest = (_: string, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    const numbers = value instanceof Float64Array ? value : Float64Array.from(value as Int32Array);
    return rowFingerprints({ data: numbers, rows: 1, columns: numbers.length })[0];
  };
  return deriveSeed(0, JSON.stringify(data, digest)).toString(16);
}
