import { mean, take } from "../../core/arrays.js";
import { InputError, show } from "../../core/errors.js";
import type { Label } from "../../core/labels.js";
import type { Matrix } from "../../core/matrix.js";
import type { Input } from "../../predict/inputs.js";
import { readColumns } from "../../predict/read-inputs.js";
import type { Column } from "../../predict/table.js";
import { describeInputs } from "../../table/describe-inputs.js";
import { readInputs } from "../../table/drift.js";
import { mirrorsLabels, predictsAlone, probeRows } from "./leaks.js";
import type { LabelledRows, Notify, Source } from "./source.js";
import { type RowFacts, takeFacts } from "./splits.js";

/** Rows as numbers: one column for each of a model's inputs. */
export interface Sample extends RowFacts {
  readonly matrix: Matrix;
}

/** All that fitting may see. Test rows are never in it. */
export interface Problem extends Sample {
  readonly target: string;
  readonly inputs: readonly Input[];
  readonly classes: readonly Label[];
  readonly positive?: number;
}

/** `positions` count among the labelled rows. */
export function takeLabelled<Rows extends LabelledRows>(all: Rows, positions: Int32Array): Rows {
  return { ...all, rows: take(all.rows, positions), facts: takeFacts(all.facts, positions) };
}

/** Given `notify`, it tells how the rows differ from those that the inputs were described on. */
export function readSample(
  { table, rows, facts }: LabelledRows,
  inputs: readonly Input[],
  notify?: Notify,
): Sample {
  if (!notify) return { ...facts, matrix: readColumns(inputs, table, rows) };
  const { matrix, notices } = readInputs(inputs, table, rows);
  for (const notice of notices) notify(notice);
  return { ...facts, matrix };
}

function describe(source: Source, features: readonly Column[]): Problem {
  const { rows, facts, target, classes, positive } = source;
  const inputs = describeInputs(features, rows);
  // Penalties are set against the total weight, so weights in dollars or in cents must come to the same.
  const usual = facts.weights && mean(facts.weights);
  if (usual === 0) throw new InputError("Every training row has a weight of 0.");
  const weights = usual ? facts.weights?.map((weight) => weight / usual) : undefined;
  return { ...readSample(source, inputs), weights, target, inputs, classes, positive };
}

/** The problem of learning from a source's rows, without the columns that only repeat the target. */
export function createProblem(training: Source, notify: Notify): Problem {
  const { features, kept, target, classes, facts } = training;
  if (facts.labels.every((label) => label === facts.labels[0])) {
    throw new InputError(
      `Every training row has the class ${show(classes[facts.labels[0]])}; the others are all among the test rows. ` +
        "Use more rows, or another split.",
    );
  }
  const problem = describe(training, features);
  const probe = probeRows(problem);
  const fair = features.filter(({ name }, input) => {
    if (!kept.has(name) && mirrorsLabels(problem, input)) {
      notify(
        `Left out ${show(name)}: it is ${show(target)} under another name. To use it all the same, name it in --keep.`,
      );
      return false;
    }
    if (predictsAlone(problem, input, probe)) {
      notify(
        `${show(name)} alone predicts ${show(target)} almost perfectly. If it is not known beforehand, name it in --ignore.`,
      );
    }
    return true;
  });
  if (fair.length > 0) return fair.length === features.length ? problem : describe(training, fair);
  throw new InputError(
    `No feature is left: ${show(features[0].name)} is ${show(target)} under another name. To use it, name it in --keep.`,
  );
}
