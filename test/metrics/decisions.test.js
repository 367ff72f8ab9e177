import { Matrix, randomStream } from "darwinfit";
import { describe, expect, test } from "vitest";
import { scoreInterval } from "../../src/metrics/interval.ts";
import { allScores, metrics } from "../../src/metrics/table.ts";
import { bestThreshold } from "../../src/metrics/threshold.ts";

const costs = [
  [0, 20],
  [200, 20],
];

/** Synthetic, perfectly calibrated predictions. Each row appears `copies` times in a row. */
function draw({ rows, seed = 0, copies = 1, levels }) {
  const random = randomStream(seed, "predictions");
  const labels = new Int32Array(rows * copies);
  const data = new Float64Array(2 * labels.length);
  for (let row = 0; row < labels.length; row += copies) {
    const exact = 1 / (1 + Math.exp(1 - 1.5 * random.normal()));
    const probability = levels ? Math.round(exact * levels) / levels : exact;
    labels.fill(Number(random.uniform() < probability), row, row + copies);
    for (let copy = row; copy < row + copies; copy++) data.set([1 - probability, probability], 2 * copy);
  }
  return { labels, probabilities: new Matrix(data, labels.length, 2) };
}

test("a worked case has every score under its name, with the threshold, weights and costs honoured", () => {
  const probabilities = new Matrix([0.9, 0.1, 0.6, 0.4, 0.7, 0.3], 3, 2);
  const given = { labels: Int32Array.of(0, 0, 1), weights: Float64Array.of(2, 1, 1), threshold: 0.3, costs };
  expect(allScores({ ...given, probabilities })).toEqual({
    rows: 3,
    auroc: 2 / 3,
    logLoss: expect.closeTo(-Math.log(0.9 * 0.9 * 0.6 * 0.3) / 4, 12),
    accuracy: 0.75,
    balancedAccuracy: expect.closeTo(5 / 6, 12),
    f1: 2 / 3,
    averagePrecision: 0.5,
    mcc: expect.closeTo(1 / Math.sqrt(3), 12),
    cost: 10,
  });
});

describe.each(["accuracy", "balanced-accuracy", "f1", "mcc", "cost"])("the best threshold for %s", (name) => {
  const metric = metrics[name];
  const sign = metric.direction === "maximize" ? 1 : -1;

  test.each([0, 1])("scores what it claims, and no other does better, with class %i positive", (positive) => {
    for (let seed = 0; seed < 20; seed++) {
      const weights = Float64Array.from({ length: 30 }, (_, row) => (row + seed) % 3);
      const predictions = { ...draw({ rows: 30, seed, levels: 8 }), positive, costs, weights };
      const scoreAt = (threshold) => metric.score({ ...predictions, threshold });
      const best = Math.max(...Array.from({ length: 17 }, (_, step) => sign * scoreAt(step / 16)));
      for (const given of [metric, { ...metric, fromConfusion: undefined }]) {
        const { threshold, score } = bestThreshold(given, predictions);
        expect([score, scoreAt(threshold)]).toEqual([sign * best, sign * best]);
      }
    }
  });
});

test("the threshold of least cost is near the one that theory gives", () => {
  const { threshold } = bestThreshold(metrics.cost, { ...draw({ rows: 50_000 }), costs });
  expect(Math.abs(threshold - 20 / 200)).toBeLessThan(0.02);
});

describe("intervals", () => {
  const population = draw({ rows: 200_000, seed: -1 });
  const width = ({ low, high }) => high - low;

  function coverage(metric, costs) {
    const truth = metric.score({ ...population, costs });
    const intervals = Array.from({ length: 200 }, (_, seed) =>
      scoreInterval(metric, { ...draw({ rows: 100, seed }), costs }, { seed }),
    );
    return intervals.filter(({ low, high }) => low <= truth && truth <= high).length / 200;
  }

  test.each(["auroc", "log-loss", "f1", "mcc", "cost"])("cover the true %s about 95 times in 100", (name) => {
    const share = coverage(
      metrics[name],
      name === "cost"
        ? [
            [0, 1],
            [2, 0],
          ]
        : undefined,
    );
    expect(share).toBeGreaterThan(0.9);
    expect(share).toBeLessThan(0.99);
  });

  test("allow for a dear mistake that is too rare to occur in every sample", () => {
    expect(coverage(metrics.cost, costs)).toBeGreaterThan(0.95);
  });

  test("have the binomial width for accuracy on many rows", () => {
    const share = metrics.accuracy.score(population);
    const expected = 2 * 1.96 * Math.sqrt((share * (1 - share)) / 200_000);
    expect(Math.abs(width(scoreInterval(metrics.accuracy, population)) / expected - 1)).toBeLessThan(0.15);
  });

  test("are not narrowed by copies of a row in the same group", () => {
    const copied = draw({ rows: 300, copies: 9 });
    const groups = copied.labels.map((_, row) => Math.floor(row / 9));
    const single = width(scoreInterval(metrics.auroc, draw({ rows: 300 })));
    expect(Math.abs(width(scoreInterval(metrics.auroc, copied, { groups })) / single - 1)).toBeLessThan(0.2);
    expect(width(scoreInterval(metrics.auroc, copied)) / single).toBeLessThan(0.45);
  });

  test("leave room below a perfect score on few rows", () => {
    const drawn = draw({ rows: 30 });
    const interval = scoreInterval(metrics.accuracy, { ...drawn, predicted: drawn.labels });
    expect(interval).toEqual({ low: expect.closeTo(0.88, 2), high: 1 });
  });

  test("repeat under a seed, and are absent where the score is undefined or there is one group", () => {
    const drawn = draw({ rows: 50 });
    expect(scoreInterval(metrics.auroc, drawn, { seed: 3 })).toEqual(
      scoreInterval(metrics.auroc, drawn, { seed: 3 }),
    );
    expect(scoreInterval(metrics.auroc, { ...drawn, labels: new Int32Array(50) })).toBeUndefined();
    expect(scoreInterval(metrics.auroc, drawn, { groups: new Int32Array(50) })).toBeUndefined();
  });
});
