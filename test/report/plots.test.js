import {
  auroc,
  InputError,
  makeMoons,
  plotDecisionBoundary,
  plotEvolution,
  plotLearningCurve,
  plotLines,
  plotLoss,
  plotRoc,
} from "darwinfit";
import { DOMParser } from "linkedom";
import { expect, test } from "vitest";

const parse = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml");
const words = (svg) => [...parse(svg).querySelectorAll("text")].map((text) => text.textContent);

/** The pixels of each line, with y growing downwards. */
const lines = (svg) =>
  [...parse(svg).querySelectorAll('[aria-label="line"] path')].map((path) =>
    path
      .getAttribute("d")
      .split(/[ML]/)
      .slice(1)
      .map((point) => point.split(",").map(Number)),
  );

test("a plot is a standalone SVG whose lines are to scale", async () => {
  const svg = await plotLines({ profit: [0, 3, 1] }, { title: "Trading", xLabel: "Day", yLabel: "Gain" });
  expect(parse(svg).documentElement.getAttribute("xmlns")).toBe("http://www.w3.org/2000/svg");
  expect(words(svg)).toEqual(expect.arrayContaining(["profit", "Trading", "Day", "Gain"]));
  const [[start, peak, end]] = lines(svg);
  expect((start[1] - peak[1]) / (start[1] - end[1])).toBeCloseTo(3, 3);
});

test("a logarithmic axis spaces powers evenly, and leaves out what it cannot show", async () => {
  const [points] = lines(
    await plotLines(
      {
        time: [
          [0, 1],
          [1, 1],
          [10, 2],
          [100, 3],
        ],
      },
      { logX: true },
    ),
  );
  expect(points).toHaveLength(3);
  expect(points[1][0] - points[0][0]).toBeCloseTo(points[2][0] - points[1][0], 3);
});

test("a long line stays small and keeps a lone spike", async () => {
  const svg = await plotLines({ flat: new Float64Array(200_000).fill(1, 77_777, 77_778) });
  expect(svg.length).toBeLessThan(50_000);
  expect(new Set(lines(svg)[0].map(([, y]) => y)).size).toBe(2);
});

test("names stay text", async () => {
  const name = "</svg><script>&";
  const svg = await plotLines({ [name]: [1, 2] }, { title: name, xLabel: name });
  expect(svg).not.toContain("<script");
  expect(words(svg).filter((word) => word === name)).toHaveLength(3);
});

test.each([
  [plotLoss, { lossCurve: [3, 2], validationScores: [0, 1] }, ["Training loss", "Validation score"]],
  [plotLoss, { lossCurve: [3, 2], validationScores: [-3, -2] }, ["Training loss", "Validation loss"]],
  [plotLoss, { lossCurve: [3, 2] }, ["Training loss"]],
  [plotEvolution, [{ generation: 0, min: 0, mean: 1, max: 2 }], ["Maximum", "Mean", "Minimum"]],
  [plotLearningCurve, [{ rows: 10, train: 1, validation: 0.5 }], ["Training", "Validation"]],
])("each curve is drawn and named (%#)", async (plot, given, names) => {
  const svg = await plot(given);
  expect(lines(svg)).toHaveLength(names.length);
  expect(words(svg)).toEqual(expect.arrayContaining(names));
});

test("the area under a drawn ROC curve of many rows is the AUROC in its legend", async () => {
  const { X, y } = makeMoons({ rows: 50_000, noise: 0.3 });
  const scores = X.map(([x]) => x);
  const svg = await plotRoc(y, { x: scores });
  const [[[left, bottom], [right, top]], curve] = lines(svg);
  const area = curve
    .slice(1)
    .reduce((total, [x, y], at) => total + (x - curve[at][0]) * (bottom - (y + curve[at][1]) / 2), 0);
  expect(area / (right - left) / (bottom - top)).toBeCloseTo(auroc(y, scores), 3);
  expect(words(svg)).toContain(`x (AUROC ${auroc(y, scores).toFixed(3)})`);
  expect(curve.length).toBeLessThan(600);
});

test("each row lies in a region of its own colour when the model is right about it", async () => {
  const model = { classes: ["a", "b"], predict: (rows) => rows.map(([x, y]) => (y > 2 * x ? "b" : "a")) };
  const X = [
    [0, 1],
    [1, 1],
    [1, 5],
    [3, 5],
  ];
  const svg = parse(await plotDecisionBoundary(model, X, model.predict(X)));
  const numbers = (element, ...names) => names.map((name) => Number(element.getAttribute(name)));
  const dots = [...svg.querySelectorAll("circle")];
  expect(new Set(dots.map((dot) => dot.getAttribute("fill"))).size).toBe(2);
  for (const dot of dots) {
    const [x, y] = numbers(dot, "cx", "cy");
    const region = [...svg.querySelectorAll("rect")].find((rect) => {
      const [left, top, width, height] = numbers(rect, "x", "y", "width", "height");
      return x >= left && x <= left + width && y >= top && y <= top + height;
    });
    expect(region.getAttribute("fill")).toBe(dot.getAttribute("fill"));
  }
});

test.each([
  [() => plotLines({}), /no numbers to draw/],
  [() => plotLines({ a: [1] }, { tilte: "A" }), /Did you mean "title"/],
  [() => plotLoss({}), /lossCurve must be an array/],
  [() => plotRoc([0, 1], [0.1, 0.9]), /by the model's name/],
  [() => plotDecisionBoundary({}, [[1, 2, 3]], [0]), /3 columns, but 2/],
])("bad input is refused in words (%#)", async (call, message) => {
  await expect(call()).rejects.toThrow(InputError);
  await expect(call()).rejects.toThrow(message);
});
