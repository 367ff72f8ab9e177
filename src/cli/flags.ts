import { type Command, InvalidArgumentError } from "commander";

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function toNumber(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("It must be a number.");
}

const secondsIn: Record<string, number> = { ms: 0.001, s: 1, m: 60, min: 60, h: 3600 };

function toSeconds(text: string): number {
  const [, amount, unit = "s"] = /^(\d*\.?\d+)\s*(ms|s|m|min|h)?$/.exec(text.trim().toLowerCase()) ?? [];
  if (amount) return Number(amount) * secondsIn[unit];
  throw new InvalidArgumentError("It must be a duration such as 30s, 5m or 2h.");
}

const toList = (text: string, earlier: string[] = []) => [
  ...earlier,
  ...text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter((name) => name !== ""),
];

const familyNames = "tree, mlp, logistic, forest, boosting, svm";
const metricNames = "auroc, log-loss, accuracy, balanced-accuracy, f1, average-precision, mcc";

export function addReadingFlags(command: Command): Command {
  return command
    .optionsGroup("Reading the file:")
    .option("--encoding <name>", "the text encoding, such as windows-1252 or utf-16le (default: utf-8)")
    .option("--separator <character>", "what stands between cells (default: found from the file)")
    .option("--sheet <name>", "a workbook's sheet, by name or number (default: the first)")
    .option("--header", "the first line names the columns (default: found from the file)")
    .option("--no-header", "the first line is data; columns are column1, column2, ...")
    .option("--type <column=kind>", "number, category, date, text or id; may be repeated", collect)
    .option("--decimal <mark>", "point or comma, where numbers such as 1,234 leave it open")
    .option("--date-order <order>", "dmy or mdy, where dates such as 01/02/2024 leave it open");
}

export function addScoringFlags(command: Command): Command {
  return command
    .option("--metric <name>", `${metricNames} (default: auroc for two classes, else log-loss)`)
    .option("--costs <json>", 'a file or text of costs by actual, then predicted label: {"Yes":{"No":200}}')
    .option("--weight <column>", "row weights")
    .option("--group <column>", "rows that belong together, such as one customer's");
}

export function addFittingFlags(command: Command): Command {
  command.optionsGroup("The problem:").option("--target <column>", "the column to predict");
  return addScoringFlags(command)
    .option("--order-by <column>", "always validate and test on later rows")
    .option("--positive <label>", "the positive class (default: yes, true or 1, else the rarer)")
    .option("--ignore <column>", "not a feature; may be repeated", collect)
    .option("--keep <column>", "a feature even if it mirrors the target; may be repeated", collect)
    .option("--test <file>", "test on this file, and learn from all of the first")
    .option("--test-size <share>", "the share of rows set aside for the test (default: 0.25)", toNumber)
    .option("--seed <n>", "the same seed gives the same model (default: 0)", toNumber)
    .optionsGroup("Output:")
    .option("--out <folder>", "where the results go (default: a new folder in darwinfit-runs)")
    .option("--overwrite", "replace an earlier run in that folder")
    .option("--json", "print one JSON object instead of tables");
}

export function addSearchFlags(command: Command): Command {
  return command
    .optionsGroup("Budget (the first one reached ends the search):")
    .option("--time <duration>", "such as 30s or 5m, for the whole command", toSeconds)
    .option("--trials <n>", "candidates to try", toNumber)
    .option("--generations <n>", "generations after the first", toNumber)
    .optionsGroup("The search:")
    .option("--models <a,b>", `families to search, of ${familyNames}`, toList)
    .option("--space <json>", "a file or text of genes by family, in place of the built-in ones")
    .option("--population <n>", "candidates in each generation", toNumber)
    .option("--folds <n>", "cross-validation folds (default: 5)", toNumber)
    .option("--validation-size <share>", "validate on one share of the rows instead", toNumber)
    .option("--no-prune", "score hopeless candidates on every fold too")
    .option("--single", "return the one best model instead of a blend")
    .option("--select-features", "evolve which columns to use")
    .option("--pareto", "search for score against model size, and show the front")
    .option("--nested <n>", "test on every row, by nested cross-validation with n outer folds", toNumber)
    .option("--refit", "after scoring, fit the model again on all rows")
    .optionsGroup("Running:")
    .option("--workers <n>", "threads (default: one for each processor)", toNumber)
    .option("--queue <redis-url>", "have queue workers do the fits")
    .option("--resume", "continue the search in --out, or extend it");
}

export function addTrainFlags(command: Command): Command {
  return command
    .optionsGroup("The model:")
    .option("--model <family>", familyNames, (name) => name.toLowerCase())
    .option("--param <name=value>", "an option of the learner; may be repeated", collect)
    .option("--from <run-folder>", "fit the recipe of an earlier run instead")
    .option("--workers <n>", "threads for a recipe's folds", toNumber);
}

export function addPredictFlags(command: Command): Command {
  return command
    .option("--out <file>", "write the CSV here instead of to stdout")
    .option("--keep <column>", "copy this column to the output; may be repeated", collect)
    .option("--threshold <probability>", "predict the positive class from this probability up")
    .option("--explain", "add the columns that moved each prediction most");
}
