import { describe, expect, test } from "vitest";
import { Matrix } from "../../src/core/matrix.js";
import { denseProduct } from "../../src/models/product.js";
import { exponential } from "../../src/predict/exponential.js";
import { plainProduct } from "../../src/predict/plain-product.js";
import { largestDifference } from "../support/data.js";

const functions = {
  relu: (value) => Math.max(0, value),
  tanh: Math.tanh,
  logistic: (value) => 1 / (1 + Math.exp(-value)),
  identity: (value) => value,
  decay: (value) => Math.exp(-Math.abs(value)),
};

function stackOf(activation, sizes, seed = 0) {
  const layers = sizes.slice(1).map((width, layer) => ({
    weights: new Float32Array(sizes[layer] * width).map((_, at) => Math.sin(at + seed)),
    biases: new Float32Array(width).map((_, at) => Math.cos(at + seed)),
  }));
  return { activation, layers };
}

/** Half of the values are 0. */
const inputsOf = (rows, columns, size = 1) =>
  new Matrix(
    new Float64Array(rows * columns).map((_, at) => size * Math.max(0, Math.sin(at * at))),
    rows,
    columns,
  );

function naive({ data, rows, columns }, { activation, layers }) {
  const forward = (values, { weights, biases }, layer) => {
    const inputs = layer > 0 ? values.map(functions[activation]) : values;
    return Array.from(biases, (bias, unit) =>
      inputs.reduce((total, input, at) => total + input * weights[at * biases.length + unit], bias),
    );
  };
  return Array.from({ length: rows }, (_, row) =>
    layers.reduce(forward, data.subarray(row * columns, (row + 1) * columns)),
  ).flat();
}

describe.each([
  ["the plain product", plainProduct],
  ["the SIMD product", denseProduct],
])("%s", (_, product) => {
  const expectNaive = (inputs, stack) => {
    const [found, expected] = [product(inputs, stack).data, naive(inputs, stack)];
    expect(found.length).toBe(expected.length);
    expect(largestDifference(found, expected)).toBeLessThan(1e-9);
  };

  test.each(Object.keys(functions))(
    "agrees with a naive loop for %s, on 0 to 33 rows and units",
    (activation) => {
      for (let size = 0; size <= 33; size++) {
        expectNaive(inputsOf(size, 5), stackOf(activation, [5, size, 3]));
        expectNaive(inputsOf(3, size), stackOf(activation, [size, 34 - size, 1]));
      }
      expectNaive(inputsOf(20, 4, 1000), stackOf(activation, [4, 9, 2]));
    },
  );

  test("gives a row the very same values alone and among many", () => {
    const [inputs, stack] = [inputsOf(500, 11), stackOf("tanh", [11, 30, 2])];
    const last = new Matrix(inputs.data.slice(-11), 1, 11);
    expect(product(last, stack).data).toEqual(product(inputs, stack).data.slice(-2));
  });

  test("stays right when stacks push each other out, or outgrow the room that it starts with", () => {
    const small = stackOf("relu", [3, 4, 2]);
    const large = [1, 2, 3, 4].map((seed) => stackOf("relu", [3, 200_000, 1], seed));
    for (const stack of [small, ...large, small, stackOf("tanh", [3, 1800, 1800, 1]), large[0], small]) {
      const [found, expected] = [product(inputsOf(1, 3), stack).data, naive(inputsOf(1, 3), stack)];
      expect(found[0]).toBeCloseTo(expected[0], 6);
    }
  });
});

test.each(Object.keys(functions))("both products give the very same values for %s", (activation) => {
  for (const size of [0.1, 3, 50]) {
    const [inputs, stack] = [inputsOf(40, 11, size), stackOf(activation, [11, 23, 9, 1])];
    expect(denseProduct(inputs, stack).data).toEqual(plainProduct(inputs, stack).data);
  }
});

test("the quick exponential is right to 13 digits, and at the extremes", () => {
  for (let power = -720; power < 709; power += 0.0731)
    if (Math.abs(exponential(power) / Math.exp(power) - 1) > 1e-13) expect.unreachable(`e^${power}`);
  expect([0, -Infinity, Infinity, Number.NaN].map(exponential)).toEqual([1, 0, Infinity, Number.NaN]);
});
