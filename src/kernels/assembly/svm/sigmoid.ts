import { exp4, log4, sumLanes } from "../shared/math";

/**
 * `rows` holds three arrays of `count` f32 (a multiple of 4): scores, targets and weights. Writes six f32 to `sums`:
 * the log loss of slope x score + offset; its derivatives by slope and by offset; and its second derivatives by
 * slope, by both, and by offset.
 */
export function sigmoidLoss(rows: usize, count: i32, slope: f32, offset: f32, sums: usize): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  let loss = zero;
  let bySlope = zero;
  let byOffset = zero;
  let slopeCurve = zero;
  let crossCurve = zero;
  let offsetCurve = zero;
  for (let at = rows, end = rows + count * 4; at < end; at += 16) {
    const score = v128.load(at);
    const target = v128.load(at + count * 4);
    const weight = v128.load(at + count * 8);
    const logOdds = f32x4.add(f32x4.mul(score, f32x4.splat(slope)), f32x4.splat(offset));
    const odds = inline.always(exp4(f32x4.pmax(f32x4.neg(f32x4.abs(logOdds)), f32x4.splat(-30))));
    const unlikelier = f32x4.div(odds, f32x4.add(one, odds));
    const isPositive = f32x4.ge(logOdds, zero);
    // The target's share on the unlikelier side, so that confident rows do not cancel.
    const against = v128.bitselect(f32x4.sub(one, target), target, isPositive);
    const surprise = f32x4.add(
      f32x4.mul(against, f32x4.abs(logOdds)),
      inline.always(log4(f32x4.add(one, odds))),
    );
    const excess = f32x4.mul(weight, f32x4.sub(unlikelier, against));
    const error = v128.bitselect(f32x4.neg(excess), excess, isPositive);
    const curve = f32x4.mul(weight, f32x4.mul(unlikelier, f32x4.sub(one, unlikelier)));
    loss = f32x4.add(loss, f32x4.mul(weight, surprise));
    bySlope = f32x4.add(bySlope, f32x4.mul(error, score));
    byOffset = f32x4.add(byOffset, error);
    slopeCurve = f32x4.add(slopeCurve, f32x4.mul(f32x4.mul(curve, score), score));
    crossCurve = f32x4.add(crossCurve, f32x4.mul(curve, score));
    offsetCurve = f32x4.add(offsetCurve, curve);
  }
  store<f32>(sums, sumLanes(loss));
  store<f32>(sums, sumLanes(bySlope), 4);
  store<f32>(sums, sumLanes(byOffset), 8);
  store<f32>(sums, sumLanes(slopeCurve), 12);
  store<f32>(sums, sumLanes(crossCurve), 16);
  store<f32>(sums, sumLanes(offsetCurve), 20);
}
