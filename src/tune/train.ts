import { InputError } from "../core/errors.js";
import { checkOptions } from "../core/options.js";
import { families } from "../models/families.js";
import { fitBaseline } from "./final/baseline.js";
import { fitRecipe } from "./final/fit-recipe.js";
import type { TestScores } from "./final/test-score.js";
import { type CommonOptions, checkRivals, type TrainOptions, trainRules } from "./options.js";
import { checkChoice, type Method, readRecipe } from "./recipe.js";
import { createResult, type Outcome, type TrainResult } from "./result.js";
import { Run, type TunePlatform } from "./run.js";
import { defaultWork, validationSplits } from "./search/plan.js";

/** What to fit, and the options with a recipe's settings filled in where none is given. */
function readRequest(given: TrainOptions): {
  options: CommonOptions;
  method: Method;
  columns?: readonly string[];
} {
  const { model, params = {}, recipe, ...options } = checkOptions("train", trainRules, given);
  checkRivals(given);
  if (recipe) {
    const { version: _, columns, members, folds, single, ...settings } = readRecipe(recipe);
    const stated = Object.entries(options).filter(([, value]) => value !== undefined);
    const merged = { ...settings, data: options.data, ...Object.fromEntries(stated) };
    return { options: merged, method: { members, folds, single }, columns };
  }
  if (model === undefined) {
    const names = families.map(({ name }) => name).join(", ");
    throw new InputError(`train needs a model (${names}), or the recipe of an earlier run.`);
  }
  const member = { family: model, params, weight: 1 };
  checkChoice(member);
  // Starting a thread takes longer than many a single fit.
  const placed = { ...options, workers: options.workers ?? 0 } as CommonOptions;
  return { options: placed, method: { members: [member], folds: 0, single: true } };
}

export async function runTrain(
  platform: TunePlatform,
  given: TrainOptions,
): Promise<Outcome<TrainResult<TestScores | undefined>>> {
  const { options, method, columns } = readRequest(given);
  const run = new Run(platform, options, columns);
  const { training, test } = run.divide();
  const validation = { folds: method.folds > 5 ? method.folds : undefined };
  const setting = run.settingFor(training, (problem) =>
    method.folds > 0 ? validationSplits(problem, validation, run.seed) : [],
  );
  const { problem } = setting;
  return run.withFitter(setting, async (fitter) => {
    const [model, baseline] = await Promise.all([
      fitRecipe(setting, fitter, method, { signal: options.signal }),
      test && fitBaseline(setting, fitter, defaultWork(problem) / 25),
    ]);
    if (!model) throw options.signal?.reason;
    const exams = test ? [await run.examine(test, problem, fitter, { model, baseline })] : [];
    return createResult(run, { problem, model, method, exams });
  });
}
