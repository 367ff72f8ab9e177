/** A xorshift-multiply hash. Hashing a seed with a counter gives draws that do not depend on call order. */
export function scramble(word: u32): u32 {
  let mixed = (word ^ (word >>> 16)) * 0x21f0aaad;
  mixed = (mixed ^ (mixed >>> 15)) * 0x735a2d97;
  return mixed ^ (mixed >>> 15);
}

/** The `counter`-th 32 random bits of the stream `seed`. */
export function randomBits(seed: u32, counter: u32): u32 {
  return scramble(scramble(seed) + counter * 0x9e3779b9);
}

/** Maps 32 random bits onto 0 to `count - 1`. */
export function below(bits: u32, count: u32): u32 {
  return u32((u64(bits) * u64(count)) >>> 32);
}
