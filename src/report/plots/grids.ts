import { cell, dot, frame, rect, text } from "@observablehq/plot";
import { shortened } from "../../core/wording.js";
import { formatNumber } from "../format.js";
import type { Markup } from "../html.js";
import { type Canvas, characterWidth, colourAt, draw, grey } from "./canvas.js";

/** A confusion matrix too large for a table. Mistakes are shaded against the largest mistake, or none would show. */
export function drawConfusion(
  canvas: Canvas,
  confusion: readonly number[][],
  classes: readonly string[],
): Markup {
  const cells = confusion.flatMap((counts, actual) => {
    const total = counts.reduce((sum, count) => sum + count);
    return counts.flatMap((count, predicted) =>
      count > 0 ? { actual, predicted, count, share: count / total } : [],
    );
  });
  type Cell = (typeof cells)[number];
  const isRight = ({ actual, predicted }: Cell) => actual === predicted;
  const worst = Math.max(...cells.map((each) => (isRight(each) ? 0 : each.share)));
  const showsCounts = classes.length <= 10;
  const names = classes.map((name) => shortened(name, 10));
  const longest = Math.max(...names.map((name) => name.length));
  const margin = 34 + longest * characterWidth;
  const axis = {
    type: "band",
    domain: [...names.keys()],
    padding: 0.08,
    tickFormat: (at: number) => names[at],
  } as const;
  return draw(canvas, {
    innerHeight: Math.max(410 - margin, 12.5 * names.length),
    width: Math.max(420, 12.5 * names.length + margin + 10),
    marginLeft: margin,
    marginRight: 10,
    marginBottom: longest > 1 ? margin : 44,
    x: { ...axis, label: "Predicted", tickRotate: longest > 1 ? -90 : 0 },
    y: { ...axis, label: "Actual" },
    opacity: { type: "identity" },
    marks: [
      frame({ stroke: grey, strokeOpacity: 0.4 }),
      cell(cells, {
        x: "predicted",
        y: "actual",
        fill: (each: Cell) => colourAt(isRight(each) ? 0 : 1),
        fillOpacity: (each: Cell) =>
          Math.round(15 + (isRight(each) ? 65 * each.share : (45 * each.share) / worst)) / 100,
        title: (each: Cell) =>
          `${classes[each.actual]} → ${classes[each.predicted]}: ${formatNumber(each.count)}`,
      }),
      showsCounts
        ? text(cells, {
            x: "predicted",
            y: "actual",
            text: (each: Cell) => formatNumber(Math.round(each.count)),
            fontSize: 10,
          })
        : null,
    ],
  });
}

/** Classes are given by position. */
export interface Boundary {
  readonly title?: string;
  readonly xLabel?: string;
  readonly yLabel?: string;
  readonly classes: readonly string[];
  readonly regions: readonly { x1: number; x2: number; y1: number; y2: number; label: number }[];
  readonly points: readonly { x: number; y: number; label: number }[];
}

export function drawBoundary(
  canvas: Canvas,
  { title, xLabel, yLabel, classes, regions, points }: Boundary,
): Markup {
  const fill = ({ label }: { label: number }) => colourAt(label);
  return draw(canvas, {
    title,
    legend: classes.map((name, label) => ({ name, colour: colourAt(label) })),
    innerHeight: 380,
    x: { label: xLabel ?? null },
    y: { label: yLabel ?? null },
    marks: [
      rect(regions, {
        x1: "x1",
        x2: "x2",
        y1: "y1",
        y2: "y2",
        fill,
        fillOpacity: 0.2,
        shapeRendering: "crispEdges",
      }),
      dot(points, { x: "x", y: "y", fill, stroke: "#fff", strokeWidth: 0.7, r: 3.5 }),
    ],
  });
}
