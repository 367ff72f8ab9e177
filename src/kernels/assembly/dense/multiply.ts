/** Four rows by two vectors: eight sums, which with their operands just fit the registers. */
function fourRows(
  output: usize,
  outputStride: usize,
  left: usize,
  leftStride: usize,
  leftStep: usize,
  right: usize,
  rightStride: usize,
  depth: i32,
): void {
  let sum00 = f32x4.splat(0);
  let sum01 = f32x4.splat(0);
  let sum10 = f32x4.splat(0);
  let sum11 = f32x4.splat(0);
  let sum20 = f32x4.splat(0);
  let sum21 = f32x4.splat(0);
  let sum30 = f32x4.splat(0);
  let sum31 = f32x4.splat(0);
  for (let step = depth; step > 0; step--) {
    const right0 = v128.load(right, 0);
    const right1 = v128.load(right, 16);
    const left0 = v128.load32_splat(left);
    sum00 = f32x4.add(sum00, f32x4.mul(left0, right0));
    sum01 = f32x4.add(sum01, f32x4.mul(left0, right1));
    const left1 = v128.load32_splat(left + leftStride);
    sum10 = f32x4.add(sum10, f32x4.mul(left1, right0));
    sum11 = f32x4.add(sum11, f32x4.mul(left1, right1));
    const left2 = v128.load32_splat(left + 2 * leftStride);
    sum20 = f32x4.add(sum20, f32x4.mul(left2, right0));
    sum21 = f32x4.add(sum21, f32x4.mul(left2, right1));
    const left3 = v128.load32_splat(left + 3 * leftStride);
    sum30 = f32x4.add(sum30, f32x4.mul(left3, right0));
    sum31 = f32x4.add(sum31, f32x4.mul(left3, right1));
    left += leftStep;
    right += rightStride;
  }
  v128.store(output, sum00, 0);
  v128.store(output, sum01, 16);
  v128.store(output + outputStride, sum10, 0);
  v128.store(output + outputStride, sum11, 16);
  v128.store(output + 2 * outputStride, sum20, 0);
  v128.store(output + 2 * outputStride, sum21, 16);
  v128.store(output + 3 * outputStride, sum30, 0);
  v128.store(output + 3 * outputStride, sum31, 16);
}

/** One row by four vectors. V8 loads all operands first, so more sums than these would not fit the registers. */
function wideRow(
  output: usize,
  left: usize,
  leftStep: usize,
  right: usize,
  rightStride: usize,
  depth: i32,
): void {
  let sum00 = f32x4.splat(0);
  let sum01 = f32x4.splat(0);
  let sum02 = f32x4.splat(0);
  let sum03 = f32x4.splat(0);
  for (let step = depth; step > 0; step--) {
    const left0 = v128.load32_splat(left);
    sum00 = f32x4.add(sum00, f32x4.mul(left0, v128.load(right, 0)));
    sum01 = f32x4.add(sum01, f32x4.mul(left0, v128.load(right, 16)));
    sum02 = f32x4.add(sum02, f32x4.mul(left0, v128.load(right, 32)));
    sum03 = f32x4.add(sum03, f32x4.mul(left0, v128.load(right, 48)));
    left += leftStep;
    right += rightStride;
  }
  v128.store(output, sum00, 0);
  v128.store(output, sum01, 16);
  v128.store(output, sum02, 32);
  v128.store(output, sum03, 48);
}

/** One row by two vectors. */
function narrowRow(
  output: usize,
  left: usize,
  leftStep: usize,
  right: usize,
  rightStride: usize,
  depth: i32,
): void {
  let sum00 = f32x4.splat(0);
  let sum01 = f32x4.splat(0);
  for (let step = depth; step > 0; step--) {
    const left0 = v128.load32_splat(left);
    sum00 = f32x4.add(sum00, f32x4.mul(left0, v128.load(right, 0)));
    sum01 = f32x4.add(sum01, f32x4.mul(left0, v128.load(right, 16)));
    left += leftStep;
    right += rightStride;
  }
  v128.store(output, sum00, 0);
  v128.store(output, sum01, 16);
}

/**
 * output (rows x columns) = left (rows x depth) x right (depth x columns), in f32.
 * Strides are in bytes. left[row][step] is at left + row x leftStride + step x leftStep, so swapping the two
 * transposes it. Rows of `right` and `output` are read and written in whole blocks of 32 bytes: pad them.
 * Every sum runs in order of depth, so a value does not depend on the shape around it.
 */
export function multiply(
  output: usize,
  outputStride: usize,
  left: usize,
  leftStride: usize,
  leftStep: usize,
  right: usize,
  rightStride: usize,
  rows: i32,
  depth: i32,
  columns: i32,
): void {
  const bytes = usize(columns) * 4;
  let row = 0;
  for (; row + 4 <= rows; row += 4) {
    for (let at: usize = 0; at < bytes; at += 32) {
      inline.always(
        fourRows(output + at, outputStride, left, leftStride, leftStep, right + at, rightStride, depth),
      );
    }
    output += 4 * outputStride;
    left += 4 * leftStride;
  }
  for (; row < rows; row++) {
    let at: usize = 0;
    for (; at + 64 <= bytes; at += 64) wideRow(output + at, left, leftStep, right + at, rightStride, depth);
    for (; at < bytes; at += 32) narrowRow(output + at, left, leftStep, right + at, rightStride, depth);
    output += outputStride;
    left += leftStride;
  }
}
