import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { sum } from "../../core/arrays.js";

/** A place in the unit cube. */
export type Point = readonly number[];

/** The share of the scores' variance that is taken for noise. */
const noise = 0.1;

function similarity(first: Point, second: Point, relevance: readonly number[]): number {
  let distance = 0;
  for (let at = 0; at < first.length; at++) distance += relevance[at] * (first[at] - second[at]) ** 2;
  return Math.exp(-distance);
}

function dot(first: ArrayLike<number>, second: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < first.length; at++) total += first[at] * second[at];
  return total;
}

/** A Gaussian process on scores of mean 0 and variance 1. `relevance` says how fast they change along each axis. */
export class Surrogate {
  readonly #points: readonly Point[];
  readonly #relevance: readonly number[];
  readonly #kernel: number[][];
  readonly #inverse: number[][];
  readonly #coefficients: number[];

  constructor(points: readonly Point[], scores: readonly number[], relevance: readonly number[]) {
    this.#points = points;
    this.#relevance = relevance;
    this.#kernel = points.map((point) => points.map((other) => similarity(point, other, relevance)));
    const noisy = Matrix.eye(points.length, points.length, noise).add(this.#kernel);
    this.#inverse = new CholeskyDecomposition(noisy).solve(Matrix.eye(points.length)).to2DArray();
    this.#coefficients = this.#inverse.map((row) => dot(row, scores));
  }

  /** The expected score plus `boldness` deviations. */
  promise(point: Point, boldness: number): number {
    const near = this.#points.map((other) => similarity(point, other, this.#relevance));
    const explained = sum(this.#inverse.map((row, index) => near[index] * dot(row, near)));
    return dot(near, this.#coefficients) + boldness * Math.sqrt(Math.max(0, 1 - explained));
  }

  /** The relevance after one step up the likelihood, held back by a pull towards `usual`. */
  betterRelevance(usual: number): number[] {
    const [points, coefficients] = [this.#points, this.#coefficients];
    const slopes = this.#relevance.map(() => 0);
    for (let first = 0; first < points.length; first++) {
      for (let second = 0; second < first; second++) {
        const factor =
          (this.#inverse[first][second] - coefficients[first] * coefficients[second]) *
          this.#kernel[first][second];
        for (let at = 0; at < slopes.length; at++)
          slopes[at] += factor * (points[first][at] - points[second][at]) ** 2;
      }
    }
    return this.#relevance.map((value, at) => {
      const slope = value * slopes[at] - Math.log(value / usual) / 2;
      return value * Math.exp(0.5 * Math.tanh(slope / 2));
    });
  }
}
