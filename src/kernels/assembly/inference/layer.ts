/** A term is an input that is not 0, as a double, and then the address of its row of weights. */
const termBytes = 16;

/** Lists a row's terms, and returns where the list ends. One-hot columns and relu units leave few. */
function listTerms(terms: usize, inputs: usize, depth: i32, weights: usize, rowBytes: usize): usize {
  for (const end = inputs + depth * 8; inputs < end; inputs += 8) {
    const bits = load<u64>(inputs);
    store<u64>(terms, bits);
    store<usize>(terms, weights, 8);
    terms += usize(bits !== 0) * termBytes;
    weights += rowBytes;
  }
  return terms;
}

/** Twelve units at a time: V8 loads all operands first, so more sums would not fit the registers. */
function sumTerms(outputs: usize, terms: usize, end: usize, biases: usize, rowBytes: usize): void {
  for (let unit: usize = 0; unit < rowBytes; unit += 96) {
    let sum0 = v128.load(biases + unit, 0);
    let sum1 = v128.load(biases + unit, 16);
    let sum2 = v128.load(biases + unit, 32);
    let sum3 = v128.load(biases + unit, 48);
    let sum4 = v128.load(biases + unit, 64);
    let sum5 = v128.load(biases + unit, 80);
    for (let term = terms; term < end; term += termBytes) {
      const input = v128.load64_splat(term);
      const weights = load<usize>(term, 8) + unit;
      sum0 = f64x2.add(sum0, f64x2.mul(input, v128.load(weights, 0)));
      sum1 = f64x2.add(sum1, f64x2.mul(input, v128.load(weights, 16)));
      sum2 = f64x2.add(sum2, f64x2.mul(input, v128.load(weights, 32)));
      sum3 = f64x2.add(sum3, f64x2.mul(input, v128.load(weights, 48)));
      sum4 = f64x2.add(sum4, f64x2.mul(input, v128.load(weights, 64)));
      sum5 = f64x2.add(sum5, f64x2.mul(input, v128.load(weights, 80)));
    }
    v128.store(outputs + unit, sum0, 0);
    v128.store(outputs + unit, sum1, 16);
    v128.store(outputs + unit, sum2, 32);
    v128.store(outputs + unit, sum3, 48);
    v128.store(outputs + unit, sum4, 64);
    v128.store(outputs + unit, sum5, 80);
  }
}

/** A layer of one unit, whose vectors run along the inputs. */
function sumLoneUnit(inputs: usize, depth: i32, weights: usize): f64 {
  const bytes = usize(depth) * 8;
  let first = f64x2.splat(0);
  let second = f64x2.splat(0);
  let at: usize = 0;
  for (; at + 32 <= bytes; at += 32) {
    first = f64x2.add(first, f64x2.mul(v128.load(inputs + at), v128.load(weights + at)));
    second = f64x2.add(second, f64x2.mul(v128.load(inputs + at, 16), v128.load(weights + at, 16)));
  }
  const both = f64x2.add(first, second);
  let sum = load<f64>(weights + bytes) + f64x2.extract_lane(both, 0) + f64x2.extract_lane(both, 1);
  for (; at < bytes; at += 8) sum += load<f64>(inputs + at) * load<f64>(weights + at);
  return sum;
}

/**
 * outputs (rows x width) = inputs (rows x depth) x weights + biases, in doubles. The biases are the last of the
 * `depth + 1` rows of `weights`. `terms` is room for 16 bytes an input. It reads and writes up to 11 values too many.
 */
export function applyLayer(
  outputs: usize,
  inputs: usize,
  weights: usize,
  terms: usize,
  rows: i32,
  depth: i32,
  width: i32,
): void {
  const rowBytes = usize(width) * 8;
  for (let row = 0; row < rows; row++) {
    if (width === 1) store<f64>(outputs, sumLoneUnit(inputs, depth, weights));
    else {
      const end = listTerms(terms, inputs, depth, weights, rowBytes);
      sumTerms(outputs, terms, end, weights + depth * rowBytes, rowBytes);
    }
    inputs += depth * 8;
    outputs += rowBytes;
  }
}
