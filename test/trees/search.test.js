import { describe, expect, test } from "vitest";
import { toMatrix } from "../../src/core/matrix.ts";
import { resolveOptions } from "../../src/core/options.ts";
import { randomStream } from "../../src/core/random.ts";
import { metrics } from "../../src/metrics/table.ts";
import { shapeOf } from "../../src/models/dataset.ts";
import { forestFamily } from "../../src/models/forest/family.ts";
import { treeFamily } from "../../src/models/tree/family.ts";
import { prepareTree } from "../../src/models/tree/prepare.ts";
import { trees } from "../../src/predict/bodies/trees.ts";
import { decodeGenome, sampleGenome } from "../../src/space/genome.ts";
import { createLayout } from "../../src/space/layout.ts";
import { blobs, largestDifference } from "../support/data.js";

/** Columns with missing values, many values, few and two; one more class than has rows. */
function dataset(seed, classes, weighted) {
  const { X, y } = blobs({ rows: 900, columns: 14, classes, spread: 2, seed });
  const cell = (value, column) =>
    [value % 1 > 0.7 ? null : value, value, Math.round(value)][column] ?? (column > 2 ? +(value > 1) : null);
  return {
    features: toMatrix(X.map((row) => row.map(cell))),
    labels: Int32Array.from(y, (label, row) => (row % 5 === 0 ? 0 : label)),
    classes: Array.from({ length: classes + 1 }, (_, label) => label),
    weights: weighted ? Float64Array.from(X, (row, index) => (index % 9) * Math.exp(row[1] / 2)) : undefined,
  };
}

function candidates(family, shape, count) {
  const { space, fixed, portfolio, toOptions } = family.search(shape);
  const layout = createLayout(space);
  const random = randomStream(0, "candidates");
  const drawn = Array.from({ length: count }, () => decodeGenome(layout, sampleGenome(layout, random)));
  return [...portfolio, ...drawn].map((genes) =>
    resolveOptions(family.learner, family.options, { ...fixed, ...toOptions(genes) }),
  );
}

function outcome(prepared, options) {
  const spent = [];
  const fit = prepared.fit(options, (work) => spent.push(work));
  const scores = ["auroc", "log-loss"].map((metric) => fit.validationScore(metric));
  const { nodes, leaves } = fit.body();
  const arrays = [fit.validationProbabilities().data, leaves, ...Object.values(nodes)];
  return {
    spent,
    scores,
    ...fit.details(),
    arrays: arrays.map((array) => Buffer.from(array.slice().buffer).toString("base64")),
  };
}

describe.each([
  [2, false],
  [4, false],
  [2, true],
])("fits for a search, with %i classes and weighted %s", (classes, weighted) => {
  const [training, validation] = [0, 1].map((seed) => dataset(seed, classes, weighted));
  const treeCandidates = candidates(treeFamily, shapeOf(training), 150);

  test.each([60_000, 2 ** 24])(
    "a cache of %i bytes changes neither a tree nor the work reported",
    (bytes) => {
      const [plain, cached] = [0, bytes].map((size) => prepareTree(training, validation, size));
      for (const options of treeCandidates) expect(outcome(cached, options)).toEqual(outcome(plain, options));
    },
  );

  test("a fit that was cut off leaves no trace", () => {
    const [plain, cached] = [0, 2 ** 24].map((size) => prepareTree(training, validation, size));
    for (const options of treeCandidates.slice(0, 20)) {
      let calls = 0;
      const cutOff = () => {
        if (calls++ > 0) throw new Error("cut off");
      };
      expect(() => cached.fit({ ...options, minImpurityDecrease: 0 }, cutOff)).toThrow("cut off");
      expect(outcome(cached, options)).toEqual(outcome(plain, options));
    }
  });

  test.each([treeFamily, forestFamily])("a $name gives validation rows what its body predicts", (family) => {
    const prepared = family.prepare(training, validation);
    for (const options of candidates(family, shapeOf(training), 12)) {
      const fit = prepared.fit({ ...options, nEstimators: 4 }, () => {});
      const expected = trees.predict(fit.body(), validation.features, classes + 1);
      expect(largestDifference(fit.validationProbabilities().data, expected.data)).toBeLessThan(1e-12);
    }
  });

  test.each(["auroc", "log-loss"])("a tree's leaves give the %s that its rows do", (metric) => {
    const withoutSpareClass = (rows) => ({ ...rows, classes: rows.classes.slice(0, classes) });
    for (const [rows, heldOut] of [[training, validation], [training, validation].map(withoutSpareClass)]) {
      const prepared = treeFamily.prepare(rows, heldOut);
      const full = resolveOptions(treeFamily.learner, treeFamily.options);
      for (const [index, options] of [full, ...treeCandidates.slice(0, 30)].entries()) {
        const fit = prepared.fit(options, () => {});
        const positive = index % 2;
        const byRows = metrics[metric].score({
          ...heldOut,
          probabilities: fit.validationProbabilities(),
          positive,
        });
        expect(fit.validationScore(metric, positive)).toBeCloseTo(byRows, 10);
      }
    }
  });
});

test.each([treeFamily, forestFamily])(
  "the portfolio of a $name lies in its space for data of any size",
  (family) => {
    for (const [rows, columns, classCount] of [
      [4, 1, 2],
      [200, 2000, 100],
      [1_000_000, 50, 2],
    ]) {
      const { space, portfolio } = family.search({ rows, columns, classCount });
      createLayout(space);
      for (const [name, value] of portfolio.flatMap(Object.entries)) {
        const { values, min, max } = space[name];
        expect(values ? values.includes(value) : value >= min && value <= max, name).toBe(true);
      }
    }
  },
);
