import { paddedWidth, panelBytes, tileBytes, tileRows } from "../dense/layout.js";
import type { Preconditioner } from "../dense/lbfgs.js";
import type { Network } from "../dense/network.js";
import type { Tiles } from "../dense/rows.js";
import type { Spend } from "../family.js";

/** Keeps the matrix well inside what f32 can invert, even where columns repeat. */
const ridge = 1e-3;

const sampleRows = (width: number) => Math.max(2000, 10 * width);

/** The work of summing a matrix of `width` x `width` products over some rows, and inverting it. */
const matrixWork = (width: number, rows: number) =>
  width ** 2 * (0.011 * rows + 0.05 * width) + 0.3 * width * rows;

/** Allows for each weight's penalty alone. */
function diagonal(network: Network, stiffness: Float32Array): Preconditioner {
  return (output, vector) => {
    const [target, source] = [output, vector].map((address) => network.layerView(address, 0));
    for (let at = 0; at < target.length; at++) target[at] = source[at] / stiffness[at];
  };
}

/** Allows for the columns' correlations too, judged from tiles spread through the rows. */
function whitening(
  network: Network,
  { tiles, rows }: Tiles,
  stiffness: Float32Array,
  curvature: number,
): Preconditioner {
  const { workspace, sizes } = network;
  const { addSquare, invert, transform } = workspace.kernels;
  const width = paddedWidth(sizes[0]);
  const matrix = workspace.allocate(width * width * 4 + 16);
  const panels = workspace.reserve(panelBytes(width, tileRows));
  let count = 0;
  for (let index = 0; index < tiles.length; index += Math.max(1, Math.floor(rows / sampleRows(width)))) {
    const depth = Math.ceil(tiles[index].rows / 4) * 4;
    addSquare(matrix, panels, tiles[index].address, width, depth);
    count += depth;
  }
  const values = workspace.view(Float32Array, matrix, width * width);
  // Over all rows each column's mean square is 1. Shrinking those that the sample overrates keeps the matrix definite.
  const shrink = Float64Array.from({ length: width }, (_, column) =>
    Math.sqrt(curvature / Math.max(count, values[column * (width + 1)])),
  );
  for (let row = 0; row < width; row++) {
    for (let column = 0; column < row; column++) values[row * width + column] *= shrink[row] * shrink[column];
    values[row * (width + 1)] = stiffness[row] + ridge * curvature;
  }
  invert(matrix, width);
  return (output, vector) => transform(output, vector, sizes[1], matrix, width);
}

/** Takes away what all classes' parameters have in common, which changes no probability. */
function centerClasses(values: Float32Array, width: number): void {
  for (let column = 0; column < width; column++) {
    let total = 0;
    for (let at = column; at < values.length; at += width) total += values[at];
    for (let at = column; at < values.length; at += width) values[at] -= (total * width) / values.length;
  }
}

/**
 * The true curvature where the network is now, kept in `count` matrices: one for each output, or one for them all.
 * With one output this is Newton's method.
 */
function local(
  network: Network,
  { tiles, weight }: Tiles,
  matrices: number,
  count: number,
  spend: Spend,
): Preconditioner {
  const { workspace } = network;
  const { addCurvature, invert, transform } = workspace.kernels;
  const [inputs, units] = network.sizes;
  const width = paddedWidth(inputs);
  const matrixBytes = width * width * 4;
  const share = units / count;
  workspace.view(Uint8Array, matrices, count * matrixBytes).fill(0);
  workspace.scoped(() => {
    const scratch = workspace.reserve(tileBytes(inputs));
    const panels = workspace.reserve(panelBytes(width, tileRows));
    for (const { address, rows } of tiles) {
      spend(count * (matrixWork(width, rows) - matrixWork(width, 0)));
      addCurvature(matrices, count, scratch, panels, network.address, network.parameters, address, rows);
    }
    const penalties = network.layerView(network.penalties, 0);
    for (let matrix = matrices; matrix < matrices + count * matrixBytes; matrix += matrixBytes) {
      spend(matrixWork(width, 0));
      const values = workspace.view(Float32Array, matrix, width * width);
      for (let row = 0; row < width; row++) {
        const at = row * (width + 1);
        values[at] = values[at] * (1 + ridge) + share * (penalties[row] + 1e-6 * weight);
      }
      invert(matrix, width);
    }
  });
  return (output, vector) => {
    for (let index = 0, at = 0; index < count; index++, at += width * 4)
      transform(output + at, vector + at, share, matrices + index * matrixBytes, width);
    if (count > 1) centerClasses(network.layerView(output, 0), width);
  };
}

/**
 * The guess at the inverse curvature for each iteration, over standardised columns. At first every row's score is
 * taken to have the given `curvature`. A slow fit then measures the real one, as often as it can without that
 * costing more than its iterations do. While one for each output is a long way off, they share one.
 */
export function preconditioners(
  network: Network,
  tiles: Tiles,
  curvature: number,
  spend: Spend,
): (iteration: number) => Preconditioner {
  const [inputs, units] = network.sizes;
  const width = paddedWidth(inputs);
  const iterationWork = tiles.rows * network.rowWork;
  const whiteningWork = matrixWork(width, Math.min(tiles.rows, sampleRows(width)));
  const stiffness = network
    .layerView(network.penalties, 0)
    .map((penalty) => curvature + penalty / tiles.weight);
  if (whiteningWork > 25 * iterationWork) {
    const only = diagonal(network, stiffness);
    return () => only;
  }
  spend(whiteningWork);
  let current = whitening(network, tiles, stiffness, curvature);
  const rooms: Record<number, number> = {};
  const periodFor = (count: number) => 6 + Math.ceil((count * matrixWork(width, tiles.rows)) / iterationWork);
  const [period, sharedPeriod] = [periodFor(units), periodFor(1)];
  return (iteration) => {
    const isShared = iteration % sharedPeriod === 0 && iteration + sharedPeriod <= period;
    if (iteration > 0 && (isShared || iteration % period === 0)) {
      const count = isShared ? 1 : units;
      rooms[count] ??= network.workspace.reserve(count * width * width * 4 + 16);
      current = local(network, tiles, rooms[count], count, spend);
    }
    return current;
  };
}
