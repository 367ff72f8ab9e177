import { barX, dot, ruleX, ruleY, text } from "@observablehq/plot";
import { shortened } from "../../core/wording.js";
import type { Interval } from "../../metrics/interval.js";
import { formatScore } from "../format.js";
import type { Markup } from "../html.js";
import { type Canvas, characterWidth, colourAt, draw, grey } from "./canvas.js";

export interface NamedValue {
  readonly name: string;
  readonly value: number;
}

const longestName = 22;
const byPosition = (_: unknown, index: number) => index;

/** One named line for each value. Names are placed by position, since two may be the same once shortened. */
function namedRows(rows: readonly NamedValue[], rowHeight: number) {
  const names = rows.map(({ name }) => shortened(name, longestName));
  return {
    innerHeight: rows.length * rowHeight,
    marginLeft: 14 + characterWidth * Math.max(...names.map((name) => name.length)),
    y: { type: "band", label: null, padding: 0.25, tickFormat: (index: number) => names[index] },
  } as const;
}

export function drawBars(canvas: Canvas, rows: readonly NamedValue[], label: string): Markup {
  const end = ({ value }: NamedValue) => Math.max(0, value);
  return draw(canvas, {
    ...namedRows(rows, 24),
    marginRight: 52,
    x: { label, grid: true, ticks: 3 },
    marks: [
      barX(rows, { x: "value", y: byPosition, fill: colourAt(0), title: "name" }),
      ruleX([0], { stroke: grey }),
      text(rows, {
        x: end,
        y: byPosition,
        text: ({ value }) => formatScore(value),
        textAnchor: "start",
        dx: 6,
      }),
    ],
  });
}

/** The first row is the model, with its interval; the others are what it is compared with. */
export function drawComparison(
  canvas: Canvas,
  rows: readonly NamedValue[],
  label: string,
  interval?: Interval,
): Markup {
  const colour = (_: unknown, index: number) => (index === 0 ? colourAt(0) : grey);
  const whisker = {
    x1: "low",
    x2: "high",
    y: () => 0,
    stroke: colourAt(0),
    strokeWidth: 8,
    strokeOpacity: 0.35,
  };
  return draw(canvas, {
    ...namedRows(rows, 44),
    x: { label, grid: true, ticks: 4, inset: 22 },
    marks: [
      interval ? ruleY([interval], whisker) : null,
      dot(rows, { x: "value", y: byPosition, fill: colour, r: 5 }),
      text(rows, {
        x: "value",
        y: byPosition,
        text: ({ value }) => formatScore(value),
        dy: -15,
        fontWeight: 600,
      }),
    ],
  });
}
