import { confusionMatrix, randomStream, train, tune } from "darwinfit";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { sweep } from "../../src/metrics/sweep.ts";
import { calibrationPoints } from "../../src/report/curves.ts";
import { settingInfluences } from "../../src/report/influence.ts";

/** Synthetic customers: those who call often leave, if they are on the basic plan. */
function customers(count, seed = 0) {
  const random = randomStream(seed, "customers");
  return Array.from({ length: count }, () => {
    const [calls, plan] = [random.below(10), ["basic", "plus", "gold"][random.below(3)]];
    const leaves = random.uniform() < (calls > 4 && plan === "basic" ? 0.9 : 0.1);
    return { calls, plan, noise: random.normal(), status: leaves ? "left" : "stayed" };
  });
}

async function read(result, options) {
  const text = await result.report(options);
  const { document } = parseHTML(text);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const words = (selector, within) => all(selector, within).map((element) => element.textContent.trim());
  const part = (title) =>
    all("h2, h3")
      .find((heading) => heading.textContent === title)
      ?.closest("figure, section");
  const rows = (title) => all("tbody tr", part(title)).map((row) => words("th, td", row));
  return { text, all, words, part, rows };
}

const [data, testRows] = [customers(600), customers(300, 1)];
const common = { data, target: "status", workers: 0 };
const tree = { ...common, model: "tree", params: { maxDepth: 2 } };

describe("the report of a search", async () => {
  const metric = { costs: { left: { stayed: 200 }, stayed: { left: 20 } } };
  const result = await tune({ ...common, test: testRows, metric, models: ["tree", "logistic"], trials: 30 });
  const report = await read(result);
  const counts = confusionMatrix(
    testRows.map((row) => row.status),
    result.model.predict(testRows),
  );

  test("opens with the test score, its interval and the baselines", () => {
    const { score, interval } = result.test;
    const verdict = report.words("section")[0];
    expect(report.words(".score")).toEqual([`${score.toFixed(3)} test cost per row`]);
    for (const figure of [interval.low, interval.high, ...Object.values(result.baselines)]) {
      expect(verdict).toContain(figure.toFixed(3));
    }
  });

  test("counts what the saved model predicts, at its own threshold and costs", () => {
    const [[caught, missed], [falseAlarms]] = counts;
    expect(report.rows("Confusion matrix").map((row) => row.slice(1).map(Number))).toEqual(counts);
    expect(report.words(".marked td", report.part("Test rows")).map(Number)).toEqual([
      caught,
      missed,
      falseAlarms,
      expect.closeTo((200 * missed + 20 * falseAlarms) / 300, 1),
    ]);
  });

  test("labels the search's scores as selection scores", () => {
    expect(report.part("How the model was found").textContent).toContain("selection scores");
    for (const { family, tunedScore } of result.leaderboard) {
      expect(report.rows("Default against tuned").find(([name]) => name === family)[3]).toBe(
        tunedScore.toFixed(3),
      );
    }
  });

  test("draws inline SVG, and needs nothing from elsewhere", () => {
    for (const title of [
      "Evolution",
      "ROC curve",
      "Precision and recall",
      "Calibration",
      "Which columns matter",
    ]) {
      expect(report.all("svg", report.part(title))).toHaveLength(1);
    }
    expect(report.all("script, link, [src], [href]")).toEqual([]);
    expect(report.text).not.toMatch(/NaN|undefined|\[object/);
  });
});

test("a tree is drawn in the table's own terms, and a run with no search shows none", async () => {
  const report = await read(await train({ ...tree, test: testRows }));
  const callers = data.filter(({ calls, plan }) => calls > 4 && plan === "basic");
  const percent = (part, whole) => Math.round((100 * part.length) / whole.length);
  const leavers = callers.filter(({ status }) => status === "left");
  expect(report.words(".tree p > span:first-child")).toEqual(
    expect.arrayContaining(["All rows", "plan is “basic”", "plan is not “basic”", "calls > 4.5"]),
  );
  expect(report.words(".tree li li li .outcome")).toContain(
    `${percent(callers, data)}% of rows${percent(leavers, callers)}% “left”`,
  );
  expect(report.part("How the model was found")).toBeUndefined();
  expect(report.words("section")[0]).toContain("clearly better than always answering “stayed”");
});

test("a model that learned nothing is not called better than guessing", async () => {
  const report = await read(await train({ ...tree, ignore: ["calls", "plan"] }));
  expect(report.words("section")[0]).toContain("not clearly different from always answering");
});

test("the chosen positive class is the one that thresholds are about", async () => {
  const report = await read(await train({ ...tree, test: testRows, positive: "stayed" }));
  const [, caught, missed] = report.rows("Test rows")[0].map(Number);
  expect(caught + missed).toBe(testRows.filter((row) => row.status === "stayed").length);
});

test("a network's loss curve is drawn", async () => {
  const report = await read(await train({ ...common, model: "mlp", params: { maxIter: 5 } }));
  expect(report.words("text", report.part("How the network learned"))).toContain("Training loss");
});

test("without test rows, the only score is labelled a selection score", async () => {
  const result = await tune({ ...common, testSize: 0, models: ["tree"], trials: 5 });
  const report = await read(result);
  expect(report.words(".score")).toEqual([`${result.selection.score.toFixed(3)} selection AUROC`]);
  expect(report.part("ROC curve")).toBeUndefined();
  expect((await read(await train({ ...tree, testSize: 0 }))).words(".score")).toEqual([]);
});

test("users' text stays text, and the command is quoted for a shell", async () => {
  const odd = `</svg><b x="'">&amp;`;
  const renamed = data.map(({ calls, plan, status }) => ({
    [`${odd}1`]: calls,
    plan: odd + plan,
    [odd]: odd + status,
  }));
  const result = await train({ ...tree, data: renamed, target: odd });
  const report = await read(result, { source: odd, command: ["darwinfit", "it's $HOME.csv", "--seed=1"] });
  expect(report.all("b")).toEqual([]);
  expect(report.words("h1")).toEqual([`Predicting “${odd}”`]);
  expect(report.words("svg text")).toContain(`${odd}1`);
  expect(report.words("pre")).toEqual(["darwinfit 'it'\\''s $HOME.csv' --seed=1"]);
});

test("a report of 26 classes and many test rows lists every class and stays small", async () => {
  const random = randomStream(0, "letters");
  const letters = Array.from({ length: 30_000 }, (_, row) => ({
    x: (row % 26) + random.normal(),
    letter: String.fromCharCode(65 + (row % 26)),
  }));
  const report = await read(
    await train({ ...tree, params: { maxDepth: 7 }, data: letters, target: "letter", testSize: 0.9 }),
  );
  expect(report.words("details tbody th", report.part("The weakest classes"))).toHaveLength(26 + 2);
  expect(report.text.length).toBeLessThan(300_000);
});

test("calibration follows the diagonal for true probabilities, and leaves it for squared ones", () => {
  const random = randomStream(0, "calibration");
  const truth = new Float64Array(20_000).map(() => random.uniform());
  const labels = Int32Array.from(truth, (probability) => Number(random.uniform() > probability));
  const worstGap = (data) => {
    const points = calibrationPoints(
      sweep({ labels, probabilities: { data, columns: 1 } }, 0),
      labels.length,
    );
    return Math.max(...points.map(([predicted, observed]) => Math.abs(predicted - observed)));
  };
  expect(worstGap(truth)).toBeLessThan(0.04);
  expect(worstGap(truth.map((probability) => probability ** 2))).toBeGreaterThan(0.2);
});

test("a setting with a best value in mid-range is found to matter, and an idle one is not", () => {
  const random = randomStream(0, "trials");
  const trials = Array.from({ length: 200 }, () => {
    const params = { idle: random.uniform(), leaf: { fraction: random.uniform() } };
    return { family: "tree", status: "complete", params, score: (params.leaf.fraction - 0.5) ** 2 };
  });
  const [leaf, idle] = settingInfluences(trials, { direction: "minimize" });
  expect(leaf).toMatchObject({ setting: "leaf", best: { fraction: expect.closeTo(0.5, 1) } });
  expect(leaf.share).toBeGreaterThan(0.8);
  expect(idle.share).toBeLessThan(0.05);
});
