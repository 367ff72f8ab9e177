import { basename } from "node:path";
import type { AnyResult } from "../entries/report-data.js";
import type { Reporting } from "../entries/tuning.js";
import { publicAddress } from "../run/node/queue/address.js";
import type { Trial } from "../tune/trial.js";
import { csvLines } from "./csv-output.js";
import { printJson, printLines, toJson } from "./print.js";
import type { RunFolder } from "./run-folder.js";
import { describeResult } from "./summary.js";

function trialsCsv(trials: readonly Trial[]): string {
  const head = ["trial", "generation", "family", "status", "score", "params", "size", "columns", "error"];
  const rows = trials.map(({ trial, generation, family, status, score, params, size, columns, error }) => [
    ...[trial, generation, family, status, score ?? "", JSON.stringify(params)],
    ...[size ?? "", columns ? JSON.stringify(columns) : "", error ?? ""],
  ]);
  return csvLines([head, ...rows]);
}

/** The command as it was typed, without a queue's password. */
function typedCommand(queue: string | undefined): string[] {
  const words = process.argv
    .slice(2)
    .map((word) => (queue ? word.replace(queue, () => publicAddress(queue)) : word));
  return ["darwinfit", ...words];
}

/** Fills a run's folder and prints the outcome. `types` are the --type flags, which a recipe needs again. */
export async function deliver(
  result: AnyResult & Reporting,
  folder: RunFolder,
  file: string,
  { json, queue, type: types }: { json?: boolean; queue?: string; type?: readonly string[] },
): Promise<void> {
  const only: Trial = { trial: 0, generation: 0, status: "complete", ...result.best };
  const { model, history = [only], ...rest } = { history: undefined, ...result };
  const summary = { ...rest, types, folder: folder.path, seconds: process.uptime() };
  // The model is saved first, so that nothing that goes wrong in drawing can cost it.
  folder.writeResults({
    "model.json": JSON.stringify(model),
    "result.json": toJson(summary),
    "trials.csv": trialsCsv(history),
  });
  folder.writeResults({
    "report.html": await result.report({ source: basename(file), command: typedCommand(queue) }),
  });
  if (json) printJson(summary);
  else
    printLines([
      ...describeResult(result),
      `Saved model.json and report.html in ${folder.path} (${process.uptime().toFixed(1)} s)`,
    ]);
}
