import { held } from "../shared/held";
import { exp4, log4, sumLanes } from "../shared/math";
import { lineBytes, networkAt, usedBytes } from "./layout";

/** Odds below e^-30 change no sum, and would make denormal gradients. */
const lowestScore = memory.data<f32>([-30]);

function odds(score: v128): v128 {
  return inline.always(exp4(f32x4.pmax(score, v128.load32_splat(lowestScore))));
}

function binaryLoss(scores: usize, slopes: usize, labels: usize, bytes: usize): f32 {
  const one = f32x4.splat(1);
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    // Flipping the sign for class 1 gives the score of the wrong class.
    const flip = i32x4.shl(v128.load(labels + at), 31);
    const weight = v128.load(labels + at, lineBytes);
    const against = v128.xor(v128.load(scores + at), flip);
    const small = inline.always(odds(f32x4.neg(f32x4.abs(against))));
    const sum = f32x4.add(one, small);
    const loss = f32x4.add(f32x4.pmax(against, f32x4.splat(0)), inline.always(log4(sum)));
    const wrong = f32x4.div(v128.bitselect(small, one, i32x4.shr_s(against, 31)), sum);
    v128.store(slopes + at, v128.xor(f32x4.mul(wrong, weight), flip));
    total = f32x4.add(total, f32x4.mul(loss, weight));
  }
  return sumLanes(total);
}

/** Where a tile holds the value of the own class of the row that is `at` bytes into a line. */
function ownPlace(labels: usize, at: usize): usize {
  return load<usize>(labels + at) * lineBytes + at;
}

function softmaxLoss(scoreTile: usize, slopeTile: usize, classCount: i32, labels: usize, bytes: usize): f32 {
  const end = usize(classCount) * lineBytes;
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const scores = scoreTile + at;
    const slopes = slopeTile + at;
    const weight = v128.load(labels + at, lineBytes);
    let largest = v128.load(scores);
    for (let line: usize = lineBytes; line < end; line += lineBytes)
      largest = f32x4.pmax(largest, v128.load(scores + line));
    let sum = f32x4.splat(0);
    for (let line: usize = 0; line < end; line += lineBytes) {
      const share = inline.always(odds(f32x4.sub(v128.load(scores + line), largest)));
      v128.store(slopes + line, share);
      sum = f32x4.add(sum, share);
    }
    const factor = held(f32x4.div(weight, sum));
    for (let line: usize = 0; line < end; line += lineBytes)
      v128.store(slopes + line, f32x4.mul(v128.load(slopes + line), factor));
    let own = v128.load32_zero(scoreTile + ownPlace(labels, at));
    own = v128.load32_lane(scoreTile + ownPlace(labels, at + 4), own, 1);
    own = v128.load32_lane(scoreTile + ownPlace(labels, at + 8), own, 2);
    own = v128.load32_lane(scoreTile + ownPlace(labels, at + 12), own, 3);
    const loss = f32x4.add(f32x4.sub(largest, own), inline.always(log4(sum)));
    total = f32x4.add(total, f32x4.mul(loss, weight));
  }
  for (let at: usize = 0; at < bytes; at += 4) {
    const slope = slopeTile + ownPlace(labels, at);
    store<f32>(slope, load<f32>(slope) - load<f32>(labels + at, lineBytes));
  }
  return sumLanes(total);
}

/** After `forward`: the tile's weighted sum of log losses. It leaves their slopes in the output layer. */
export function logLoss(address: usize, tile: usize, rows: i32): f32 {
  const network = networkAt(address);
  const labels = network.labelsOf(tile);
  const output = network.output;
  return output.units === 1
    ? binaryLoss(output.values, output.slopes, labels, usedBytes(rows))
    : softmaxLoss(output.values, output.slopes, output.units, labels, usedBytes(rows));
}

/** After `forward`: the total weight of the tile's rows whose likeliest class is their own. */
export function correctWeight(address: usize, tile: usize, rows: i32): f32 {
  const network = networkAt(address);
  const output = network.output;
  const labels = network.labelsOf(tile);
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < usedBytes(rows); at += 16) {
    let largest = v128.load(output.values + at);
    let chosen = output.units === 1 ? i32x4.shr_u(f32x4.ge(largest, f32x4.splat(0)), 31) : i32x4.splat(0);
    for (let unit = 1; unit < output.units; unit++) {
      const score = v128.load(output.values + unit * lineBytes + at);
      chosen = v128.bitselect(i32x4.splat(unit), chosen, f32x4.gt(score, largest));
      largest = f32x4.pmax(largest, score);
    }
    const isCorrect = i32x4.eq(chosen, v128.load(labels + at));
    total = f32x4.add(total, v128.and(v128.load(labels + at, lineBytes), isCorrect));
  }
  return sumLanes(total);
}
