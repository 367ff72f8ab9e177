import { indices } from "../core/arrays.js";
import { InputError } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import { checkFinite, type MatrixLike, toMatrix, toRows } from "../core/matrix.js";
import { resolveOptions } from "../core/options.js";
import { randomStream } from "../core/random.js";
import { type PlotOptions, plotOptions } from "./plot-lines.js";
import { loadPlotter } from "./plots/load.js";

const cellsPerSide = 190;
const mostPoints = 3000;

/** The position of a cell's edge along one column's range, which has a margin on both sides. */
function edges(rows: readonly number[][], column: number): (cell: number) => number {
  const lowest = rows.reduce((least, row) => Math.min(least, row[column]), Infinity);
  const span = rows.reduce((most, row) => Math.max(most, row[column] - lowest), 0) || 1;
  return (cell) => lowest + span * ((1.16 * cell) / cellsPerSide - 0.08);
}

/**
 * The regions that a model of two columns gives to each class, under the rows themselves, as SVG. It predicts a
 * grid of about 36,000 points, and shows at most 3,000 rows.
 *
 * @example
 * const { X, y } = makeMoons({ rows: 300, noise: 0.2 });
 * await plotDecisionBoundary(mlp().fit(X, y), X, y);
 */
export async function plotDecisionBoundary<Class extends Label>(
  model: { readonly classes: readonly Class[]; predict(rows: number[][]): Class[] },
  X: MatrixLike,
  y: ArrayLike<Class>,
  options?: PlotOptions,
): Promise<string> {
  const labelling = resolveOptions("plotDecisionBoundary", plotOptions, options);
  const matrix = toMatrix(X, 2);
  checkFinite(matrix, false);
  if (matrix.rows === 0 || matrix.rows !== y?.length) {
    throw new InputError(
      `X has ${matrix.rows} rows and y has ${y?.length}; give the same number, and at least one.`,
    );
  }
  const rows = toRows(matrix);
  const [xAt, yAt] = [edges(rows, 0), edges(rows, 1)];
  const classes = [...new Set([...model.classes, ...Array.from(y)])];
  const cells = Array.from({ length: cellsPerSide }, (_, cell) => cell);
  const regions = cells.flatMap((line) => {
    const labels = model.predict(cells.map((cell) => [xAt(cell + 0.5), yAt(line + 0.5)]));
    const starts = cells.filter((cell) => labels[cell] !== labels[cell - 1]);
    return starts.map((start, run) => ({
      x1: xAt(start),
      x2: xAt(starts[run + 1] ?? cellsPerSide),
      y1: yAt(line),
      y2: yAt(line + 1),
      label: classes.indexOf(labels[start]),
    }));
  });
  const shown = randomStream(0, "plot").shuffle(indices(rows.length)).subarray(0, mostPoints);
  const points = Array.from(shown, (row) => ({
    x: rows[row][0],
    y: rows[row][1],
    label: classes.indexOf(y[row]),
  }));
  const plotter = await loadPlotter({ standalone: true });
  return plotter.boundary({ ...labelling, classes: classes.map(String), regions, points }).text;
}
