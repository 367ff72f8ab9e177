import { join } from "node:path";
import { InputError, isInputError } from "../core/errors.js";
import { createTrain, createTune } from "../entries/tuning.js";
import { familyNamed } from "../models/families.js";
import { nodePlatform } from "../run/node/platform.js";
import { knownColumns } from "../table/infer-like.js";
import type { ColumnRoles, TuneOptions } from "../tune/options.js";
import type { Recipe } from "../tune/recipe.js";
import { stopOnInterrupt } from "./interrupt.js";
import { type MetricFlags, metricOf, readJsonFile, readJsonFlag, readParams } from "./json-flags.js";
import { openProgress } from "./progress.js";
import { printNotices, type ReadingFlags, readTableFile } from "./reading.js";
import { deliver } from "./results.js";
import { openRunFolder, type RunFolder, type RunFolderOptions } from "./run-folder.js";

interface FitFlags extends ReadingFlags, MetricFlags, Partial<ColumnRoles>, RunFolderOptions {
  readonly test?: string;
  readonly testSize?: number;
  readonly seed?: number;
  readonly workers?: number;
  readonly json?: boolean;
}

type TuneFlags = FitFlags &
  Omit<TuneOptions, keyof FitFlags | "data" | "space"> & { readonly space?: string };
type TrainFlags = FitFlags & { readonly model?: string; readonly param?: string[]; readonly from?: string };

/** The seconds kept for drawing the report and saving. A short search makes a small model, which is saved sooner. */
const savingTime = (limit: number) => Math.min(0.35 + limit / 50, limit / 5);

const notify = (message: string) => printNotices([message]);

async function commonOptions(file: string, flags: FitFlags) {
  const { target, positive, ignore, keep, weight, group, orderBy, testSize, seed, workers } = flags;
  const metric = metricOf(flags);
  if (file === "-" && flags.test === "-")
    throw new InputError("Standard input holds only one table. Give --test a file.");
  const data = await readTableFile(file, flags);
  const test =
    flags.test === undefined ? undefined : await readTableFile(flags.test, flags, knownColumns(data));
  return {
    data,
    test,
    target,
    positive,
    ignore,
    keep,
    weight,
    group,
    orderBy,
    testSize,
    seed,
    workers,
    metric,
  };
}

function missingTarget(file: string): InputError {
  return new InputError(
    `Name the column to predict with --target. To list the columns: darwinfit inspect ${file}`,
  );
}

/** The library's messages about its options, reworded for the flags that set them. */
function withFlagNames(message: string): string {
  const flag = (name: string) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  return message
    .replace(/^(?:tune|train): (\w+)/, (_, name) => flag(name))
    .replace(/^Give (\w+) or (\w+),/, (_, first, second) => `Give ${flag(first)} or ${flag(second)},`);
}

async function inRunFolder(
  flags: RunFolderOptions,
  work: (folder: RunFolder) => Promise<void>,
): Promise<void> {
  const folder = await openRunFolder({ ...flags, onNotice: notify });
  try {
    await work(folder);
  } catch (error) {
    throw isInputError(error) ? new InputError(withFlagNames(error.message)) : error;
  } finally {
    folder.close();
  }
}

export async function tuneCommand(file: string, flags: TuneFlags): Promise<void> {
  const { target, time, trials, generations, models, population, folds, validationSize, queue } = flags;
  const { single, selectFeatures, pareto, nested, refit } = flags;
  if (target === undefined) throw missingTarget(file);
  const space =
    flags.space === undefined ? undefined : (readJsonFlag("--space", flags.space) as TuneOptions["space"]);
  await inRunFolder(flags, async (folder) => {
    const common = await commonOptions(file, flags);
    const { onProgress, onNotice, stop } = await openProgress();
    const tuning = createTune({ ...nodePlatform, openJournal: folder.openJournal })({
      ...{ ...common, target, trials, generations, models, space, population, folds, validationSize, queue },
      ...{ single, selectFeatures, pareto, nested, refit, onProgress, onNotice },
      prune: flags.prune ? undefined : false,
      time: time && Math.max(0.01, time - process.uptime() - savingTime(time)),
      signal: stopOnInterrupt(() =>
        onNotice("Stopping, and saving the best model so far. Ctrl-C again exits at once."),
      ),
    });
    await deliver(await tuning.finally(stop), folder, file, flags);
  });
}

function readRun(folder: string): { recipe: Recipe; types?: string[] } {
  const path = folder.endsWith("result.json") ? folder : join(folder, "result.json");
  const earlier = readJsonFile(path, "The earlier run") as { recipe?: Recipe; types?: string[] } | null;
  if (earlier?.recipe) return { recipe: earlier.recipe, types: earlier.types };
  throw new InputError(`${path} holds no recipe. Give --from the folder that tune or train wrote.`);
}

export async function trainCommand(file: string, given: TrainFlags): Promise<void> {
  const { target, model, param, from } = given;
  if ((model === undefined) === (from === undefined) || (from !== undefined && param)) {
    throw new InputError("Give either --model <family> with any --param, or --from <run-folder>.");
  }
  if (target === undefined && from === undefined) throw missingTarget(file);
  const { recipe, types = [] } = from === undefined ? {} : readRun(from);
  const flags = { ...given, type: [...types, ...(given.type ?? [])] };
  const declared = model === undefined ? undefined : familyNamed(model).options;
  const params = declared && readParams(param ?? [], (name) => Array.isArray(declared[name]?.default));
  await inRunFolder(flags, async (folder) => {
    const options = { ...(await commonOptions(file, flags)), model, params, recipe, onNotice: notify };
    await deliver(await createTrain(nodePlatform)(options), folder, file, flags);
  });
}
