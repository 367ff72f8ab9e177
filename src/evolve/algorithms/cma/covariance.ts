/**
 * A covariance matrix and its Cholesky factor, as lower triangles row after row, or as diagonals if it is
 * separable. The factor adapts as well as eigenvectors do (Krause, Arbonès and Igel, 2016) and costs far less.
 */
export interface Covariance {
  readonly length: number;
  readonly separable: boolean;
  readonly values: Float64Array;
  readonly factor: Float64Array;
}

const firstColumn = ({ separable }: Covariance, row: number) => (separable ? row : 0);

/** Where a row's column 0 is stored, or would be. */
const rowStart = ({ separable }: Covariance, row: number) => (separable ? 0 : (row * (row + 1)) >> 1);

export function identity(length: number, separable: boolean): Covariance {
  const count = separable ? length : (length * (length + 1)) / 2;
  const covariance = { length, separable, values: new Float64Array(count), factor: new Float64Array(count) };
  for (let row = 0; row < length; row++) covariance.values[rowStart(covariance, row) + row] = 1;
  covariance.factor.set(covariance.values);
  return covariance;
}

export function variance(covariance: Covariance, row: number): number {
  return covariance.values[rowStart(covariance, row) + row];
}

/** Turns independent standard normal draws into a draw with this covariance. */
export function correlate(covariance: Covariance, draws: readonly number[]): number[] {
  const { length, factor } = covariance;
  const step = draws.slice();
  for (let row = 0; row < length; row++) {
    const start = rowStart(covariance, row);
    let total = 0;
    for (let column = firstColumn(covariance, row); column <= row; column++) {
      total += factor[start + column] * draws[column];
    }
    step[row] = total;
  }
  return step;
}

export function decay({ values }: Covariance, kept: number): void {
  for (let at = 0; at < values.length; at++) values[at] *= kept;
}

export function addOuterProduct(covariance: Covariance, weight: number, step: readonly number[]): void {
  const { length, values } = covariance;
  for (let row = 0; row < length; row++) {
    const start = rowStart(covariance, row);
    const scaled = weight * step[row];
    for (let column = firstColumn(covariance, row); column <= row; column++) {
      values[start + column] += scaled * step[column];
    }
  }
}

/** Brings the factor up to date. Returns false if rounding has left the matrix without one. */
export function refactor(covariance: Covariance): boolean {
  const { length, values, factor } = covariance;
  for (let row = 0; row < length; row++) {
    const start = rowStart(covariance, row);
    const first = firstColumn(covariance, row);
    for (let column = first; column <= row; column++) {
      const other = rowStart(covariance, column);
      let rest = values[start + column];
      for (let inner = first; inner < column; inner++) rest -= factor[start + inner] * factor[other + inner];
      factor[start + column] = column === row ? Math.sqrt(rest) : rest / factor[other + column];
    }
    if (!(factor[start + row] > 0)) return false;
  }
  return true;
}
