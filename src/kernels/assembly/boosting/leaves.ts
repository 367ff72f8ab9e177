import { findGradients, gradientsAt, hessiansAt } from "./gradients";
import { scores } from "./loss";
import {
  addWork,
  allRows,
  gradientScale,
  hessianScale,
  l2,
  leafAt,
  leafSums,
  leafValuesAt,
  learningRate,
  leastHessian,
  maxLeafValue,
  rowLeaves,
  trainingRows,
} from "./state";

// `Index` is the type of the leaf numbers in `rowLeaves`.

/** A Newton step, shrunk and capped. */
function setValue(splitCount: u32, leaf: u32, gradient: f32, hessian: f32): void {
  const step: f32 = hessian < leastHessian / 2 ? 0 : (-learningRate * gradient) / (hessian + l2);
  store<f32>(leafValuesAt(splitCount) + (leaf << 2), max(-maxLeafValue, min(maxLeafValue, step)));
}

function setValuesFromSamples(splitCount: u32): void {
  for (let leaf: u32 = 0; leaf <= splitCount; leaf++) {
    const sums = f32x4.convert_i32x4_s(leafAt(leaf).sums);
    setValue(
      splitCount,
      leaf,
      f32x4.extract_lane(sums, 0) / gradientScale,
      f32x4.extract_lane(sums, 1) / hessianScale,
    );
  }
}

function addTo<Index>(bank: usize, place: usize, pair: v128): void {
  const at = bank + (usize(load<Index>(place)) << 6);
  v128.store(at, f64x2.add(v128.load(at), f64x2.promote_low_f32x4(pair)));
}

/** Each leaf has four sums, so that neighbouring rows of one leaf do not wait for each other. */
function setValuesFromAllRows<Index>(splitCount: u32): void {
  const banks = leafSums;
  const gradients = gradientsAt();
  const hessians = hessiansAt();
  const size = sizeof<Index>();
  memory.fill(banks, 0, (splitCount + 1) << 6);
  for (
    let at: usize = 0, place = rowLeaves, end = usize(trainingRows) << 2;
    at < end;
    at += 16, place += 4 * size
  ) {
    const gradient = v128.load(gradients + at);
    const hessian = v128.load(hessians + at);
    const early = v128.shuffle<f32>(gradient, hessian, 0, 4, 1, 5);
    const late = v128.shuffle<f32>(gradient, hessian, 2, 6, 3, 7);
    inline.always(addTo<Index>(banks, place, early));
    inline.always(addTo<Index>(banks + 16, place + size, v128.shuffle<f64>(early, early, 1, 1)));
    inline.always(addTo<Index>(banks + 32, place + 2 * size, late));
    inline.always(addTo<Index>(banks + 48, place + 3 * size, v128.shuffle<f64>(late, late, 1, 1)));
  }
  for (let leaf: u32 = 0, at = banks; leaf <= splitCount; leaf++, at += 64) {
    const sums = f64x2.add(
      f64x2.add(v128.load(at), v128.load(at, 16)),
      f64x2.add(v128.load(at, 32), v128.load(at, 48)),
    );
    setValue(splitCount, leaf, f32(f64x2.extract_lane(sums, 0)), f32(f64x2.extract_lane(sums, 1)));
  }
  addWork(f64(trainingRows));
}

/** Gives the last tree's leaves their values, and adds them to an output's scores. */
export function addTree<Index>(output: u32, splitCount: u32, wasSampled: bool): void {
  if (wasSampled) {
    // A sample is enough to choose splits, but its noise would stay in the leaves for good.
    findGradients(output);
    setValuesFromAllRows<Index>(splitCount);
  } else setValuesFromSamples(splitCount);
  const values = leafValuesAt(splitCount);
  const size = sizeof<Index>();
  const start = scores + ((output * allRows) << 2);
  for (
    let at = start, place = rowLeaves, end = start + (allRows << 2);
    at < end;
    at += 16, place += 4 * size
  ) {
    let steps = v128.load32_splat(values + (usize(load<Index>(place)) << 2));
    steps = v128.load32_lane(values + (usize(load<Index>(place + size)) << 2), steps, 1);
    steps = v128.load32_lane(values + (usize(load<Index>(place + 2 * size)) << 2), steps, 2);
    steps = v128.load32_lane(values + (usize(load<Index>(place + 3 * size)) << 2), steps, 3);
    v128.store(at, f32x4.add(v128.load(at), steps));
  }
  addWork(f64(allRows) * 0.5);
}
