import { InputError } from "../../core/errors.js";
import { rowWeights } from "../common-options.js";
import type { Dataset } from "../dataset.js";
import type { FitContext } from "./dual.js";
import { type Frame, frameOf } from "./frame.js";
import { type ClassRows, fitMachine, type Machine } from "./machine.js";
import type { SvmOptions } from "./options.js";
import { halfSquaredLengths, packPoints } from "./points.js";
import { type Solution, supportOf } from "./solution.js";

/** What a fitted support vector machine shows beside its predictions. */
export interface SvmDetails {
  /** The number of support vectors of each class. */
  readonly nSupport: readonly number[];
  /** The solver's steps, over all pairs of classes. */
  readonly nIter: number;
  /** False if `maxIter` stopped a machine early. Standardise the columns, or lower `C`. */
  readonly converged: boolean;
}

function splitByClass(
  { workspace }: FitContext,
  dataset: Dataset,
  frame: Frame,
  options: SvmOptions,
): ClassRows[] {
  const { features, labels, classes } = dataset;
  const weights = rowWeights(options.classWeight, dataset);
  const rowsOfClass = classes.map((): number[] => []);
  for (let row = 0; row < labels.length; row++) if (weights?.[row] !== 0) rowsOfClass[labels[row]].push(row);
  return rowsOfClass.map((rows, label) => {
    const points = packPoints(workspace, features, rows, frame);
    const bounds = new Float64Array(rows.length).fill(options.C);
    if (weights) for (let index = 0; index < rows.length; index++) bounds[index] *= weights[rows[index]];
    const halfDiagonal =
      options.kernel === "linear"
        ? halfSquaredLengths(workspace, points)
        : new Float32Array(points.size).fill(0.5);
    const rivals = classes.length - 1;
    const coefficients = new Float32Array(rows.length * rivals);
    return { ...points, label, rivals, bounds, halfDiagonal, coefficients };
  });
}

export function fitSvm(
  context: FitContext,
  dataset: Dataset,
  options: SvmOptions,
): Solution & { details: SvmDetails } {
  const { features } = dataset;
  const frame = frameOf(options, context.spread);
  context.spend(4 * features.data.length);
  const classes = splitByClass(context, dataset, frame, options);
  const machines: Machine[] = classes.flatMap((first) =>
    classes
      .slice(first.label + 1)
      .map((second) => context.workspace.scoped(() => fitMachine(context, first, second, options))),
  );
  const intercepts = Float32Array.from(machines, ({ intercept }) => intercept);
  if (
    ![intercepts, ...classes.map((side) => side.coefficients)].every((values) =>
      values.every(Number.isFinite),
    )
  ) {
    throw new InputError(`svm diverged with C = ${options.C}. Lower C, or standardise the columns.`);
  }
  const support = classes.map(supportOf);
  const details = {
    nSupport: support.map((vectors) => vectors.length),
    nIter: machines.reduce((total, { steps }) => total + steps, 0),
    converged: machines.every(({ converged }) => converged),
  };
  return { features, frame, options, classes, support, intercepts, details };
}
