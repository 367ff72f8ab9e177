export type NumberArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** 0, 1, ..., count - 1. */
export function indices(count: number): Int32Array {
  const result = new Int32Array(count);
  for (let index = 0; index < count; index++) result[index] = index;
  return result;
}

/** The values at the given positions, in an array of the same type. */
export function take<Values extends NumberArray>(values: Values, positions: ArrayLike<number>): Values {
  const taken = new (values.constructor as new (length: number) => Values)(positions.length);
  for (let index = 0; index < positions.length; index++) taken[index] = values[positions[index]];
  return taken;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** The standard deviation of the values themselves, not an estimate of their population's. */
export function deviation(values: ArrayLike<number>): number {
  const centre = mean(values);
  let squares = 0;
  for (let index = 0; index < values.length; index++) squares += (values[index] - centre) ** 2;
  return Math.sqrt(squares / values.length);
}
