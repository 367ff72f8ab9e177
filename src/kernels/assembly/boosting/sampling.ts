import { held } from "../shared/held";
import { sumLanes } from "../shared/math";
import { drawBits } from "./draw";
import { gradientsAt, hessiansAt } from "./gradients";
import { addWork, trainingRows } from "./state";

function sizeAt(gradients: usize, hessians: usize): v128 {
  return f32x4.add(f32x4.abs(v128.load(gradients)), v128.load(hessians));
}

/** The factor that turns sizes into chances which, capped at 1, add up to about `wanted`. */
function chanceFactor(wanted: f32): f32 {
  const gradients = gradientsAt();
  const hessians = hessiansAt();
  let factor: f32 = 0;
  // Newton's method, from below on a concave function, so it never overshoots.
  for (let step = 0; step < 3; step++) {
    const bound = held(f32x4.splat(1 / factor));
    let small = f32x4.splat(0);
    let certain = i32x4.splat(0);
    for (let at: usize = 0, end = usize(trainingRows) << 2; at < end; at += 16) {
      const size = inline.always(sizeAt(gradients + at, hessians + at));
      const isCertain = f32x4.ge(size, bound);
      small = f32x4.add(small, v128.andnot(size, isCertain));
      certain = i32x4.sub(certain, isCertain);
    }
    factor = max(factor, (wanted - sumLanes(f32x4.convert_i32x4_s(certain))) / (sumLanes(small) + 1e-20));
  }
  return factor;
}

/**
 * Keeps about `share` of the rows. By gradient, a row's chance follows the size of its derivatives, which are then
 * divided by that chance: sums stay unbiased, and vary far less than in a uniform sample of the same size.
 */
export function sampleRows(share: f32, byGradient: bool): void {
  const gradients = gradientsAt();
  const hessians = hessiansAt();
  const factor = held(f32x4.splat(byGradient ? chanceFactor(share * f32(trainingRows)) : 0));
  const one = held(f32x4.splat(1));
  const stride = held(i32x4.splat(drawBits() | 1));
  const mixer = held(i32x4.splat(0x735a2d97));
  let counters = i32x4(drawBits(), drawBits(), drawBits(), drawBits());
  for (let at: usize = 0, end = usize(trainingRows) << 2; at < end; at += 16) {
    counters = i32x4.add(counters, stride);
    const bits = i32x4.mul(v128.xor(counters, i32x4.shr_u(counters, 15)), mixer);
    const draw = f32x4.sub(v128.or(i32x4.shr_u(bits, 9), one), one);
    let chance = f32x4.splat(share);
    let gain = one;
    if (byGradient) {
      chance = f32x4.pmin(f32x4.mul(inline.always(sizeAt(gradients + at, hessians + at)), factor), one);
      gain = f32x4.div(one, chance);
    }
    gain = v128.and(gain, f32x4.lt(draw, chance));
    v128.store(gradients + at, f32x4.mul(v128.load(gradients + at), gain));
    v128.store(hessians + at, f32x4.mul(v128.load(hessians + at), gain));
  }
  addWork(f64(trainingRows) * (byGradient ? 1.3 : 0.4));
}
