import { auroc, evaluate, f1, logLoss, randomStream, train, tune } from "darwinfit";
import { describe, expect, test } from "vitest";
import { customers } from "../support/customers.js";

const data = customers(600);
const fresh = customers(300, 1);
const labelsOf = (rows) => rows.map(({ churn }) => churn);
const mean = (values) => values.reduce((total, value) => total + value) / values.length;
const quick = (options) =>
  tune({ data, target: "churn", workers: 0, models: ["tree", "logistic"], trials: 12, ...options });
const fileOf = (result) => JSON.stringify(result.model);

describe("the test score", () => {
  test("it is the saved model's score on the test rows, inside its interval", async () => {
    const { model, test: scores } = await quick({ test: fresh });
    const probabilities = model.predictProba(fresh);
    expect(scores.auroc).toBeCloseTo(auroc(labelsOf(fresh), probabilities), 12);
    expect(scores.logLoss).toBeCloseTo(logLoss(labelsOf(fresh), probabilities), 12);
    expect(scores.interval.low).toBeLessThan(scores.auroc);
    expect(scores.interval.high).toBeGreaterThan(scores.auroc);
    expect(evaluate(model, fresh)).toEqual(scores);
  });

  test("test rows have no say in the model", async () => {
    const other = customers(200, 2).map((row) => ({ ...row, charge: 100 * row.charge, plan: "new" }));
    const options = { models: undefined, metric: "f1" };
    expect(fileOf(await quick({ ...options, test: fresh }))).toBe(
      fileOf(await quick({ ...options, test: other })),
    );
  });

  test("with shuffled labels it stays near 0.5, while the selection score does not", async () => {
    const results = [];
    for (let seed = 0; seed < 12; seed++) {
      const labels = randomStream(seed).shuffle(labelsOf(data));
      const shuffled = data.map((row, index) => ({ ...row, churn: labels[index] }));
      results.push(
        await quick({ data: shuffled, seed, models: ["tree"], trials: 100, single: true, testSize: 0.5 }),
      );
    }
    expect(Math.abs(mean(results.map((result) => result.test.auroc)) - 0.5)).toBeLessThan(0.03);
    expect(mean(results.map((result) => result.selection.score))).toBeGreaterThan(0.53);
  });

  test("nested cross-validation tests every row once, and narrows the interval", async () => {
    const [held, nested] = [await quick(), await quick({ nested: 3 })];
    const width = ({ test: { interval } }) => interval.high - interval.low;
    expect(nested.test.rows).toBe(600);
    expect(width(nested)).toBeLessThan(width(held));
    expect(held.notices.join()).toMatch(/too wide.*--nested/);
  });

  test("a refit changes the model and not the score", async () => {
    const [plain, refitted] = [await quick(), await quick({ refit: true })];
    expect(refitted.test).toEqual(plain.test);
    expect(refitted.members).toEqual(plain.members);
    expect(fileOf(refitted)).not.toBe(fileOf(plain));
  });

  test("test rows that repeat a training row are counted", async () => {
    expect((await quick({ test: [...fresh, ...data.slice(0, 7)] })).repeatedRows).toBe(7);
  });

  test("a class with 2 rows is kept", async () => {
    const rare = data.map((row, index) => (index < 2 ? { ...row, churn: "Maybe" } : row));
    const { model } = await quick({ data: rare, models: undefined });
    expect(model.classes).toEqual(["Maybe", "No", "Yes"]);
    expect(model.predictProba(fresh)[0]).toHaveLength(3);
  });

  test("permutation importance finds the columns that matter", async () => {
    const importances = (await quick({ test: fresh })).importances();
    expect(importances[0].column).toBe("tenure");
    expect(importances.at(-1).column).toBe("noise");
  });

  test("a column on which no tree splits has an importance of 0, and one level of a category is enough to count", async () => {
    const rows = data.map((row) => ({ ...row, churn: row.plan === "gold" ? "Yes" : "No" }));
    const result = await train({
      data: rows,
      target: "churn",
      model: "tree",
      params: { maxDepth: undefined },
    });
    const [first, ...others] = result.importances();
    expect(first.column).toBe("plan");
    expect(first.importance).toBeGreaterThan(0.3);
    expect(others.map(({ importance }) => importance)).toEqual([0, 0, 0]);
  });

  test("test rows are read in the number style of the training rows", async () => {
    const rowsOf = (values) => values.map((size) => ({ size, large: size.includes(".") ? "Yes" : "No" }));
    const sizes = Array.from({ length: 40 }, (_, at) => (at % 2 ? `${at}.000,5` : `${100 + at},5`));
    const options = { data: rowsOf(sizes), test: rowsOf(["2.500", "9.500", "110"]), target: "large" };
    expect((await train({ ...options, model: "tree" })).test.accuracy).toBe(1);
  });
});

describe("metrics and thresholds", () => {
  test("a chosen positive class is honoured by the metric, the threshold and the labels", async () => {
    const {
      model,
      threshold,
      positive,
      test: scores,
    } = await quick({ metric: "f1", positive: "no", test: fresh });
    expect(positive).toBe("No");
    expect(model.predict(fresh)).toEqual(
      model.predictProba(fresh).map(([no]) => (no >= threshold ? "No" : "Yes")),
    );
    expect(scores.f1).toBeCloseTo(f1(labelsOf(fresh), model.predict(fresh), { positive: "No" }), 12);
  });

  test("costs move the threshold, and the score is the mean cost", async () => {
    const {
      model,
      threshold,
      test: scores,
      baselines,
    } = await quick({ metric: { costs: { Yes: { No: 200 }, No: { Yes: 20 } } }, test: fresh });
    const costs = model
      .predict(fresh)
      .map((label, row) => (label === fresh[row].churn ? 0 : label === "No" ? 200 : 20));
    expect(threshold).toBeLessThan(0.25);
    expect(scores.score).toBeCloseTo(mean(costs), 9);
    expect(scores.score).toBeLessThan(baselines.majority);
  });

  test("a function scores as the built-in metric that it repeats, also with workers", async () => {
    const custom = await quick({
      metric: { score: (labels, probabilities) => logLoss(labels, probabilities), direction: "minimize" },
      workers: 2,
    });
    const builtIn = await quick({ metric: "log-loss" });
    expect(custom.test.score).toBeCloseTo(builtIn.test.score, 9);
    expect(custom.members).toEqual(builtIn.members);
  });
});

describe("leaks", () => {
  test("ids and the target under another name are left out, and the latter can be kept", async () => {
    const leaky = data.map((row, index) => ({
      row: index + 1,
      ...row,
      status: row.churn === "Yes" ? "gone" : "here",
    }));
    const result = await quick({ data: leaky });
    expect(result.recipe.columns).toEqual(["tenure", "plan", "charge", "noise"]);
    expect(result.notices.join()).toMatch(/"status".*under another name/);
    expect((await quick({ data: leaky, keep: ["status"] })).test.auroc).toBe(1);
  });

  test("a column that predicts almost perfectly alone is named, and kept", async () => {
    const result = await quick({
      data: data.map((row) => ({ ...row, refund: row.noise + (row.churn === "Yes" ? 20 : 0) })),
    });
    expect(result.notices.filter((notice) => notice.includes("almost perfectly"))).toEqual([
      expect.stringContaining('"refund"'),
    ]);
    expect(result.recipe.columns).toContain("refund");
  });

  test("a group's rows stay on one side of every split", async () => {
    const random = randomStream(0);
    const people = Array.from({ length: 150 }, (_, index) => ({
      person: `p${index}`,
      height: random.normal(),
      churn: index % 2 ? "Yes" : "No",
    }));
    const visits = people.flatMap((person) => Array(6).fill(person));
    const options = { data: visits, models: ["tree"] };
    const [leaking, grouped] = [
      await quick({ ...options, ignore: ["person"] }),
      await quick({ ...options, group: "person" }),
    ];
    expect(leaking.test.auroc).toBeGreaterThan(0.95);
    expect(grouped.repeatedRows).toBe(0);
    expect(grouped.selection.score).toBeLessThan(0.7);
  });

  test("in time order, test and validation rows are the later ones", async () => {
    // The rule turns round for the last quarter, so only a test on those rows shows the model failing.
    const flip = { Yes: "No", No: "Yes" };
    const dated = data.map((row, day) => ({
      ...row,
      day: day + 0.5,
      churn: day >= 450 ? flip[row.churn] : row.churn,
    }));
    const result = await quick({ data: randomStream(0).shuffle(dated), orderBy: "day" });
    expect(result.test.rows).toBe(150);
    expect(result.test.auroc).toBeLessThan(0.3);
    expect(result.selection.score).toBeGreaterThan(0.75);
    expect(result.selection.validation).toBe("225 validation rows in 5 folds");
  });

  test("weights reach the fits and the metrics", async () => {
    const lies = customers(1200, 3).map((row) => ({
      ...row,
      churn: row.churn === "Yes" ? "No" : "Yes",
      trust: 0,
    }));
    const {
      model,
      test: scores,
      recipe,
    } = await quick({ data: [...data.map((row) => ({ ...row, trust: 2 })), ...lies], weight: "trust" });
    expect(scores.auroc).toBeGreaterThan(0.78);
    expect(evaluate(model, fresh).auroc).toBeGreaterThan(0.8);
    expect(recipe.columns).not.toContain("trust");
  });
});

describe("columns with a role", () => {
  const withColumn = (name, value) => data.map((row, index) => ({ ...row, [name]: value(index) }));

  test("the unit of the weights does not matter", async () => {
    const inUnit = (unit) =>
      quick({ data: withColumn("amount", (index) => unit * (1 + (index % 3))), weight: "amount" });
    expect(fileOf(await inUnit(2 ** 20))).toBe(fileOf(await inUnit(2 ** -20)));
  });

  test("four groups make as many folds as they can", async () => {
    const result = await quick({ data: withColumn("site", (index) => `site ${index % 4}`), group: "site" });
    expect(result.selection.validation).toBe("3-fold cross-validation");
  });

  test.each([
    [{ orderBy: "plan" }, /"plan" must hold numbers or dates/],
    [{ weight: "noise" }, /"noise" has -[\d.]+, which is below 0, in data row \d/],
    [{ data: withColumn("id", (index) => `C${index}`), keep: ["id"] }, /"id" cannot be kept.*--type/],
  ])("what cannot be honoured is refused (%#)", async (options, message) => {
    await expect(quick(options)).rejects.toThrow(message);
  });

  test("evaluate refuses an unknown option, and a result in place of its model", async () => {
    const result = await quick();
    expect(() => evaluate(result.model, fresh, { weights: "noise" })).toThrow(/Did you mean "weight"/);
    expect(() => evaluate(result, fresh)).toThrow(/result.model/);
  });
});

describe("train", () => {
  test("it fits one learner with the given options", async () => {
    const result = await train({ data, target: "churn", model: "tree", params: { maxDepth: 1 } });
    expect(new Set(result.model.predictProba(fresh).map(([no]) => no)).size).toBe(2);
    expect(result.members).toEqual([{ family: "tree", params: { maxDepth: 1 }, weight: 1 }]);
  });

  test.each([{}, { single: true }, { metric: "f1" }])(
    "a recipe gives the same model on the same rows (%j)",
    async (options) => {
      const found = await quick({ models: undefined, ...options });
      const recipe = JSON.parse(JSON.stringify(found.recipe));
      expect(fileOf(await train({ data, recipe, workers: 0 }))).toBe(fileOf(found));
      const later = await train({
        data: fresh.map((row) => ({ ...row, extra: row.noise })),
        recipe,
        workers: 0,
      });
      expect(later.recipe.columns).toEqual(recipe.columns);
      expect(later.test.auroc).toBeGreaterThan(0.7);
    },
  );
});
