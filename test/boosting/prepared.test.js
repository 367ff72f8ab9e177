import { logLoss, Matrix, randomStream } from "darwinfit";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { toRows } from "../../src/core/matrix.js";
import { resolveOptions } from "../../src/core/options.js";
import { boostingFamily } from "../../src/models/boosting/family.js";
import { keptHistograms } from "../../src/models/boosting/layout.js";
import { boosted } from "../../src/predict/bodies/boosted.js";
import { largestDifference } from "../support/data.js";

vi.mock("../../src/models/boosting/layout.js", { spy: true });

const optionsWith = (given) => resolveOptions("gradientBoosting", boostingFamily.options, given);
const ignoreWork = () => {};

function fitted(prepared, given) {
  let work = 0;
  const fit = prepared.fit(optionsWith({ maxIter: 5, ...given }), (units) => {
    work += units;
  });
  return { body: fit.body(), work };
}

/** Synthetic numbers, flags and category codes, all with gaps. Each seed has some codes that the other lacks. */
function mixed(rows, classCount, seed) {
  const random = randomStream(seed, "mixed");
  const cells = Array.from({ length: rows }, () => [
    random.normal(),
    random.below(2),
    random.below(4),
    random.below(12) + seed,
    random.below(2) + seed,
    random.below(200),
  ]);
  const labels = Int32Array.from(
    cells,
    ([number, flag, , code]) =>
      (Number(number > 0) + flag + code + Number(random.uniform() < 0.2)) % classCount,
  );
  const data = cells.flat().map((value) => (random.uniform() < 0.1 ? Number.NaN : value));
  const classes = [...Array(classCount).keys()];
  return { features: new Matrix(data, rows, 6), labels, classes, categoricalColumns: [3, 4, 5] };
}

test("validation rows get the probabilities of the body, in a batch or one by one", async () => {
  const options = fc.record({
    maxLeafNodes: fc.constantFrom(2, 31, 256, 257, null),
    minSamplesLeaf: fc.constantFrom(1, 20),
    maxBins: fc.constantFrom(2, 16, 255),
    splitter: fc.constantFrom("best", "random"),
    subsample: fc.constantFrom(0.3, 1),
    sampling: fc.constantFrom("uniform", "gradient"),
    maxFeaturesPerTree: fc.constantFrom(0.5, 1),
    earlyStopping: fc.boolean(),
  });
  const sizes = fc.constantFrom(1, 33, 64, 1100);
  const property = fc.property(options, fc.constantFrom(2, 3), sizes, (given, classCount, rows) => {
    const validation = mixed(rows, classCount, 1);
    const prepared = boostingFamily.prepare(mixed(2001, classCount, 0), validation);
    const fit = prepared.fit(optionsWith({ ...given, maxIter: 4 }), ignoreWork);
    const body = fit.body();
    boosted.check(body, { features: 6, classCount });
    const expected = toRows(boosted.predict(body, validation.features));
    expect(largestDifference(toRows(fit.validationProbabilities()), expected)).toBeLessThan(1e-6);
    const oneByOne = toRows(validation.features).flatMap((row) =>
      toRows(boosted.predict(body, new Matrix(row, 1, 6))),
    );
    expect(oneByOne).toEqual(expected);
    prepared.release();
  });
  await fc.assert(property, { seed: 0, numRuns: 60 });
});

test.each([2, 4])("early stopping watches the log loss of the given rows, over %i classes", (classCount) => {
  const validation = mixed(301, classCount, 1);
  const prepared = boostingFamily.prepare(mixed(900, classCount, 0), validation);
  const fit = prepared.fit(optionsWith({ earlyStopping: true }), ignoreWork);
  const loss = logLoss([...validation.labels], toRows(fit.validationProbabilities()));
  expect(fit.details().validationLossCurve[fit.rounds - 1]).toBeCloseTo(loss, 5);
});

test("a fit and its work do not depend on the fits before it, even one that was cut off", () => {
  const prepared = boostingFamily.prepare(mixed(700, 3, 0), mixed(100, 3, 1));
  const first = fitted(prepared, { subsample: 0.5 });
  fitted(prepared, { maxBins: 8, maxLeafNodes: 3 });
  const cutOff = () => {
    throw new Error("out of time");
  };
  expect(() => prepared.fit(optionsWith({ seed: 5 }), cutOff)).toThrow("out of time");
  expect(fitted(prepared, { subsample: 0.5 })).toEqual(first);
});

test.each([2, 3, 6])("with room for only %i histograms, the trees are the same", (count) => {
  const prepared = boostingFamily.prepare(mixed(1500, 2, 0));
  const roomy = fitted(prepared);
  vi.mocked(keptHistograms).mockReturnValueOnce(count);
  const tight = fitted(prepared);
  expect(tight.body).toEqual(roomy.body);
  expect(tight.work).toBeGreaterThan(roomy.work);
});

test("a class with no training rows keeps a small probability", () => {
  const training = { ...mixed(400, 2, 0), classes: [0, 1, 2] };
  const fit = boostingFamily.prepare(training, mixed(50, 3, 1)).fit(optionsWith({ maxIter: 10 }), ignoreWork);
  const absent = toRows(fit.validationProbabilities()).map((row) => row[2]);
  expect(absent.every((share) => share > 0 && share < 0.001)).toBe(true);
});

test("every portfolio point lies in the space and makes valid options, whatever the shape", async () => {
  const shapes = fc.record({
    rows: fc.constantFrom(3, 200, 5000, 99_999, 1e6, 1e7),
    columns: fc.integer({ min: 1, max: 5000 }),
    classCount: fc.constantFrom(2, 3, 26, 1000),
  });
  const property = fc.property(shapes, (shape) => {
    const { space, fixed, portfolio, toOptions } = boostingFamily.search(shape);
    for (const genes of portfolio) {
      const outside = Object.entries(space).filter(
        ([name, { min, max }]) => genes[name] < min || genes[name] > max,
      );
      expect(outside).toEqual([]);
      expect(
        boostingFamily.estimate(optionsWith({ ...fixed, ...toOptions(genes) }), shape).work,
      ).toBeGreaterThan(0);
    }
  });
  await fc.assert(property, { seed: 0, numRuns: 200 });
});
