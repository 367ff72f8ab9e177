import { take } from "../../core/arrays.js";
import type { Label } from "../../core/labels.js";
import { Matrix } from "../../core/matrix.js";
import { resolveOptions } from "../../core/options.js";
import { metrics } from "../../metrics/table.js";
import { treeFamily } from "../../models/tree/family.js";
import { prepareTree } from "../../models/tree/prepare.js";
import { predictValidation } from "../fitting/score-fit.js";

interface Rows {
  readonly matrix: Matrix;
  readonly labels: Int32Array;
  readonly classes: readonly Label[];
}

/** Whether a column's values map one-to-one onto the labels. A gap may stand for one class, or be just a gap. */
export function mirrorsLabels({ matrix: { data, columns }, labels }: Rows, input: number): boolean {
  const valueOfLabel = new Map<number, number>();
  const gapLabels = new Set<number>();
  let gaps = 0;
  for (let row = 0; row < labels.length; row++) {
    const value = data[row * columns + input];
    if (Number.isNaN(value)) {
      gapLabels.add(labels[row]);
      gaps++;
    } else if (!valueOfLabel.has(labels[row])) valueOfLabel.set(labels[row], value);
    else if (valueOfLabel.get(labels[row]) !== value) return false;
  }
  if (new Set(valueOfLabel.values()).size < valueOfLabel.size) return false;
  const unseen = [...gapLabels].filter((label) => !valueOfLabel.has(label));
  return unseen.length === 0 ? gaps < labels.length / 2 : gapLabels.size === 1;
}

const fewestRows = 15;
const mostRows = 1000;
const almostPerfect = 0.98;

/** Two sets of rows, spread evenly over the table, with as many of each class as the limit allows. */
export function probeRows({ labels, classes }: Rows): [Int32Array, Int32Array] {
  const rowsOfClass = classes.map((): number[] => []);
  for (let row = 0; row < labels.length; row++) rowsOfClass[labels[row]].push(row);
  const chosen = rowsOfClass.flatMap((rows) => {
    const stride = Math.ceil(rows.length / Math.max(4, mostRows / classes.length));
    return rows.filter((_, index) => index % stride === 0);
  });
  const half = (side: number) => Int32Array.from(chosen.filter((_, index) => index % 2 === side));
  return [half(0), half(1)];
}

/** Whether a small tree on this one column, fitted to the first set of rows, gets nearly all of the second right. */
export function predictsAlone(
  { matrix, labels, classes }: Rows,
  input: number,
  probe: Int32Array[],
): boolean {
  if (probe[1].length < fewestRows) return false;
  const [training, validation] = probe.map((rows) => {
    const values = new Float64Array(rows.length);
    for (let at = 0; at < rows.length; at++) values[at] = matrix.data[rows[at] * matrix.columns + input];
    return { features: new Matrix(values, rows.length, 1), labels: take(labels, rows), classes };
  });
  const options = resolveOptions(treeFamily.learner, treeFamily.options, {
    maxLeafNodes: 30 + classes.length,
  });
  const prepared = prepareTree(training, validation, 0);
  const fit = prepared.fit(options, () => {});
  // The tree knows its AUROC at once, and that rules out nearly every column.
  const isSuspect = !((fit.validationScore?.("auroc") ?? 1) < almostPerfect ** 4);
  const probabilities = isSuspect ? predictValidation(fit, validation) : undefined;
  prepared.release();
  if (!probabilities) return false;
  return metrics["balanced-accuracy"].score({ labels: validation.labels, probabilities }) >= almostPerfect;
}
