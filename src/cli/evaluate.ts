import { scoreModel } from "../tune/evaluate.js";
import { type MetricFlags, metricOf } from "./json-flags.js";
import { readModel } from "./model-file.js";
import { printJson, printLines } from "./print.js";
import { printNotices, type ReadingFlags, readTableFile } from "./reading.js";
import { describeScores } from "./summary.js";

interface EvaluateFlags extends ReadingFlags, MetricFlags {
  readonly target?: string;
  readonly weight?: string;
  readonly group?: string;
  readonly json?: boolean;
}

export async function evaluateCommand(modelPath: string, file: string, flags: EvaluateFlags): Promise<void> {
  const { target, weight, group } = flags;
  const model = readModel(modelPath);
  const options = {
    target,
    weight,
    group,
    metric: metricOf(flags),
    onNotice: (notice: string) => printNotices([notice]),
  };
  const table = await readTableFile(file, flags, typeof model.inputs === "number" ? [] : model.inputs);
  const scores = scoreModel(model, table, options);
  if (Number.isNaN(scores.score))
    printNotices([`The metric ${scores.metric} is undefined on these rows, which do not hold every class.`]);
  if (flags.json) printJson(scores);
  else printLines(describeScores(scores, `${scores.rows} rows`));
}
