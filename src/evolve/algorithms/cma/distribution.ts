import { sum } from "../../../core/arrays.js";
import { addOuterProduct, type Covariance, decay, identity, refactor } from "./covariance.js";
import { learningRates, type Rates } from "./rates.js";

/** A standard normal draw, and the step that the covariance made of it. */
export interface Sample {
  readonly draws: readonly number[];
  readonly step: readonly number[];
}

/** The normal distribution that CMA-ES samples, in units of the first step size, around a starting point of 0. */
export interface Distribution {
  readonly rates: Rates;
  readonly mean: number[];
  readonly covariance: Covariance;
  readonly stepPath: number[];
  readonly shapePath: number[];
  sigma: number;
  age: number;
}

export function createDistribution(length: number, size: number, separable: boolean): Distribution {
  const zeros = () => new Array<number>(length).fill(0);
  const rates = learningRates(length, size, separable);
  const covariance = identity(length, separable);
  return { rates, mean: zeros(), covariance, stepPath: zeros(), shapePath: zeros(), sigma: 1, age: 0 };
}

function squaredLength(vector: readonly number[]): number {
  let total = 0;
  for (let at = 0; at < vector.length; at++) total += vector[at] * vector[at];
  return total;
}

function addScaled(target: number[], kept: number, weight: number, vector: readonly number[]): void {
  for (let at = 0; at < target.length; at++) target[at] = kept * target[at] + weight * vector[at];
}

function recombine(ranked: readonly Sample[], weights: readonly number[], part: keyof Sample): number[] {
  const total = ranked[0][part].map((value) => value * weights[0]);
  for (let rank = 1; weights[rank] > 0; rank++) addScaled(total, 1, weights[rank], ranked[rank][part]);
  return total;
}

/** Moves the distribution towards the better samples. Returns false if it has broken down. */
export function adapt(distribution: Distribution, ranked: readonly Sample[]): boolean {
  const { rates, mean, covariance, stepPath, shapePath } = distribution;
  const { weights, rankOne, rankMu } = rates;
  const { length } = mean;
  const gain = (rate: number) => Math.sqrt(rate * (2 - rate) * rates.parents);
  const step = recombine(ranked, weights, "step");
  addScaled(mean, 1, distribution.sigma, step);
  addScaled(stepPath, 1 - rates.stepPath, gain(rates.stepPath), recombine(ranked, weights, "draws"));
  distribution.age++;

  const expectedLength = Math.sqrt(length) * (1 - 1 / (4 * length) + 1 / (21 * length ** 2));
  const pace = Math.sqrt(squaredLength(stepPath)) / expectedLength;
  distribution.sigma *= Math.exp(Math.min(1, (rates.stepPath / rates.damping) * (pace - 1)));

  // While the step size is still growing fast, the path says nothing about the shape.
  const warmUp = Math.sqrt(1 - (1 - rates.stepPath) ** (2 * distribution.age));
  const isSteady = pace / warmUp < 1.4 + 2 / (length + 1);
  addScaled(shapePath, 1 - rates.shapePath, isSteady ? gain(rates.shapePath) : 0, step);
  const lostToPause = isSteady ? 0 : rates.shapePath * (2 - rates.shapePath);
  decay(covariance, 1 - rankOne * (1 - lostToPause) - rankMu * sum(weights));
  addOuterProduct(covariance, rankOne, shapePath);
  for (const [rank, sample] of ranked.entries()) {
    const bounded = weights[rank] < 0 ? length / squaredLength(sample.draws) : 1;
    addOuterProduct(covariance, rankMu * weights[rank] * bounded, sample.step);
  }
  const generationsPerFactor = Math.ceil(0.1 / (length * (rankOne + rankMu)));
  return distribution.age % generationsPerFactor !== 0 || refactor(covariance);
}
