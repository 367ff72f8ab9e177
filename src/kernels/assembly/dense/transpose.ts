/** Writes `bytes` of four rows as the first four values of lines that are `stride` bytes apart. */
export function transposeFour(
  lines: usize,
  stride: usize,
  first: usize,
  second: usize,
  third: usize,
  fourth: usize,
  bytes: usize,
): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const row0 = v128.load(first + at);
    const row1 = v128.load(second + at);
    const row2 = v128.load(third + at);
    const row3 = v128.load(fourth + at);
    const low01 = v128.shuffle<f32>(row0, row1, 0, 4, 1, 5);
    const low23 = v128.shuffle<f32>(row2, row3, 0, 4, 1, 5);
    const high01 = v128.shuffle<f32>(row0, row1, 2, 6, 3, 7);
    const high23 = v128.shuffle<f32>(row2, row3, 2, 6, 3, 7);
    v128.store(lines, v128.shuffle<f64>(low01, low23, 0, 2));
    v128.store(lines + stride, v128.shuffle<f64>(low01, low23, 1, 3));
    v128.store(lines + 2 * stride, v128.shuffle<f64>(high01, high23, 0, 2));
    v128.store(lines + 3 * stride, v128.shuffle<f64>(high01, high23, 1, 3));
    lines += 4 * stride;
  }
}

/** Transposes a matrix of f32, with its rows and columns rounded up to multiples of 4. Strides are in bytes. */
export function transpose(
  output: usize,
  outputStride: usize,
  input: usize,
  inputStride: usize,
  rows: i32,
  columns: i32,
): void {
  for (let row = 0; row < rows; row += 4) {
    const first = input + inputStride * row;
    inline.always(
      transposeFour(
        output + row * 4,
        outputStride,
        first,
        first + inputStride,
        first + 2 * inputStride,
        first + 3 * inputStride,
        columns * 4,
      ),
    );
  }
}
