// The engine rebuilds a literal vector in every turn of a loop, but keeps one that was loaded in a register.
// In order: -2 log2(e); a power below which a kernel value changes no sum, and would breed slow denormals; a number
// whose addition rounds to a biased exponent; and the terms of 2^x on -0.5 to 0.5.
const constants = memory.data<f32>([
  -2 * Mathf.LOG2E,
  -60,
  12583039,
  1,
  Mathf.LN2,
  0.24022242,
  0.055507337,
  0.009671513,
  0.0013264727,
]);

/** Replaces each x, of 0 or more, with e^-2x, to a relative error of about 2e-7. */
export function decay(start: usize, end: usize): void {
  const toPower = v128.load32_splat(constants);
  const floor = v128.load32_splat(constants, 4);
  const rounder = v128.load32_splat(constants, 8);
  const one = v128.load32_splat(constants, 12);
  const first = v128.load32_splat(constants, 16);
  const second = v128.load32_splat(constants, 20);
  const third = v128.load32_splat(constants, 24);
  const fourth = v128.load32_splat(constants, 28);
  const fifth = v128.load32_splat(constants, 32);
  for (let at = start; at < end; at += 16) {
    const power = f32x4.pmax(f32x4.mul(v128.load(at), toPower), floor);
    const shifted = f32x4.add(power, rounder);
    const rest = f32x4.sub(power, f32x4.sub(shifted, rounder));
    const square = f32x4.mul(rest, rest);
    const high = f32x4.mul(square, f32x4.add(fourth, f32x4.mul(rest, fifth)));
    const curve = f32x4.mul(square, f32x4.add(f32x4.add(second, f32x4.mul(rest, third)), high));
    const fraction = f32x4.add(f32x4.add(one, f32x4.mul(rest, first)), curve);
    v128.store(at, f32x4.mul(fraction, i32x4.shl(shifted, 23)));
  }
}
