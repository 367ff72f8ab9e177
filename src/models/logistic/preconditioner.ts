import { paddedWidth, tileBytes } from "../dense/layout.js";
import type { Preconditioner } from "../dense/lbfgs.js";
import type { Network } from "../dense/network.js";
import type { Tiles } from "../dense/rows.js";
import type { Spend } from "../family.js";

/** Keeps the matrix well inside what f32 can invert, even where columns repeat. */
const ridge = 1e-3;

const sampleRows = (width: number) => Math.max(2000, 10 * width);

/** The work of summing a matrix of `width` x `width` products over some rows, and inverting it. */
const matrixWork = (width: number, rows: number) => width ** 2 * (0.04 * rows + 0.15 * width);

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
  const { addLineProducts, invert, transform } = workspace.kernels;
  const width = paddedWidth(sizes[0]);
  const matrix = workspace.allocate(width * width * 4 + 16);
  let count = 0;
  for (let index = 0; index < tiles.length; index += Math.max(1, Math.floor(rows / sampleRows(width)))) {
    const { address, rows: tileRows } = tiles[index];
    const wholeVectors = Math.ceil(tileRows / 4);
    addLineProducts(matrix, address, width, address, width, wholeVectors * 16);
    count += wholeVectors * 4;
  }
  const values = workspace.view(Float32Array, matrix, width * width);
  // Over all rows each column's mean square is 1. Shrinking those that the sample overrates keeps the matrix definite.
  const shrink = Float64Array.from({ length: width }, (_, column) =>
    Math.sqrt(curvature / Math.max(count, values[column * (width + 1)])),
  );
  for (let row = 0; row < width; row++) {
    for (let column = 0; column < width; column++)
      values[row * width + column] *= shrink[row] * shrink[column];
    values[row * (width + 1)] = stiffness[row] + ridge * curvature;
  }
  invert(matrix, width);
  return (output, vector) => transform(output, vector, sizes[1], matrix, 0, width);
}

/** Takes away what all classes' parameters have in common, which changes no probability. */
function centerClasses(values: Float32Array, width: number): void {
  for (let column = 0; column < width; column++) {
    let total = 0;
    for (let at = column; at < values.length; at += width) total += values[at];
    for (let at = column; at < values.length; at += width) values[at] -= (total * width) / values.length;
  }
}

/** Each output's true curvature where the network is now, kept in `matrices`. With one output this is Newton's method. */
function local(network: Network, { tiles, weight }: Tiles, matrices: number, spend: Spend): Preconditioner {
  const { workspace } = network;
  const { addCurvature, invert, transform } = workspace.kernels;
  const [inputs, units] = network.sizes;
  const width = paddedWidth(inputs);
  const matrixBytes = width * width * 4;
  workspace.view(Uint8Array, matrices, units * matrixBytes).fill(0);
  workspace.scoped(() => {
    const scratch = workspace.reserve(tileBytes(inputs));
    for (const { address, rows } of tiles) {
      spend(units * (matrixWork(width, rows) - matrixWork(width, 0)));
      addCurvature(matrices, scratch, network.address, network.parameters, address, rows);
    }
  });
  const penalties = network.layerView(network.penalties, 0);
  for (let matrix = matrices; matrix < matrices + units * matrixBytes; matrix += matrixBytes) {
    spend(matrixWork(width, 0));
    const values = workspace.view(Float32Array, matrix, width * width);
    for (let row = 0; row < width; row++) {
      values[row * (width + 1)] = values[row * (width + 1)] * (1 + ridge) + penalties[row] + 1e-6 * weight;
    }
    invert(matrix, width);
  }
  return (output, vector) => {
    transform(output, vector, units, matrices, matrixBytes, width);
    if (units > 1) centerClasses(network.layerView(output, 0), width);
  };
}

/**
 * The guess at the inverse curvature for each iteration, over standardised columns. At first every row's score is
 * taken to have the given `curvature`. A slow fit then measures the real one, as often as it can without that
 * costing more than its iterations do.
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
  let matrices: number | undefined;
  const period = 6 + Math.ceil((units * matrixWork(width, tiles.rows)) / iterationWork);
  return (iteration) => {
    if (iteration > 0 && iteration % period === 0) {
      matrices ??= network.workspace.reserve(units * width * width * 4 + 16);
      current = local(network, tiles, matrices, spend);
    }
    return current;
  };
}
