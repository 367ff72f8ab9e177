import { held } from "../shared/held";
import { logistic4, tanh4 } from "../shared/math";
import { scramble } from "../shared/random";
import { lineBytes } from "./layout";

// In the order of `activations` in predict/dense.ts; the last, identity, needs no work.
export const relu = 0;
export const tanh = 1;
const logistic = 2;

/** Applies the activation to one line, in place. */
export function activate(activation: i32, line: usize, bytes: usize): void {
  const end = line + bytes;
  if (activation === relu) {
    for (let at = line; at < end; at += 32) {
      v128.store(at, f32x4.pmax(v128.load(at), f32x4.splat(0)));
      v128.store(at, f32x4.pmax(v128.load(at, 16), f32x4.splat(0)), 16);
    }
  } else if (activation === tanh) {
    for (let at = line; at < end; at += 16) v128.store(at, inline.always(tanh4(v128.load(at))));
  } else if (activation === logistic) {
    for (let at = line; at < end; at += 16) v128.store(at, inline.always(logistic4(v128.load(at))));
  }
}

/** Multiplies a line of slopes by the activation's derivative. Dropout has divided `values` by `kept`. */
export function differentiate(activation: i32, slopes: usize, values: usize, bytes: usize, kept: f32): void {
  const one = f32x4.splat(1);
  if (activation === relu) {
    for (let at: usize = 0; at < bytes; at += 32) {
      const first = f32x4.gt(v128.load(values + at), f32x4.splat(0));
      const second = f32x4.gt(v128.load(values + at, 16), f32x4.splat(0));
      v128.store(slopes + at, v128.and(v128.load(slopes + at), first));
      v128.store(slopes + at, v128.and(v128.load(slopes + at, 16), second), 16);
    }
  } else if (activation === tanh || activation === logistic) {
    for (let at: usize = 0; at < bytes; at += 16) {
      const value = f32x4.mul(v128.load(values + at), f32x4.splat(kept));
      const derivative = f32x4.sub(activation === tanh ? one : value, f32x4.mul(value, value));
      v128.store(slopes + at, f32x4.mul(v128.load(slopes + at), derivative));
    }
  }
}

/** A line of slopes of a relu unit that feeds one output: the product and `differentiate` in one pass. */
export function reluSlopes(
  slopes: usize,
  values: usize,
  outputSlopes: usize,
  weight: v128,
  bytes: usize,
): void {
  for (let at: usize = 0; at < bytes; at += 32) {
    const first = f32x4.gt(v128.load(values + at), f32x4.splat(0));
    const second = f32x4.gt(v128.load(values + at, 16), f32x4.splat(0));
    v128.store(slopes + at, v128.and(f32x4.mul(v128.load(outputSlopes + at), weight), first));
    v128.store(slopes + at, v128.and(f32x4.mul(v128.load(outputSlopes + at, 16), weight), second), 16);
  }
}

const hashConstants = memory.data<u32>([0x9e3779b9, 0x21f0aaad, 0x735a2d97]);

/** Keeps each value of a tile with probability `kept` and scales it up to match. A seed always drops the same places. */
export function dropOut(tile: usize, lines: i32, bytes: usize, kept: f32, seed: u32): void {
  const threshold = held(i16x8.splat(i16(min(i32(kept * 65536), 65535) - 32768)));
  const gain = held(f32x4.splat(1 / kept));
  const golden = v128.load32_splat(hashConstants);
  const firstFactor = v128.load32_splat(hashConstants, 4);
  const secondFactor = v128.load32_splat(hashConstants, 8);
  const stride = i32x4.shl(golden, 2);
  let counter = i32x4.add(i32x4.splat(scramble(seed)), i32x4.mul(i32x4(0, 1, 2, 3), golden));
  for (let line = 0; line < lines; line++) {
    for (let at = tile; at < tile + bytes; at += 32) {
      // One hash of four counters gives the 16 random bits that each of eight values needs.
      counter = i32x4.add(counter, stride);
      let bits = i32x4.mul(v128.xor(counter, i32x4.shr_u(counter, 16)), firstFactor);
      bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), secondFactor);
      const keep = i16x8.lt_s(v128.xor(bits, i32x4.shr_u(bits, 15)), threshold);
      v128.store(at, v128.and(f32x4.mul(v128.load(at), gain), i32x4.extend_low_i16x8_s(keep)));
      v128.store(at, v128.and(f32x4.mul(v128.load(at, 16), gain), i32x4.extend_high_i16x8_s(keep)), 16);
    }
    tile += lineBytes;
  }
}
