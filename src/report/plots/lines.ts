import { dot, line, type ScaleOptions } from "@observablehq/plot";
import type { Point } from "../curves.js";
import { formatNumber } from "../format.js";
import type { Markup } from "../html.js";
import { type Canvas, colourAt, draw, grey } from "./canvas.js";

export interface Series {
  /** A series without a name stays out of the legend. */
  readonly name?: string;
  readonly points: readonly Point[];
  /** A guide is a dashed grey line to compare with; a faint series is one of a crowd; a scatter has no line. */
  readonly look?: "guide" | "faint" | "dots" | "scatter";
  readonly curve?: "step-before" | "step-after";
}

export interface Axis {
  readonly label?: string;
  readonly log?: boolean;
  /** Runs from 0% to 100%. */
  readonly share?: boolean;
}

export interface LineChart {
  readonly title?: string;
  readonly x?: Axis;
  readonly y?: Axis;
  readonly series: readonly Series[];
}

const mostPoints = 2000;
const mostDottedPoints = 12;

/** Of each stretch of a long line, keeps the lowest and the highest point, so that no spike is lost. */
function extremes(points: readonly Point[]): readonly Point[] {
  if (points.length <= mostPoints) return points;
  const stretch = Math.ceil((2 * points.length) / mostPoints);
  const kept = new Set([0, points.length - 1]);
  for (let start = 0; start < points.length; start += stretch) {
    const heights = points.slice(start, start + stretch).map((point) => point[1]);
    kept
      .add(start + heights.indexOf(Math.min(...heights)))
      .add(start + heights.indexOf(Math.max(...heights)));
  }
  return points.filter((_, index) => kept.has(index));
}

function scaleOf({ label, log, share }: Axis, values: readonly number[]): ScaleOptions {
  const common = { label: label ?? null, grid: true, ticks: 5 };
  if (share) return { ...common, domain: [0, 1], tickFormat: ".0%" };
  if (log) return { ...common, type: "log", tickFormat: ",~g" };
  const distinct = [...new Set(values)];
  const isShortCount = distinct.every(
    (value) => Number.isInteger(value) && Math.abs(value - distinct[0]) < 6,
  );
  const ticks = isShortCount || distinct.length === 1 ? { ticks: distinct, tickFormat: formatNumber } : {};
  return { ...common, type: "linear", ...ticks };
}

export function drawLines(canvas: Canvas, { title, x = {}, y = {}, series }: LineChart): Markup {
  const isDrawable = (value: number, { log }: Axis) => Number.isFinite(value) && (!log || value > 0);
  let coloured = 0;
  const drawn = series.map((each) => ({
    ...each,
    points: extremes(each.points.filter((point) => isDrawable(point[0], x) && isDrawable(point[1], y))),
    colour: each.look === "guide" || each.look === "faint" ? grey : colourAt(coloured++),
  }));
  const greyFirst = drawn.toSorted(
    (first, second) => Number(second.colour === grey) - Number(first.colour === grey),
  );
  const marks = greyFirst.flatMap(({ points, colour, look, curve }) => [
    look === "scatter"
      ? null
      : line(points, {
          stroke: colour,
          curve,
          strokeWidth: colour === grey ? 1.2 : 2,
          strokeOpacity: look === "faint" ? 0.4 : undefined,
          strokeDasharray: look === "guide" ? "4 4" : undefined,
        }),
    look === "dots" || look === "scatter" || (!look && !curve && points.length <= mostDottedPoints)
      ? dot(points, { fill: colour })
      : null,
  ]);
  const values = (axis: 0 | 1) => drawn.flatMap(({ points }) => points.map((point) => point[axis]));
  return draw(canvas, {
    title,
    legend: drawn.flatMap(({ name, colour }) => (name ? { name, colour } : [])),
    marginLeft: y.share ? 58 : 68,
    x: scaleOf(x, values(0)),
    y: { ...scaleOf(y, values(1)), nice: !y.log },
    marks,
  });
}
