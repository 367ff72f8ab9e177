/** A would-be member: the probability that it gave each out-of-fold row's true class, and the gain it must bring. */
export interface Contender {
  readonly likelihoods: Float64Array;
  /** As a share of the blend's log loss. */
  readonly price: number;
}

const mostMembers = 8;
const leastWeight = 0.02;

/** The mean of -log. Multiplying runs of values first saves most of the logarithms. */
function logLossOf(likelihoods: Float64Array, rowWeights: Float64Array | undefined): number {
  let loss = 0;
  let product = 1;
  for (let row = 0; row < likelihoods.length; row++) {
    if (rowWeights) loss -= rowWeights[row] * Math.log(likelihoods[row]);
    else product *= likelihoods[row];
    if (product > 1e-200) continue;
    loss -= Math.log(product);
    product = 1;
  }
  return (loss - Math.log(product)) / likelihoods.length;
}

/** A mixture of contenders whose weights always sum to 1. */
class Mixture {
  readonly weights: Float64Array;
  readonly #contenders: readonly Contender[];
  readonly #rowWeights: Float64Array | undefined;
  readonly #blend: Float64Array;

  constructor(contenders: readonly Contender[], rowWeights: Float64Array | undefined, weights: Float64Array) {
    this.weights = weights;
    this.#contenders = contenders;
    this.#rowWeights = rowWeights;
    this.#blend = new Float64Array(contenders[0].likelihoods.length);
    for (const [index, { likelihoods }] of contenders.entries()) {
      if (weights[index] === 0) continue;
      for (let row = 0; row < likelihoods.length; row++)
        this.#blend[row] += weights[index] * likelihoods[row];
    }
  }

  get loss(): number {
    return logLossOf(this.#blend, this.#rowWeights);
  }

  /** The Newton step from the blend moved `share` of the way to a contender, and the gain that it promises. */
  #newton(index: number, share: number): { step: number; gain: number } {
    const { likelihoods } = this.#contenders[index];
    const blend = this.#blend;
    const rowWeights = this.#rowWeights;
    let slope = 0;
    let curvature = 1e-12;
    for (let row = 0; row < blend.length; row++) {
      const difference = likelihoods[row] - blend[row];
      const ratio = difference / (blend[row] + share * difference);
      const weighted = rowWeights ? rowWeights[row] * ratio : ratio;
      slope += weighted;
      curvature += weighted * ratio;
    }
    return { step: slope / curvature, gain: (slope * slope) / curvature / 2 / blend.length };
  }

  /** Judged a little way in: at the very start, one row that the blend gets badly wrong would decide alone. */
  promise(index: number): number {
    const { step, gain } = this.#newton(index, 0.03);
    return step > 0 ? gain : 0;
  }

  /** Gives a contender its best weight, while the others keep their proportions. */
  adjust(index: number): void {
    const { likelihoods } = this.#contenders[index];
    const { weights } = this;
    const blend = this.#blend;
    if (weights[index] > 0.999) return;
    const lowest = (0.001 - weights[index]) / (1 - weights[index]);
    let share = weights[index] > 0 ? 0 : 0.2;
    for (let turn = 0; turn < 2; turn++) {
      share = Math.max(
        (lowest + share) / 2,
        Math.min((1 + share) / 2, share + this.#newton(index, share).step),
      );
    }
    for (let row = 0; row < blend.length; row++) blend[row] += share * (likelihoods[row] - blend[row]);
    for (let other = 0; other < weights.length; other++) weights[other] *= 1 - share;
    weights[index] += share;
  }
}

/**
 * Greedy forward selection by log loss: start from the best contender, and add the most promising one for as long
 * as it pays its price, balancing the weights after each. `rowWeights` must have a mean of 1.
 */
export function greedyBlend(contenders: readonly Contender[], rowWeights?: Float64Array) {
  const everyone = [...contenders.keys()];
  const alone = contenders.map(({ likelihoods, price }) => logLossOf(likelihoods, rowWeights) * (1 + price));
  const members = [alone.indexOf(Math.min(...alone))];
  const mixtureOf = (weights: Float64Array) => new Mixture(contenders, rowWeights, weights);
  let mixture = mixtureOf(Float64Array.from(everyone, (index) => Number(index === members[0])));
  let outside = everyone.filter((index) => index !== members[0]);
  for (let refusals = 0; members.length < mostMembers && outside.length > 0 && refusals < 3;) {
    const promises = outside.map((index) => mixture.promise(index) / contenders[index].price);
    const newcomer = outside[promises.indexOf(Math.max(...promises))];
    outside = outside.filter((index) => index !== newcomer);
    const trial = mixtureOf(mixture.weights.slice());
    for (const index of [newcomer, ...members, newcomer, ...members]) trial.adjust(index);
    if (trial.loss < mixture.loss * (1 - contenders[newcomer].price)) {
      mixture = trial;
      members.push(newcomer);
    } else refusals++;
  }
  const kept = mixture.weights.map((weight) => (weight < leastWeight ? 0 : weight));
  const total = kept.reduce((all, weight) => all + weight);
  return { weights: kept.map((weight) => weight / total), logLoss: mixture.loss };
}
