import { type Genome, isActive } from "./genome.js";
import type { Field, Layout } from "./layout.js";

/** The bits of each number in a vector of small whole numbers, which are hashed a word at a time; else 0. */
function packedBits({ slot, length }: Field): number {
  return length > 1 && slot.type === "integer" && slot.max - slot.min < 256
    ? 32 - Math.clz32(slot.max - slot.min)
    : 0;
}

/** Joins small whole numbers into one. Four at a time, since V8 checks the array anew in each round of a loop. */
function pack(genome: Genome, start: number, end: number, bits: number): number {
  let packed = 0;
  let at = start;
  for (; at + 3 < end; at += 4) {
    const left = (genome[at] << bits) + (genome[at + 1] | 0);
    const right = (genome[at + 2] << bits) + (genome[at + 3] | 0);
    packed = ((((packed << (2 * bits)) + left) << (2 * bits)) + right) | 0;
  }
  for (; at < end; at++) packed = ((packed << bits) + (genome[at] | 0)) | 0;
  return packed;
}

/** V8 compiles in the arrays that a closure holds, while it checks a module's at every use. */
function createHash(value: Float64Array) {
  const words = new Int32Array(value.buffer);
  return ({ fields }: Layout, genome: Genome): number => {
    let first = 0x243f6a88;
    let second = 0x13198a2e;
    for (let index = 0; index < fields.length; index++) {
      const field = fields[index];
      if (!isActive(field, genome)) continue;
      const bits = packedBits(field);
      const stride = bits > 0 ? (31 / bits) | 0 : 1;
      for (let at = field.start, end = at + field.length; at < end; at += stride) {
        value[0] = bits > 0 ? pack(genome, at, Math.min(at + stride, end), bits) : genome[at];
        const low = Math.imul(first ^ words[0], 0x21f0aaad);
        const high = Math.imul(second ^ words[1], 0x735a2d97);
        first = (high >>> 15) ^ (high ^ low);
        second = (low >>> 16) ^ low;
      }
    }
    const high = Math.imul(first, 0x735a2d97) ^ second;
    return (Math.imul(second ^ (high >>> 16), 0x21f0aaad) >>> 11) * 2 ** 32 + ((high ^ (high >>> 15)) >>> 0);
  };
}

/**
 * A 53-bit hash of the active genes: among 100,000 others, a genome meets its own by chance once in 10^11.
 * Checkpoints hold these keys without their genomes, so a key must never change.
 */
export const genomeKey = /* @__PURE__ */ createHash(/* @__PURE__ */ new Float64Array(1));
