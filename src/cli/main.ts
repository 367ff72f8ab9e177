import { Command, CommanderError } from "commander";
import { isInputError } from "../core/errors.js";
import { version } from "../core/version.js";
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
import { printable } from "./printable.js";

const examples = (...lines: string[]) =>
  `\nExamples:\n${lines.map((line) => `  darwinfit ${line}`).join("\n")}`;

const tableFile = "a table: CSV, TSV, JSON, JSON Lines, Parquet or xlsx, or - for stdin";
const modelFile = "a run's model.json";

// Each command's code is loaded only when it runs, which keeps every start quick. Only `predict` is over so soon
// that loading it apart would show.
function addModellingCommands(program: Command): void {
  const tune = program
    .command("tune")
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
  addReadingFlags(addSearchFlags(addFittingFlags(tune)));

  const train = program
    .command("train")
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
  addReadingFlags(addFittingFlags(addTrainFlags(train)));

  const predict = program
    .command("predict")
    .description("write a prediction and probabilities for each row, as CSV")
    .argument("<model>", modelFile)
    .argument("<file>", tableFile)
    .addHelpText("after", examples("predict run/model.json new.csv --keep customerID --out scored.csv"))
    .action(predictCommand);
  addReadingFlags(addPredictFlags(predict));

  const evaluate = program
    .command("evaluate")
    .description("score a model on labelled rows")
    .argument("<model>", modelFile)
    .argument("<file>", tableFile)
    .option("--target <column>", "the true labels, if not named as in training")
    .option("--json", "print one JSON object instead of a table")
    .addHelpText("after", examples("evaluate run/model.json next-month.csv"))
    .action(async (model, file, flags) =>
      (await import("./evaluate.js")).evaluateCommand(model, file, flags),
    );
  addReadingFlags(addScoringFlags(evaluate));
}

function addToolCommands(program: Command): void {
  const inspect = program
    .command("inspect")
    .description("show how each column is read, and why")
    .argument("<file>", tableFile)
    .option("--json", "print one JSON object instead of a table")
    .addHelpText("after", examples("inspect churn.csv", "inspect churn.csv --type zip=category"))
    .action(async (file, flags) => (await import("./inspect.js")).inspectCommand(file, flags));
  addReadingFlags(inspect);

  program
    .command("export")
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

  program
    .command("worker")
    .description("do the fits of searches that run on other machines")
    .requiredOption("--queue <redis-url>", "the Redis or Valkey server")
    .option("--workers <n>", "threads (default: one for each processor)", toNumber)
    .option("--fitness <module>", "the fitness module, for evolve")
    .option("--export <name>", "its function (default: the default export)")
    .addHelpText("after", examples("worker --queue redis://queue.example:6379"))
    .action(async (flags) => (await import("./worker.js")).runWorker(flags, tell));

  program
    .command("ui")
    .description("serve the page that trains in the browser, on loopback")
    .option("--port <n>", "the port", toNumber)
    .action(async (flags) => (await import("./ui.js")).serveUi(flags));
}

function tell(message: string): void {
  process.stderr.write(`${message.split("\n").map(printable).join("\n")}\n`);
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const failure = error instanceof Error ? error : new Error(String(error));
  if (failure.name === "AbortError") {
    tell("Stopped before there was a model to save.");
    return 130;
  }
  const isExplained = isInputError(error) || failure.name === "ResourceError";
  tell(isExplained ? `error: ${failure.message}` : (failure.stack ?? failure.message));
  return isInputError(error) ? 2 : 1;
}

/** A reader that leaves early, as `head` does, must not end a search or bring a stack trace. */
function watchOutput(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    tell(`error: Cannot write the output (${error.message}).`);
    process.exitCode = 1;
  });
}

export async function main(argv: string[]): Promise<void> {
  watchOutput();
  const program = new Command("darwinfit")
    .description("Evolves classifiers: a table goes in, and a tuned model with an honest score comes out.")
    .version(version)
    .exitOverride()
    .addHelpText(
      "after",
      examples(
        "inspect churn.csv",
        "tune churn.csv --target Churn --out run",
        "predict run/model.json new.csv",
      ),
    );
  addModellingCommands(program);
  addToolCommands(program);
  await program.parseAsync(argv).catch((error) => {
    process.exitCode = exitCodeOf(error);
  });
}
