import { exp4, log4, logistic4, sumLanes } from "../shared/math";
import { addWork, allRows, trainingRows } from "./state";

// Each array has an f32 (or a label) for every row; scores and probabilities have one such array for each output.
export let scores: usize;
export let probabilities: usize;
export let labels: usize;
export let weights: usize;
export let outputs: u32;

export function useTargets(
  scoresAt: usize,
  probabilitiesAt: usize,
  labelsAt: usize,
  weightsAt: usize,
  outputCount: u32,
): void {
  scores = scoresAt;
  probabilities = probabilitiesAt;
  labels = labelsAt;
  weights = weightsAt;
  outputs = outputCount;
}

/** Softmax works on so many bytes of each output at a time, so that its three passes stay in the cache. */
const tileBytes: usize = 1024;
const largest = memory.data(i32(tileBytes), 16);
const totals = memory.data(i32(tileBytes), 16);

function logistic(start: usize, bytes: usize): void {
  for (
    let from = scores + start, to = probabilities + start, end = to + bytes;
    to < end;
    from += 16, to += 16
  ) {
    v128.store(to, inline.always(logistic4(v128.load(from))));
  }
}

function softmax(start: usize, bytes: usize): void {
  const stride = usize(allRows) << 2;
  const end = start + outputs * stride;
  memory.copy(largest, scores + start, bytes);
  memory.fill(totals, 0, bytes);
  for (let output = start + stride; output < end; output += stride) {
    for (let at: usize = 0, from = scores + output; at < bytes; at += 16) {
      v128.store(largest + at, f32x4.pmax(v128.load(largest + at), v128.load(from + at)));
    }
  }
  for (let output = start; output < end; output += stride) {
    for (let at: usize = 0, from = scores + output, to = probabilities + output; at < bytes; at += 16) {
      // The floor keeps products of probabilities clear of denormals, which are slow.
      const gap = f32x4.pmax(f32x4.sub(v128.load(from + at), v128.load(largest + at)), f32x4.splat(-35));
      const odds = inline.always(exp4(gap));
      v128.store(to + at, odds);
      v128.store(totals + at, f32x4.add(v128.load(totals + at), odds));
    }
  }
  for (let output = start; output < end; output += stride) {
    for (let at: usize = 0, to = probabilities + output; at < bytes; at += 16) {
      v128.store(to + at, f32x4.div(v128.load(to + at), v128.load(totals + at)));
    }
  }
}

export function updateProbabilities(): void {
  const end = usize(allRows) << 2;
  for (let start: usize = 0; start < end; start += tileBytes) {
    if (outputs === 1) logistic(start, min(tileBytes, end - start));
    else softmax(start, min(tileBytes, end - start));
  }
  addWork(f64(allRows) * f64(outputs) * 0.8);
}

function ownProbability(at: usize): f32 {
  const label = load<u32>(labels + at);
  if (outputs > 1) return load<f32>(probabilities + ((label * allRows) << 2) + at);
  return abs(f32(label ^ 1) - load<f32>(probabilities + at));
}

/** The weighted sum of the validation rows' log losses. */
export function validationLoss(): f64 {
  let total: f64 = 0;
  for (let at = usize(trainingRows) << 2, end = usize(allRows) << 2; at < end; at += 16) {
    const own = f32x4(
      inline.always(ownProbability(at)),
      inline.always(ownProbability(at + 4)),
      inline.always(ownProbability(at + 8)),
      inline.always(ownProbability(at + 12)),
    );
    const logs = inline.always(log4(f32x4.pmax(own, f32x4.splat(1e-15))));
    total -= inline.always(sumLanes(f32x4.mul(logs, v128.load(weights + at))));
  }
  addWork(f64(allRows - trainingRows) * 1.5);
  return total;
}
