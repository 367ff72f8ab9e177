import * as darwinfit from "darwinfit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import fixture from "../fixtures/metrics.json";
import { largestDifference } from "../support/data.js";

const { accuracy, auroc, classificationReport, f1, logLoss, mcc, precisionRecallCurve, rocCurve } = darwinfit;
const byName = { ...darwinfit };
const expectClose = (actual, expected) => expect(largestDifference(actual, expected)).toBeLessThan(1e-9);

describe.each(fixture.cases)("agreement with scikit-learn on $name", (given) => {
  const { labels, probabilities, predicted } = given;
  const options = { sampleWeight: given.sampleWeight ?? undefined };

  test.each(Object.entries(given.onScores))("%s", (name, expected) => {
    expectClose(byName[name](labels, probabilities, options), expected);
  });

  test.each(Object.entries(given.onLabels))("%s", (name, expected) => {
    expectClose(byName[name](labels, predicted, options), expected);
  });

  test("classificationReport", () => {
    const report = classificationReport(labels, predicted, options);
    const { accuracy: expectedAccuracy, ...lines } = given.report;
    const ours = [...report.classes, report.macroAverage, report.weightedAverage];
    expectClose(
      ours.map((line) => [line.precision, line.recall, line.f1, line.support]),
      Object.values(lines).map(Object.values),
    );
    expectClose(report.accuracy, expectedAccuracy);
  });
});

test.each(fixture.cases.filter((given) => given.roc))("curves agree with scikit-learn on $name", (given) => {
  const curveOf = (curve, ...keys) => {
    const points = curve(given.labels, given.probabilities, {
      sampleWeight: given.sampleWeight ?? undefined,
    });
    return keys.map((key) => points.map((point) => point[key]));
  };
  expectClose(curveOf(rocCurve, "falsePositiveRate", "truePositiveRate"), given.roc);
  expectClose(
    curveOf(precisionRecallCurve, "precision", "recall"),
    given.precisionRecall.map((values) => values.slice(0, -1).reverse()),
  );
});

describe("auroc", () => {
  test("counts ties as half, in any row order", () => {
    expect(auroc([0, 1, 1], [0.5, 0.9, 0.5])).toBe(0.75);
    expect(auroc([1, 1, 0], [0.5, 0.9, 0.5])).toBe(0.75);
    expect(auroc([0, 1, 0, 1], [3, 3, 3, 3])).toBe(0.5);
    expect(auroc([0, 1], [-0, 0])).toBe(0.5);
  });

  test("equals a count over all pairs, for scores of any sign, size and closeness", async () => {
    const nearby = fc.integer({ min: -40, max: 40 }).map((step) => Math.sign(step) + step * 2 ** -34);
    const score = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), nearby, fc.nat(3));
    const rows = fc.array(fc.tuple(fc.boolean(), score), { maxLength: 400, size: "max" });
    const property = fc.property(rows, (drawn) => {
      const all = [[true, 1], [false, 0], ...drawn];
      const side = (wanted) => all.filter(([label]) => label === wanted).map(([, value]) => value);
      const [positives, negatives] = [side(true), side(false)];
      let wins = 0;
      for (const high of positives)
        for (const low of negatives) wins += high > low ? 1 : high === low ? 0.5 : 0;
      const actual = auroc(
        all.map(([label]) => label),
        all.map(([, value]) => value),
      );
      expectClose(actual, wins / positives.length / negatives.length);
    });
    await fc.assert(property, { seed: 0, numRuns: 60 });
  });

  test("orders 100,000 scores over many magnitudes as a plain sort does", () => {
    const random = darwinfit.randomStream(0);
    const scores = Array.from({ length: 100_000 }, () => 1 / (1 + Math.exp(12 * random.normal())));
    const thresholds = rocCurve(
      scores.map((_, row) => row % 2),
      scores,
    ).map((point) => point.threshold);
    expect(largestDifference(thresholds.slice(1), Float64Array.from(new Set(scores)).sort().reverse())).toBe(
      0,
    );
  });

  test("leaves out a class that the rows lack", () => {
    const probabilities = [
      [0.6, 0.3, 0.1],
      [0.2, 0.3, 0.5],
      [0.3, 0.1, 0.6],
    ];
    expect(auroc(["a", "c", "c"], probabilities, { classes: ["a", "b", "c"] })).toBe(1);
    expect(() => auroc(["a", "c", "c"], probabilities)).toThrow(/2 classes but the scores are for 3/);
  });
});

test("the positive class is the later one unless it is chosen", () => {
  expect(auroc(["no", "yes"], [0.2, 0.8])).toBe(1);
  expect(auroc(["no", "yes"], [0.2, 0.8], { positive: "no" })).toBe(0);
  expect(
    auroc(
      ["no", "yes"],
      [
        [0.8, 0.2],
        [0.2, 0.8],
      ],
      { positive: "no" },
    ),
  ).toBe(1);
  expect(f1([-1, -1, 1], [-1, -1, -1])).toBe(0);
  expect(f1([-1, -1, 1], [-1, -1, -1], { positive: -1 })).toBe(0.8);
  expect(f1([0, 0], [0, 0])).toBe(0);
  expect(f1([true, true], [true, true])).toBe(1);
});

test("a constant prediction has an MCC of exactly 0 under any weights", () => {
  expect(mcc([0, 1, 2, 1], [1, 1, 1, 1], { sampleWeight: [0.1, 0.7, 0.3, 1e-3] })).toBe(0);
});

test("a report prints as a table", () => {
  expect(String(classificationReport(["dry", "dry", "rain"], ["dry", "rain", "rain"])).split("\n")).toEqual([
    "                  precision     recall         f1    support",
    "             dry      1.000      0.500      0.667          2",
    "            rain      0.500      1.000      0.667          1",
    "",
    "        accuracy                            0.667          3",
    "   macro average      0.750      0.750      0.667          3",
    "weighted average      0.833      0.667      0.667          3",
  ]);
});

test.each([
  [() => auroc([1, 1], [0.2, 0.4]), /all of one class/],
  [() => auroc([0, 1], [0.2]), /2 labels but 1 scores/],
  [() => auroc([0, 1], [0.2, Number.NaN]), /row 1 is NaN/],
  [() => auroc([0, 1], ["0.2", "0.3"]), /row 0 is "0.2", not a number/],
  [() => auroc([0, 1], [0, 1], { positive: "1" }), /"1" is not one of the classes/],
  [() => auroc([0, 1], [0, 1], { weights: [1, 1] }), /no metric option "weights"/],
  [() => logLoss([0, 1], [0.5, 1.5]), /from 0 to 1, but row 1/],
  [() => accuracy([], []), /no labels/],
  [() => accuracy([0, 1], [0]), /2 labels but 1 predictions/],
  [() => accuracy([0, 1], [0.2, 0.8]), /0.2, which looks like a score/],
  [() => accuracy([0, 1], ["0", "1"]), /one type/],
  [() => f1([0, 1, 2], [0, 1, 2], { positive: 2 }), /needs two classes/],
])("bad input is refused in words (%#)", (call, message) => {
  expect(call).toThrow(darwinfit.InputError);
  expect(call).toThrow(message);
});
