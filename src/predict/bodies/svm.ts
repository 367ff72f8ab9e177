import * as v from "valibot";
import { type Matrix, zeroMatrix } from "../../core/matrix.js";
import { ensure, ensureFinite } from "../damage.js";
import type { DenseLayer, DenseProduct } from "../dense.js";
import { normalizeRows, toProbabilities } from "../link.js";
import { finite, packed } from "../packed.js";
import type { BodyKind } from "./kind.js";

/** The support vectors of one class. */
export interface SupportGroup {
  /** Centred and scaled: one row of all the vectors' values for each feature. */
  readonly vectors: Float32Array;
  /** For each vector, its coefficient against each of the other classes. */
  readonly coefficients: Float32Array;
}

/**
 * One score for each pair of classes, in the order (0, 1), (0, 2), ..., (1, 2), ...: the log-odds of the later
 * class. Features are centred and scaled first, so that the radial kernel is exp(-distance²).
 */
export interface SvmBody {
  readonly kind: "svm";
  readonly center: Float64Array;
  readonly scale: number;
  /** The linear kernel: one row of pair weights for each feature. The radial one: a group for each class. */
  readonly terms: Float32Array | readonly SupportGroup[];
  readonly intercepts: Float32Array;
  /** Whether more than two classes share out votes, not probabilities. */
  readonly votes: boolean;
}

const floats = packed(Float32Array);

export const svmSchema = v.object({
  kind: v.literal("svm"),
  center: packed(Float64Array),
  scale: finite,
  terms: v.union([floats, v.array(v.object({ vectors: floats, coefficients: floats }))]),
  intercepts: floats,
  votes: v.boolean(),
});

/** Bounds the kernel values and scores that are held at once. */
const valuesPerBlock = 2 ** 16;

export const pairCount = (classCount: number) => (classCount * (classCount - 1)) / 2;

/** The pair that a class's coefficients in position `rival` belong to. */
export function pairOf(label: number, rival: number, classCount: number): number {
  const [first, second] = rival < label ? [rival, label] : [label, rival + 1];
  return pairCount(classCount) - pairCount(classCount - first) + second - first - 1;
}

/** Half of each vector's squared length, in full precision because it cancels against the dot product. */
export function halfNorms(vectors: Float32Array, count: number): Float64Array {
  const norms = new Float64Array(count);
  for (let at = 0; at < vectors.length; at++) norms[at % count] += vectors[at] ** 2 / 2;
  return norms;
}

/**
 * Class probabilities from the pairs' log-odds, in the closed form of Price, Knerr, Personnaz and Dreyfus (1995):
 * one over one plus the odds of all rivals.
 */
export function couplePairs(scores: Matrix, classCount: number, votes: boolean): Matrix {
  if (classCount === 2) return toProbabilities(scores);
  const totals = zeroMatrix(scores.rows, classCount);
  const { data } = totals;
  for (let start = 0, at = 0; start < data.length; start += classCount) {
    for (let first = start; first < start + classCount; first++) {
      for (let second = first + 1; second < start + classCount; second++) {
        const score = scores.data[at++];
        if (votes) data[score < 0 ? first : second]++;
        else {
          const odds = Math.exp(Math.max(-largestLogOdds, Math.min(score, largestLogOdds)));
          data[first] += odds;
          data[second] += 1 / odds;
        }
      }
      if (!votes) data[first] = 1 / (1 + data[first]);
    }
  }
  return normalizeRows(totals);
}

/** Keeps the odds finite where classes beat each other in a circle. */
export const largestLogOdds = 30;

type Scorer = (points: Matrix, product: DenseProduct) => Matrix;

const unbiased = (weights: Float32Array, width: number): DenseLayer => ({
  weights,
  biases: new Float32Array(width),
});

/** Turns dot products with the vectors into kernel values, in place. */
function toKernel(dots: Matrix, norms: Float64Array, { data, rows, columns }: Matrix): Matrix {
  const values = dots.data;
  for (let row = 0, at = 0; row < rows; row++) {
    let own = 0;
    for (let cell = row * columns; cell < (row + 1) * columns; cell++) own += data[cell] * data[cell];
    for (let vector = 0; vector < norms.length; vector++, at++) {
      const exponent = 2 * (values[at] - norms[vector]) - own;
      values[at] = exponent > -40 ? Math.exp(Math.min(exponent, 0)) : 0;
    }
  }
  return dots;
}

function radialScorer(groups: readonly SupportGroup[], intercepts: Float32Array): Scorer {
  const rivals = groups.length - 1;
  const steps = groups.map(({ vectors, coefficients }, label) => ({
    dots: unbiased(vectors, coefficients.length / rivals),
    norms: halfNorms(vectors, coefficients.length / rivals),
    sums: unbiased(coefficients, rivals),
    pairs: Int32Array.from({ length: rivals }, (_, rival) => pairOf(label, rival, groups.length)),
  }));
  return (points, product) => {
    const scores = zeroMatrix(points.rows, intercepts.length);
    for (let row = 0; row < points.rows; row++) scores.data.set(intercepts, row * scores.columns);
    for (const { dots, norms, sums, pairs } of steps) {
      if (norms.length === 0) continue;
      const { data } = product(toKernel(product(points, dots), norms, points), sums);
      for (let start = 0, at = 0; at < data.length; start += scores.columns) {
        for (let rival = 0; rival < rivals; rival++) scores.data[start + pairs[rival]] += data[at++];
      }
    }
    return scores;
  };
}

const plans = new WeakMap<SvmBody, { readonly score: Scorer; readonly blockRows: number }>();

function planOf(body: SvmBody) {
  let plan = plans.get(body);
  if (!plan) {
    const { terms, intercepts, center } = body;
    if (terms instanceof Float32Array) {
      const layer = { weights: terms, biases: intercepts };
      plan = {
        score: (points, product) => product(points, layer),
        blockRows: valuesPerBlock / intercepts.length,
      };
    } else {
      const widest = Math.max(
        intercepts.length,
        ...terms.map(({ vectors }) => vectors.length / center.length),
      );
      plan = { score: radialScorer(terms, intercepts), blockRows: valuesPerBlock / widest };
    }
    plans.set(body, plan);
  }
  return plan;
}

export const svm: BodyKind<SvmBody> = {
  acceptsMissing: false,
  check({ center, terms, intercepts }, { features, classCount }) {
    const fits =
      terms instanceof Float32Array
        ? terms.length === features * intercepts.length
        : terms.length === classCount &&
          terms.every(
            ({ vectors, coefficients }) =>
              coefficients.length % (classCount - 1) === 0 &&
              vectors.length * (classCount - 1) === coefficients.length * features,
          );
    ensure(
      fits && features > 0 && center.length === features && intercepts.length === pairCount(classCount),
      "the support vectors do not fit the columns and classes",
    );
    const arrays = terms instanceof Float32Array ? [terms] : terms.flatMap(Object.values);
    for (const values of [center, intercepts, ...arrays]) ensureFinite(values, "the support vectors");
  },
  predict(body, { data, rows, columns }, classCount, product) {
    const { center, scale, votes } = body;
    const { score, blockRows } = planOf(body);
    const probabilities = zeroMatrix(rows, classCount);
    for (let start = 0; start < rows; start += Math.ceil(blockRows)) {
      const points = zeroMatrix(Math.min(Math.ceil(blockRows), rows - start), columns);
      for (let at = 0; at < points.data.length; at++) {
        points.data[at] = (data[start * columns + at] - center[at % columns]) * scale;
      }
      probabilities.data.set(couplePairs(score(points, product), classCount, votes).data, start * classCount);
    }
    return probabilities;
  },
};
