import type { Command } from "commander";
import {
  addFittingFlags,
  addPredictFlags,
  addReadingFlags,
  addScoringFlags,
  addSearchFlags,
  addTrainFlags,
  toNumber,
} from "./flags.js";
import { predictCommand } from "./predict.js";
import { tell } from "./tell.js";

export const examples = (...lines: string[]) =>
  `\nExamples:\n${lines.map((line) => `  darwinfit ${line}`).join("\n")}`;

const tableFile = "a table: CSV, TSV, JSON, JSON Lines, Parquet or xlsx, or - for stdin";
const modelFile = "a run's model.json";

/**
 * What each command takes and does. Its code is loaded only when it runs, which keeps every start quick; only `predict`
 * is over so soon that loading it apart would show.
 */
export const commands: Record<string, (command: Command) => void> = {
  tune(command) {
    command
      .description("search for the best model, then score it once on unseen rows")
      .argument("<file>", tableFile)
      .addHelpText(
        "after",
        examples(
          "tune churn.csv --target Churn --out run",
          "tune churn.csv --target Churn --time 30s --metric f1",
          "tune churn.csv --target Churn --models tree --single --trials 500",
        ),
      )
      .action(async (file, flags) => (await import("./fit.js")).tuneCommand(file, flags));
    addReadingFlags(addSearchFlags(addFittingFlags(command)));
  },

  train(command) {
    command
      .description("fit one model, or an earlier run's recipe, with no search")
      .argument("<file>", tableFile)
      .addHelpText(
        "after",
        examples(
          "train churn.csv --target Churn --model tree --param maxDepth=4",
          "train churn.csv --target Churn --model mlp --param hiddenLayerSizes=16,8",
          "train next-month.csv --from run",
        ),
      )
      .action(async (file, flags) => (await import("./fit.js")).trainCommand(file, flags));
    addReadingFlags(addFittingFlags(addTrainFlags(command)));
  },

  predict(command) {
    command
      .description("write a prediction and probabilities for each row, as CSV")
      .argument("<model>", modelFile)
      .argument("<file>", tableFile)
      .addHelpText("after", examples("predict run/model.json new.csv --keep customerID --out scored.csv"))
      .action(predictCommand);
    addReadingFlags(addPredictFlags(command));
  },

  evaluate(command) {
    command
      .description("score a model on labelled rows")
      .argument("<model>", modelFile)
      .argument("<file>", tableFile)
      .option("--target <column>", "the true labels, if not named as in training")
      .option("--json", "print one JSON object instead of a table")
      .addHelpText("after", examples("evaluate run/model.json next-month.csv"))
      .action(async (model, file, flags) =>
        (await import("./evaluate.js")).evaluateCommand(model, file, flags),
      );
    addReadingFlags(addScoringFlags(command));
  },

  inspect(command) {
    command
      .description("show how each column is read, and why")
      .argument("<file>", tableFile)
      .option("--json", "print one JSON object instead of a table")
      .addHelpText("after", examples("inspect churn.csv", "inspect churn.csv --type zip=category"))
      .action(async (file, flags) => (await import("./inspect.js")).inspectCommand(file, flags));
    addReadingFlags(command);
  },

  export(command) {
    command
      .description("write a model as one JavaScript module with its types, or as ONNX")
      .argument("<model.json>", "a saved model, or its run's folder")
      .requiredOption("--format <js|onnx>", "what to write")
      .requiredOption("--out <file>", "where to write it")
      .addHelpText(
        "after",
        examples(
          "export model.json --format js --out churn.mjs",
          "export model.json --format onnx --out churn.onnx",
        ),
      )
      .action(async (model, flags) => (await import("./export.js")).exportCommand(model, flags));
  },

  worker(command) {
    command
      .description("do the fits of searches that run on other machines")
      .requiredOption("--queue <redis-url>", "the Redis or Valkey server")
      .option("--workers <n>", "threads (default: one for each processor)", toNumber)
      .option("--fitness <module>", "the fitness module, for evolve")
      .option("--export <name>", "its function (default: the default export)")
      .addHelpText("after", examples("worker --queue redis://queue.example:6379"))
      .action(async (flags) => (await import("./worker.js")).runWorker(flags, tell));
  },

  ui(command) {
    command
      .description("serve the page that trains in the browser, on loopback")
      .option("--port <n>", "the port", toNumber)
      .action(async (flags) => (await import("./ui.js")).serveUi(flags));
  },
};
