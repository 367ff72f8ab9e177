import { randomStream } from "darwinfit";
import { expect, test } from "vitest";
import { indices } from "../../src/core/arrays.ts";
import { Matrix } from "../../src/core/matrix.ts";
import { acquireWorkspace } from "../../src/kernels/generated/svm.ts";
import { addressOf, packPoints } from "../../src/models/svm/points.ts";
import { largestDifference } from "../support/data.js";

const total = (values) => values.reduce((sum, value) => sum + value, 0);
const naive = {
  radialRow: (first, second) => Math.exp(-total(first.map((value, at) => (value - second[at]) ** 2))),
  linearRow: (first, second) => total(first.map((value, at) => value * second[at])),
};

test.each(Object.keys(naive))("%s equals a naive loop for 1 to 33 rows and columns", (name) => {
  const random = randomStream(0);
  const workspace = acquireWorkspace();
  for (let rows = 1; rows <= 33; rows++) {
    const columns = 34 - rows;
    const X = Array.from({ length: rows }, () =>
      Array.from({ length: columns }, () => (random.uniform() < 0.3 ? 0 : random.normal() / 3)),
    );
    const frame = { center: new Float64Array(columns), scale: 1 };
    const points = packPoints(workspace, new Matrix(X.flat(), rows, columns), indices(rows), frame);
    const row = workspace.allocate(4 * points.size);
    workspace.kernels[name](
      addressOf(points, rows - 1),
      points.address,
      points.size,
      columns,
      points.scratch,
      row,
    );
    const expected = X.map((other) => naive[name](X[rows - 1], other));
    expect(largestDifference(workspace.view(Float32Array, row, rows), expected)).toBeLessThan(2e-6);
  }
});

test("the radial kernel keeps its digits for close points far from the centre", () => {
  const workspace = acquireWorkspace();
  const frame = { center: new Float64Array(1), scale: 1 };
  const points = packPoints(workspace, new Matrix([10_000, 10_000.5], 2, 1), [0, 1], frame);
  const row = workspace.allocate(4 * points.size);
  workspace.kernels.radialRow(points.address, points.address, points.size, 1, points.scratch, row);
  expect(largestDifference(workspace.view(Float32Array, row, 2), [1, Math.exp(-0.25)])).toBeLessThan(1e-6);
});
