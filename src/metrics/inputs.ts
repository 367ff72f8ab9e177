import { InputError, show } from "../core/errors.js";
import {
  compareLabels,
  encodeLabels,
  isFractional,
  type Label,
  maxClasses,
  toWeights,
} from "../core/labels.js";
import { isMatrix, Matrix, toMatrix } from "../core/matrix.js";
import { unknownName } from "../core/suggest.js";
import { countConfusion } from "./confusion.js";
import type { Predictions } from "./predictions.js";
import { type Sweep, sweep } from "./sweep.js";

export interface MetricOptions<Class extends Label = Label> {
  /** The positive one of two classes. By default the later in order: 1, true, "Yes". */
  readonly positive?: Class;
  /** One weight for each row. */
  readonly sampleWeight?: ArrayLike<number>;
  /** Every class, in the order of the columns. Give a model's `classes` where the rows may lack one. */
  readonly classes?: readonly Class[];
}

/** One score of the positive class for each row, or the rows of `predictProba`. */
export type ScoresLike = ArrayLike<number> | readonly ArrayLike<number>[] | Matrix;

const optionNames = ["positive", "sampleWeight", "classes"];

/** Rows of one class still belong to a pair where `positive` names the other, or they are 0 or 1, or boolean. */
function inferClasses<Class extends Label>(found: Class[], positive?: Class): Class[] {
  const classes = new Set<Label>(found);
  if (classes.size === 1 && positive !== undefined) classes.add(positive);
  if (classes.size === 1 && typeof found[0] === "boolean") classes.add(!found[0]);
  if (classes.size === 1 && (found[0] === 0 || found[0] === 1)) classes.add(1 - Number(found[0]));
  return [...classes].sort(compareLabels) as Class[];
}

function positionOf<Class extends Label>(label: Class, classes: readonly Class[]): number {
  const position = classes.indexOf(label);
  if (position >= 0) return position;
  throw new InputError(`${show(label)} is not one of the classes, which are ${show(classes)}.`);
}

/** Gives each list of labels as positions in one list of classes. */
function readLabels<Class extends Label>(lists: ArrayLike<Class>[], options: MetricOptions<Class>) {
  for (const name of Object.keys(options)) {
    if (!optionNames.includes(name)) throw unknownName("metric option", name, optionNames);
  }
  const encoded = lists.map(encodeLabels);
  const rows = lists[0].length;
  if (rows === 0) throw new InputError("There are no labels to score.");
  const found = encoded.flatMap((list) => list.classes);
  const classes = options.classes ?? inferClasses(found, options.positive);
  if (classes.length > maxClasses) {
    throw new InputError(
      `There are ${classes.length} classes, and the limit is ${maxClasses}. Are they scores?`,
    );
  }
  if (options.positive !== undefined && classes.length > 2) {
    throw new InputError(`positive needs two classes, but there are ${classes.length}. Leave it out.`);
  }
  for (const { classes: own, labels } of encoded) {
    const positions = own.map((label) => positionOf(label, classes));
    if (positions.every((position, index) => position === index)) continue;
    for (let row = 0; row < labels.length; row++) labels[row] = positions[labels[row]];
  }
  return {
    classes,
    codes: encoded.map((list) => list.labels),
    positive: options.positive === undefined ? 1 : positionOf(options.positive, classes),
    weights: toWeights(options.sampleWeight, rows),
  };
}

export function readConfusion<Class extends Label>(
  labels: ArrayLike<Class>,
  predicted: ArrayLike<Class>,
  options: MetricOptions<Class> = {},
) {
  const { classes, codes, positive, weights } = readLabels([labels, predicted], options);
  if (predicted.length !== labels.length) {
    throw new InputError(`There are ${labels.length} labels but ${predicted.length} predictions.`);
  }
  if (
    !options.classes &&
    typeof labels[0] !== typeof predicted[0] &&
    !Array.from(labels).includes(predicted[0])
  ) {
    throw new InputError(
      `The labels are like ${show(labels[0])} but the predictions like ${show(predicted[0])}. Give both as one type.`,
    );
  }
  const score = options.classes ? undefined : classes.find(isFractional);
  if (score !== undefined && !Array.from(labels).some(isFractional)) {
    throw new InputError(
      `The predictions hold ${score}, which looks like a score. This metric takes labels: give it predict, not predictProba.`,
    );
  }
  return { classes, positive, confusion: countConfusion(codes[0], codes[1], classes.length, weights) };
}

function readScores(scores: ScoresLike): Matrix {
  if (isMatrix(scores) || typeof scores?.[0] === "object") return toMatrix(scores as Matrix);
  if (typeof scores !== "object" || scores?.length === undefined) {
    throw new InputError(`The scores must be an array, but are ${show(scores)}.`);
  }
  for (let row = 0; row < scores.length; row++) {
    if (typeof scores[row] !== "number") {
      throw new InputError(`The score of row ${row} is ${show(scores[row])}, not a number.`);
    }
  }
  return new Matrix(scores as ArrayLike<number>, scores.length, 1);
}

function withComplement({ data, rows }: Matrix, positive: number): Matrix {
  const both = new Float64Array(2 * rows);
  for (let row = 0; row < rows; row++) {
    both[2 * row + positive] = data[row];
    both[2 * row + 1 - positive] = 1 - data[row];
  }
  return new Matrix(both, rows, 2);
}

export function readPredictions<Class extends Label>(
  labels: ArrayLike<Class>,
  scores: ScoresLike,
  options: MetricOptions<Class> = {},
): Predictions {
  const { classes, codes, positive, weights } = readLabels([labels], options);
  const given = readScores(scores);
  const { data, rows, columns } = given;
  if (rows !== labels.length) throw new InputError(`There are ${labels.length} labels but ${rows} scores.`);
  if (classes.length !== Math.max(2, columns)) {
    throw new InputError(
      `The labels have ${classes.length} ${classes.length === 1 ? "class" : "classes"} but the scores are for ` +
        `${Math.max(2, columns)}. Give the rows of predictProba, with the model's classes as the option "classes".`,
    );
  }
  for (let at = 0; at < data.length; at++) {
    if (Number.isFinite(data[at])) continue;
    throw new InputError(`The score of row ${Math.floor(at / columns)} is ${data[at]}; it must be finite.`);
  }
  const probabilities = columns === 1 ? withComplement(given, positive) : given;
  return { labels: codes[0], probabilities, weights, positive };
}

export const oneSided = (title: string) =>
  new InputError(`${title} needs both positive and negative rows, but these are all of one class.`);

export function readSweep<Class extends Label>(
  title: string,
  labels: ArrayLike<Class>,
  scores: ScoresLike,
  options?: MetricOptions<Class>,
): Sweep {
  const predictions = readPredictions(labels, scores, options);
  const { columns } = predictions.probabilities;
  if (columns > 2) {
    throw new InputError(
      `${title} needs two classes, but there are ${columns}. Give one class's column, and labels that say whether each row is of that class.`,
    );
  }
  const swept = sweep(predictions, predictions.positive ?? 1);
  if (swept.positives === 0 || swept.negatives === 0) throw oneSided(title);
  return swept;
}
