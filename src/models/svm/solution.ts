import { indices } from "../../core/arrays.js";
import { type Matrix, zeroMatrix } from "../../core/matrix.js";
import type { SvmBody } from "../../predict/bodies/svm.js";
import { couplePairs, pairOf } from "../../predict/bodies/svm-pairs.js";
import type { SupportGroup } from "../../predict/bodies/svm-radial.js";
import type { FitContext } from "./dual.js";
import type { Frame } from "./frame.js";
import { type ClassRows, kernelRows } from "./machine.js";
import type { SvmOptions } from "./options.js";
import { addressOf, packPoints } from "./points.js";

/** All the machines of one fit. */
export interface Solution {
  readonly features: Matrix;
  readonly frame: Frame;
  readonly options: SvmOptions;
  readonly classes: readonly ClassRows[];
  /** For each class, the positions of its support vectors among its rows. */
  readonly support: readonly Int32Array[];
  readonly intercepts: Float32Array;
}

export function supportOf({ rows, rivals, coefficients }: ClassRows): Int32Array {
  return indices(rows.length).filter((index) => {
    for (let at = index * rivals; at < (index + 1) * rivals; at++) if (coefficients[at] !== 0) return true;
    return false;
  });
}

function groupOf({ features, frame, classes, support }: Solution, label: number): SupportGroup {
  const { data, columns } = features;
  const { rows, rivals, coefficients } = classes[label];
  const count = support[label].length;
  const group = {
    vectors: new Float32Array(columns * count),
    coefficients: new Float32Array(count * rivals),
  };
  for (let vector = 0; vector < count; vector++) {
    const index = support[label][vector];
    for (let column = 0, at = rows[index] * columns; column < columns; column++, at++) {
      group.vectors[column * count + vector] = (data[at] - frame.center[column]) * frame.scale;
    }
    for (let rival = 0; rival < rivals; rival++) {
      group.coefficients[vector * rivals + rival] = coefficients[index * rivals + rival];
    }
  }
  return group;
}

/** With the linear kernel, each pair's vectors add up to one plane. */
function planesOf(groups: readonly SupportGroup[], columns: number, pairs: number): Float32Array {
  const planes = new Float64Array(columns * pairs);
  const rivals = groups.length - 1;
  for (const [label, { vectors, coefficients }] of groups.entries()) {
    const count = vectors.length / columns;
    for (let rival = 0; rival < rivals; rival++) {
      const pair = pairOf(label, rival, groups.length);
      for (let vector = 0; vector < count; vector++) {
        const coefficient = coefficients[vector * rivals + rival];
        for (let column = 0; coefficient !== 0 && column < columns; column++) {
          planes[column * pairs + pair] += coefficient * vectors[column * count + vector];
        }
      }
    }
  }
  return Float32Array.from(planes);
}

export function bodyOf(solution: Solution): SvmBody {
  const { features, frame, options, classes, intercepts } = solution;
  const groups = classes.map(({ label }) => groupOf(solution, label));
  const terms = options.kernel === "linear" ? planesOf(groups, features.columns, intercepts.length) : groups;
  return { kind: "svm", ...frame, terms, intercepts, votes: !options.probability };
}

/** The pairs' scores for some rows, from the kernels that fitted them. */
function scoreRows(context: FitContext, solution: Solution, features: Matrix, rows: Int32Array): Matrix {
  const { workspace, spend } = context;
  const { classes, support, intercepts } = solution;
  const points = packPoints(workspace, features, rows, solution.frame);
  const { size } = points;
  const row = workspace.reserve(4 * size);
  const totals = workspace.allocate(4 * size * intercepts.length);
  const writeRow = kernelRows(context, solution.options);
  const rivals = classes.length - 1;
  let additions = 0;
  for (const side of classes) {
    const targets = Array.from(
      indices(rivals),
      (rival) => totals + 4 * size * pairOf(side.label, rival, classes.length),
    );
    for (const index of support[side.label]) {
      writeRow(addressOf(side, index), points, row);
      for (let rival = 0; rival < rivals; rival++) {
        const coefficient = side.coefficients[index * rivals + rival];
        if (coefficient === 0) continue;
        workspace.kernels.addRow(targets[rival], row, coefficient, size);
        additions++;
      }
    }
  }
  const sums = workspace.view(Float32Array, totals, size * intercepts.length);
  const scores = zeroMatrix(rows.length, intercepts.length);
  for (let index = 0, at = 0; index < rows.length; index++) {
    for (let pair = 0; pair < intercepts.length; pair++)
      scores.data[at++] = sums[pair * size + index] + intercepts[pair];
  }
  spend(15 * scores.data.length + additions * (15 + 0.1 * size));
  return scores;
}

/** As the body's own inference, but in single precision and several times sooner. */
export function probabilitiesOf(context: FitContext, solution: Solution, features: Matrix): Matrix {
  const classCount = solution.classes.length;
  const probabilities = zeroMatrix(features.rows, classCount);
  const blockRows = Math.max(16, Math.min(512, Math.floor(2 ** 20 / solution.intercepts.length)));
  const all = indices(features.rows);
  for (let start = 0; start < features.rows; start += blockRows) {
    const rows = all.subarray(start, start + blockRows);
    const scores = context.workspace.scoped(() => scoreRows(context, solution, features, rows));
    probabilities.data.set(
      couplePairs(scores, classCount, !solution.options.probability).data,
      start * classCount,
    );
  }
  return probabilities;
}
