import { drawBars, drawComparison } from "./bars.js";
import type { Canvas } from "./canvas.js";
import { drawBoundary, drawConfusion } from "./grids.js";
import { drawLines } from "./lines.js";

/** Every kind of plot, on one canvas. */
export function createPlotter(canvas: Canvas) {
  return {
    lines: drawLines.bind(null, canvas),
    bars: drawBars.bind(null, canvas),
    comparison: drawComparison.bind(null, canvas),
    confusion: drawConfusion.bind(null, canvas),
    boundary: drawBoundary.bind(null, canvas),
  };
}

export type Plotter = ReturnType<typeof createPlotter>;
