import { laneTotals } from "../shared/math";
import { lineBytes } from "./layout";

/** Adds the sum of each vector's lanes to one of four values. */
function addTotals(output: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  const totals = inline.always(laneTotals(first, second, third, fourth));
  v128.store(output, f32x4.add(v128.load(output), totals));
}

/** Two lines of slopes by four of inputs: eight sums, which with their operands just fit the registers. */
function twoUnits(output: usize, stride: usize, slopes: usize, inputs: usize, bytes: usize): void {
  let sum00 = f32x4.splat(0);
  let sum01 = f32x4.splat(0);
  let sum02 = f32x4.splat(0);
  let sum03 = f32x4.splat(0);
  let sum10 = f32x4.splat(0);
  let sum11 = f32x4.splat(0);
  let sum12 = f32x4.splat(0);
  let sum13 = f32x4.splat(0);
  for (const end = inputs + bytes; inputs < end; inputs += 16, slopes += 16) {
    const slope0 = v128.load(slopes);
    const slope1 = v128.load(slopes, lineBytes);
    const input0 = v128.load(inputs);
    sum00 = f32x4.add(sum00, f32x4.mul(slope0, input0));
    sum10 = f32x4.add(sum10, f32x4.mul(slope1, input0));
    const input1 = v128.load(inputs, lineBytes);
    sum01 = f32x4.add(sum01, f32x4.mul(slope0, input1));
    sum11 = f32x4.add(sum11, f32x4.mul(slope1, input1));
    const input2 = v128.load(inputs, 2 * lineBytes);
    sum02 = f32x4.add(sum02, f32x4.mul(slope0, input2));
    sum12 = f32x4.add(sum12, f32x4.mul(slope1, input2));
    const input3 = v128.load(inputs, 3 * lineBytes);
    sum03 = f32x4.add(sum03, f32x4.mul(slope0, input3));
    sum13 = f32x4.add(sum13, f32x4.mul(slope1, input3));
  }
  inline.always(addTotals(output, sum00, sum01, sum02, sum03));
  inline.always(addTotals(output + stride, sum10, sum11, sum12, sum13));
}

/** One line of slopes by four of inputs. */
function oneUnit(output: usize, slopes: usize, inputs: usize, bytes: usize): void {
  let sum00 = f32x4.splat(0);
  let sum01 = f32x4.splat(0);
  let sum02 = f32x4.splat(0);
  let sum03 = f32x4.splat(0);
  for (const end = inputs + bytes; inputs < end; inputs += 16, slopes += 16) {
    const slope0 = v128.load(slopes);
    const input0 = v128.load(inputs);
    sum00 = f32x4.add(sum00, f32x4.mul(slope0, input0));
    const input1 = v128.load(inputs, lineBytes);
    sum01 = f32x4.add(sum01, f32x4.mul(slope0, input1));
    const input2 = v128.load(inputs, 2 * lineBytes);
    sum02 = f32x4.add(sum02, f32x4.mul(slope0, input2));
    const input3 = v128.load(inputs, 3 * lineBytes);
    sum03 = f32x4.add(sum03, f32x4.mul(slope0, input3));
  }
  inline.always(addTotals(output, sum00, sum01, sum02, sum03));
}

/** Adds to output[unit][input] the dot product of those two lines. `width`, a multiple of 4, counts the inputs. */
export function addLineProducts(
  output: usize,
  slopes: usize,
  units: i32,
  inputs: usize,
  width: i32,
  bytes: usize,
): void {
  const stride = width * 4;
  for (let input = 0; input < width; input += 4) {
    const lines = inputs + input * lineBytes;
    const column = output + input * 4;
    let unit = 0;
    for (; unit + 2 <= units; unit += 2) {
      inline.always(twoUnits(column + unit * stride, stride, slopes + unit * lineBytes, lines, bytes));
    }
    if (unit < units) oneUnit(column + unit * stride, slopes + unit * lineBytes, lines, bytes);
  }
}
