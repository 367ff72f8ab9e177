import { describe, expect, test } from "vitest";
import { toMatrix } from "../../src/core/matrix.js";
import { resolveOptions } from "../../src/core/options.js";
import { logisticFamily } from "../../src/models/logistic/family.js";
import { mlpFamily } from "../../src/models/mlp/family.js";
import { network } from "../../src/predict/bodies/network.js";
import { plainProduct } from "../../src/predict/plain-product.js";
import { blobs, largestDifference } from "../support/data.js";

/** The last of the four classes has no training rows. */
function dataset(shape) {
  const { X, y } = blobs(shape);
  return { features: toMatrix(X), labels: Int32Array.from(y), classes: [0, 1, 2, 3] };
}

describe.each([logisticFamily, mlpFamily])("$name, as the search uses it", (family) => {
  const [training, validation] = [dataset({ classes: 3 }), dataset({ classes: 4, rows: 301, seed: 1 })];
  const { fixed, portfolio, toOptions } = family.search({ rows: 300, columns: 4, classCount: 4 });
  const candidates = portfolio.map((genes) =>
    resolveOptions(family.learner, family.options, { ...fixed, ...toOptions(genes) }),
  );

  test("validation probabilities are the body's own, and cover a class with no training rows", () => {
    const prepared = family.prepare(training, validation);
    for (const options of candidates) {
      const fit = prepared.fit(options, () => {});
      const expected = network.predict(fit.body(), validation.features, 4, plainProduct);
      expect(largestDifference(fit.validationProbabilities().data, expected.data)).toBeLessThan(1e-5);
    }
  });

  test("a fit does not depend on earlier ones, even one that was cut off", () => {
    const prepared = family.prepare(training, validation);
    const first = prepared.fit(candidates[0], () => {}).body();
    let calls = 0;
    const cutOff = () => {
      if (++calls > 5) throw new Error("cut off");
    };
    expect(() => prepared.fit(candidates[1], cutOff)).toThrow("cut off");
    expect(prepared.fit(candidates[0], () => {}).body()).toEqual(first);
  });

  test.each([
    { rows: 20, columns: 1, classCount: 2 },
    { rows: 200, columns: 2000, classCount: 2 },
    { rows: 20000, columns: 16, classCount: 100 },
    { rows: 1000000, columns: 50, classCount: 2 },
  ])("the portfolio lies within the space and the memory for %j", (shape) => {
    const search = family.search(shape);
    for (const genes of search.portfolio) {
      for (const [name, { values, min, max }] of Object.entries(search.space)) {
        expect(values ? values.includes(genes[name]) : genes[name] >= min && genes[name] <= max, name).toBe(
          true,
        );
      }
      const options = resolveOptions(family.learner, family.options, {
        ...search.fixed,
        ...search.toOptions(genes),
      });
      expect(family.estimate(options, shape).bytes).toBeLessThan(2 ** 29);
    }
  });
});
