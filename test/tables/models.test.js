import { driftNotices, evaluate, logisticRegression, randomStream, toTable, train, tune } from "darwinfit";
import { loadModel } from "darwinfit/predict";
import { describe, expect, test } from "vitest";
import { customers, toCsv } from "../support/customers.js";
import { count, read } from "./support.js";

const rows = customers();
const fit = (data, model = "logistic", options = {}) => train({ data, target: "churn", model, ...options });
const { model } = await fit(rows);
const fresh = customers(40, 1);
const expected = model.predictProba(fresh);

describe("a model of a table", () => {
  test("matches columns by name, in any order, case and spacing, and takes cells as text", async () => {
    const retyped = fresh.map(({ tenure, plan, charge, noise }) => ({
      extra: 1,
      NOISE: noise,
      " Charge": String(charge).replace(".", ","),
      Plan: `${plan.toUpperCase()} `,
      tenure: String(tenure),
    }));
    expect(model.predictProba(retyped)).toEqual(expected);
    expect(loadModel(JSON.parse(JSON.stringify(model))).predictProba(retyped)).toEqual(expected);
    expect(model.predictProba(await read(toCsv(fresh)))).toEqual(expected);
  });

  test("scores rows whose numbers and dates are ambiguous in the style of training, as it predicts them", async () => {
    const random = randomStream(0, "styles");
    const written = Array.from({ length: 300 }, () => {
      const [thousands, month] = [1 + random.below(9), 1 + random.below(12)];
      return {
        amount: `${thousands}.000,5`,
        since: `${month}/${1 + random.below(28)}/2024`,
        churn: thousands + month > 11 ? "yes" : "no",
      };
    });
    const { model } = await fit(written);
    const ambiguous = [2, 4, 6, 9].map((size) => ({
      amount: `${size}.500`,
      since: `${size}/1/2024`,
      churn: size > 5 ? "yes" : "no",
    }));
    const clear = ambiguous.map((row, index) => ({
      ...row,
      amount: [2500, 4500, 6500, 9500][index],
      since: `2024-0${row.since[0]}-01`,
    }));
    expect(evaluate(model, ambiguous)).toEqual(evaluate(model, clear));
    const typedAlone = toTable(ambiguous, { dateOrder: "mdy" });
    expect(model.predictProba(typedAlone)).toEqual(model.predictProba(clear));
  });

  test("reads times as seconds in any spelling, but only in a column that was trained on times", async () => {
    const asTime = (minutes) => `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
    const withTimes = (given, write) => given.map((row) => ({ ...row, tenure: write(20 * row.tenure) }));
    const inSeconds = (minutes) => 60 * minutes;
    const timed = loadModel(JSON.parse(JSON.stringify((await fit(withTimes(rows, asTime))).model)));
    const plain = (await fit(withTimes(rows, inSeconds))).model;
    const wanted = plain.predictProba(withTimes(fresh, inSeconds));
    for (const write of [asTime, (minutes) => `${asTime(minutes)}:00`, inSeconds]) {
      expect(timed.predictProba(withTimes(fresh, write))).toEqual(wanted);
      expect(timed.predictProba(await read(toCsv(withTimes(fresh, write))))).toEqual(wanted);
    }
    const unknown = plain.predictProba(withTimes(fresh, () => null));
    expect(plain.predictProba(withTimes(fresh, asTime))).toEqual(unknown);
    expect(plain.predictProba(await read(toCsv(withTimes(fresh, asTime))))).toEqual(unknown);
  });

  test("evaluate tells of an unreadable cell once", () => {
    const notices = [];
    evaluate(model, fresh.with(3, { ...fresh[3], charge: "oops" }), {
      onNotice: (each) => notices.push(each),
    });
    expect(notices.filter((notice) => notice.includes("oops"))).toHaveLength(1);
  });

  test("refuses a row that JSON cannot hold in words", () => {
    expect(() => model.predict([[1n]])).toThrow("Row 0 must be an object");
  });

  test("names a column that it needs and does not get", () => {
    expect(() => model.predict(fresh.map(({ plan, ...rest }) => rest))).toThrow('lacks: "plan"');
  });

  test("reads a cell that holds only a space as missing, not 0", () => {
    const [space, missing, zero] = model.predictProba(
      [" ", null, 0].map((charge) => ({ ...fresh[0], charge })),
    );
    expect(space).toEqual(missing);
    expect(space).not.toEqual(zero);
  });

  test("predicts a new category as unknown, and counts it in a notice", () => {
    const strange = ["iron", "wood", "iron"].map((plan) => ({ ...fresh[0], plan }));
    const [iron, wood] = model.predictProba(strange);
    expect(iron).toEqual(wood);
    expect(driftNotices(model, strange)).toEqual([
      expect.stringMatching(/"plan" has 3 rows with a new category.*"iron", "wood"/),
    ]);
  });

  test("notices a change of units and a rise in missing values, and nothing in rows like training's", () => {
    expect(driftNotices(model, customers(2000, 2))).toEqual([]);
    const changed = fresh.map((row, index) => ({
      ...row,
      charge: row.charge * 100,
      tenure: row.tenure / 12,
      noise: index % 2 ? null : 0,
    }));
    expect(driftNotices(model, changed).join("\n")).toMatch(
      /"tenure".*unit.*\n.*"charge".*unit.*\n.*"noise" is missing in 50%/,
    );
  });

  test("treats __proto__ and constructor as ordinary names", async () => {
    const text = toCsv(rows).replace("tenure", "__proto__").replace("plan", "constructor");
    const renamed = loadModel(JSON.parse(JSON.stringify((await fit(await read(text))).model)));
    const json = JSON.stringify(fresh).replaceAll("tenure", "__proto__").replaceAll("plan", "constructor");
    expect(renamed.predictProba(JSON.parse(json))).toEqual(expected);
    expect(renamed.predictProba(await read(json))).toEqual(expected);
  });

  test("does not depend on a column's unit or offset", async () => {
    const moved = (data) =>
      data.map((row) => ({ ...row, charge: row.charge * 1e-200, tenure: row.tenure + 1e12 }));
    const probabilities = (await fit(moved(rows))).model.predictProba(moved(fresh));
    for (const [row, [first]] of probabilities.entries()) expect(first).toBeCloseTo(expected[row][0], 4);
  });
});

describe("the target", () => {
  test("keeps its spelling; padded and recased labels are one, and rows with none are left out", async () => {
    const notices = [];
    const spelled = rows.map((row, index) => ({
      ...row,
      churn: [`${row.churn} `, row.churn.toUpperCase(), ""][index] ?? row.churn,
    }));
    const result = await fit(await read(toCsv(spelled)), "tree", {
      onNotice: (notice) => notices.push(notice),
    });
    expect(result.model.classes).toEqual(["No", "Yes"]);
    expect(notices.join(" ")).toContain("1 row with no label");
  });

  test.each([
    [-1, 1],
    [false, true],
  ])("gives labels such as %s and %s back as they were given", async (no, yes) => {
    const result = await fit(rows.map((row) => ({ ...row, churn: row.churn === "Yes" ? yes : no })));
    expect([result.model.classes, result.positive]).toEqual([[no, yes], yes]);
  });

  test.each([
    [() => "Yes", /only one class/],
    [(row) => (row.churn === "Yes" ? "x" : ""), /empty cell is no label/],
    [(row) => row.noise, /regression/],
    [(_, index) => `order ${index}`, /nearly every row/],
  ])("is refused if it holds no classes: %#", async (labelOf, message) => {
    await expect(fit(rows.map((row, index) => ({ ...row, churn: labelOf(row, index) })))).rejects.toThrow(
      message,
    );
  });
});

describe.each(["logistic", "boosting", "forest"])("encoding for %s", (family) => {
  const params = family === "forest" ? { nEstimators: 20 } : {};

  test("learns from a category of thousands of values, and is not misled by one that is noise", async () => {
    const random = randomStream(0, "shops");
    const data = count(12_000, () => {
      const shop = random.below(1500);
      return {
        shop: `s${shop}`,
        street: `t${random.below(7000)}`,
        churn: random.uniform() < (shop % 2 ? 0.9 : 0.1),
      };
    });
    const { test: scores, model: fitted } = await fit(data, family, { params });
    expect(scores.auroc).toBeGreaterThan(0.86);
    expect(fitted.toJSON().encoders[0].length).toBeLessThan(6);
  });

  test("learns the weekend from dates", async () => {
    const data = count(700, (day) => new Date(Date.UTC(2022, 0, day))).map((date) => ({
      date,
      churn: date.getUTCDay() % 6 === 0,
    }));
    const { model: fitted } = await fit(data, family, { params });
    expect(fitted.predict([{ date: "2023-06-17" }, { date: "21 June 2023" }])).toEqual([true, false]);
    expect(() => fitted.predict([{ date: "01/02/2023" }])).toThrow("day or the month");
  });
});

describe("explain", () => {
  test("a cell's effect is the change from the mean over its column's training values", () => {
    const [row] = fresh;
    const [{ prediction, probability, reasons }] = model.explain([row]);
    const { levels, counts } = model.toJSON().inputs.find(({ name }) => name === "plan");
    const label = model.classes.indexOf(prediction);
    const others = model.predictProba(levels.map((plan) => ({ ...row, plan })));
    const mean = others.reduce((total, each, level) => total + (each[label] * counts[level]) / 300, 0);
    expect([prediction, probability]).toEqual([model.predict([row])[0], expected[0][label]]);
    expect(reasons.find(({ column }) => column === "plan").effect).toBeCloseTo(probability - mean, 12);
  });

  test.each(["tree", "forest", "boosting", "svm", "mlp", "a blend"])(
    "finds the one column that decides, for %s",
    async (family) => {
      const data = rows.map((row) => ({ ...row, churn: row.tenure < 30 ? "Yes" : "No" }));
      const options = { keep: ["tenure"], workers: 0 };
      const result = await (family === "a blend"
        ? tune({ data, target: "churn", trials: 6, ...options })
        : fit(data, family, options));
      for (const { reasons } of result.model.explain(
        toTable(fresh.filter(({ tenure }) => Math.abs(tenure - 30) > 15)),
      )) {
        expect(reasons[0].column).toBe("tenure");
        expect(reasons[0].effect).toBeGreaterThan(0.2);
      }
    },
  );

  test("needs a model that knows its columns", () => {
    expect(() =>
      logisticRegression()
        .fit([[0], [1]], [0, 1])
        .explain([[1]]),
    ).toThrow("knows no columns");
  });
});

describe("darwinfit/predict", () => {
  test.each([
    ["an input that does not exist", (file) => Object.assign(file.encoders[0][0], { input: 99 })],
    ["a huge declared width", (file) => file.encoders[0].push({ kind: "oneHot", input: 0, count: 2 ** 40 })],
    ["a scale of 0", (file) => Object.assign(file.encoders[0][0], { scale: 0 })],
    ["no fill before a network", (file) => delete file.encoders[0][0].fill],
    ["levels without counts", (file) => file.inputs[1].counts.pop()],
  ])("refuses a model file with %s", (_, damage) => {
    const file = model.toJSON();
    damage(file);
    expect(() => loadModel(file)).toThrow("damaged");
  });
});
