import { indices } from "../../core/arrays.js";
import { takeRows } from "../../core/matrix.js";
import { randomStream } from "../../core/random.js";
import { toScore } from "../../evolve/individual.js";
import type { Metric } from "../../metrics/table.js";
import type { Input } from "../../predict/inputs.js";
import type { ModelData } from "../../predict/model-file.js";
import { modelWork } from "../fitting/prediction-work.js";
import type { Sample } from "../problem/problem.js";
import { sampleOf, takeFacts } from "../problem/splits.js";
import { testModel } from "./test-score.js";
import { inputsRead } from "./used-inputs.js";

export interface Importance {
  readonly column: string;
  /** How much worse the metric gets when the column is shuffled. */
  readonly importance: number;
}

const [fewestRows, mostRows] = [60, 5000];

/** Permutation importance, on as many test rows as `work` pays for and with one fold's model for each member. */
export function permutationImportance(
  whole: ModelData,
  test: Sample,
  metric: Metric,
  seed: number,
  work: number,
) {
  const inputs = whole.inputs as readonly Input[];
  const model = {
    ...whole,
    members: whole.members.map((member) => ({ ...member, parts: member.parts.slice(0, 1) })),
  };
  const perRow = modelWork(model) + 10 * inputs.length * model.members.length;
  const read = inputsRead(model);
  const size = Math.min(mostRows, Math.floor(work / perRow / (read.size + 1)));
  if (size < Math.min(fewestRows, test.labels.length)) return undefined;
  const random = randomStream(seed, "importance");
  const rows = sampleOf(indices(test.labels.length), test.labels, model.classes.length, size, random);
  const sample = { ...takeFacts(test, rows), matrix: takeRows(test.matrix, rows) };
  const { data, columns } = sample.matrix;
  const merit = () => toScore(metric.score(testModel(model, sample)), metric.direction);
  const intact = merit();
  if (Number.isNaN(intact)) return undefined;
  const donors = random.shuffle(rows.slice());
  const fill = (input: number, from: Int32Array) => {
    for (let row = 0; row < from.length; row++)
      data[row * columns + input] = test.matrix.data[from[row] * columns + input];
  };
  const importances = inputs.map(({ name }, input): Importance => {
    if (!read.has(input)) return { column: name, importance: 0 };
    fill(input, donors);
    const importance = intact - merit();
    fill(input, rows);
    return { column: name, importance };
  });
  return importances.sort((first, second) => second.importance - first.importance);
}
