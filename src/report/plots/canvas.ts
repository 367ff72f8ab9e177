import { type Markish, type PlotOptions, plot, text } from "@observablehq/plot";
import { shortened } from "../../core/wording.js";
import { Markup } from "../html.js";

/** Where plots are drawn. A standalone one has its own colours; one in a page takes the page's. */
export interface Canvas {
  readonly document: Document;
  readonly standalone: boolean;
}

export interface LegendEntry {
  readonly name: string;
  readonly colour: string;
}

export interface Drawing extends Omit<PlotOptions, "title" | "legend"> {
  readonly title?: string;
  readonly legend?: readonly LegendEntry[];
  /** The height of the area inside the axes. */
  readonly innerHeight?: number;
}

/** Distinct on both light and dark backgrounds. */
const palette = ["#3b7ddd", "#e8833a", "#2fa37c", "#d6558f", "#9470dc", "#b39a1e", "#35aec9", "#a9705a"];
export const colourAt = (index: number) => palette[index % palette.length];
export const grey = "#8b94a1";

const lineHeight = 19;
/** Text cannot be measured outside a browser, so layout assumes a generous width. */
export const characterWidth = 7.4;

function legendMarks(entries: readonly LegendEntry[], width: number) {
  const places: { entry: LegendEntry; line: number; left: number }[] = [];
  let line = 0;
  let left = 0;
  for (const { name, colour } of entries) {
    const entry = { colour, name: shortened(name, Math.floor(width / characterWidth) - 4) };
    const needed = 16 + entry.name.length * characterWidth;
    if (left > 0 && left + needed > width) [line, left] = [line + 1, 0];
    places.push({ entry, line, left });
    left += needed + 20;
  }
  const lines = entries.length > 0 ? line + 1 : 0;
  const marks = places.flatMap(({ entry, line, left }): Markish[] => {
    const place = { frameAnchor: "top-left", dy: (line - lines) * lineHeight - 6 } as const;
    return [
      text(["●"], { ...place, dx: left, fill: entry.colour }),
      text([entry.name], { ...place, dx: left + 16 }),
    ];
  });
  return { lines, marks };
}

/** Draws one SVG. Title and legend are marks, since Plot's own are HTML beside the picture. */
export function draw({ document, standalone }: Canvas, drawing: Drawing): Markup {
  const { title, legend = [], innerHeight = standalone ? 320 : 230, marks = [], ...options } = drawing;
  const { width = standalone ? 640 : 420, marginLeft = 58, marginRight = 24, marginBottom = 44 } = options;
  const key = legendMarks(legend, width - marginLeft - marginRight);
  const marginTop = 16 + key.lines * lineHeight + (title ? 32 : 0);
  const heading = { frameAnchor: "top-left", dy: 12 - marginTop, fontSize: 16, fontWeight: 600 } as const;
  const axis = { labelAnchor: "center", labelArrow: "none", tickSize: 0, tickPadding: 6 } as const;
  const svg = plot({
    ...options,
    document,
    className: "plot",
    width,
    height: marginTop + innerHeight + marginBottom,
    marginTop,
    marginLeft,
    marginRight,
    marginBottom,
    x: { ...axis, labelOffset: marginBottom - 6, ...options.x },
    y: { ...axis, ...options.y },
    marks: [...marks, ...key.marks, title ? text([title], heading) : null],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("font-size", "13");
  if (standalone) svg.setAttribute("style", "background:#fff;color:#1c2430");
  // XML, unlike HTML, knows neither control characters nor this entity.
  return new Markup(svg.outerHTML.replaceAll("&nbsp;", "&#160;").replace(/[^\P{Cc}\n]/gu, "�"));
}
