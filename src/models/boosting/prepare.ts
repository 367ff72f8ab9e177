import { indices, take } from "../../core/arrays.js";
import { randomStream } from "../../core/random.js";
import { stratifiedSplit } from "../../core/stratify.js";
import type { Dataset } from "../dataset.js";
import type { Prepared } from "../family.js";
import { type BinnedTable, binTable, type Part } from "./binned.js";
import { type BoostingDetails, fitBoosting } from "./fit.js";
import { type BoostingOptions, stopsEarly } from "./options.js";

type HoldOut = Pick<BoostingOptions, "validationFraction" | "seed">;

const allOf = (dataset: Dataset): Part => ({ dataset, rows: indices(dataset.labels.length) });

/** Rows of weight 0 are dropped first, so that they move neither the bins nor the split. */
function divide(dataset: Dataset, validation?: Dataset, holdOut?: HoldOut): [Part, Part] {
  const { labels, weights, classes } = dataset;
  const all = indices(labels.length);
  const rows = weights ? all.filter((row) => weights[row] > 0) : all;
  if (!holdOut)
    return [{ dataset, rows }, validation ? allOf(validation) : { dataset, rows: new Int32Array() }];
  const random = randomStream(holdOut.seed, "validation");
  const { train, test } = stratifiedSplit(
    take(labels, rows),
    classes.length,
    holdOut.validationFraction,
    random,
  );
  return [
    { dataset, rows: take(rows, train) },
    { dataset, rows: take(rows, test) },
  ];
}

/** Bins at the first fit, and again only when an option that the bins depend on changes. */
export function prepareBoosting(
  training: Dataset,
  validation?: Dataset,
): Prepared<BoostingOptions, BoostingDetails> {
  let cached: { key: string; table: BinnedTable } | undefined;
  const release = () => {
    cached?.table.workspace.release();
    cached = undefined;
  };
  return {
    fit(options, spend) {
      const { maxBins, validationFraction, seed } = options;
      const stopping = stopsEarly(options, training.labels.length);
      const holdOut = stopping && !validation ? { validationFraction, seed } : undefined;
      const categorical = options.categoricalFeatures ?? training.categoricalColumns ?? [];
      const key = JSON.stringify([maxBins, categorical, holdOut]);
      if (cached?.key !== key) {
        release();
        cached = { key, table: binTable(...divide(training, validation, holdOut), maxBins, categorical) };
      }
      const { table } = cached;
      return table.workspace.scoped(() =>
        fitBoosting(table, options, stopping && table.validation.rows.length > 0, spend),
      );
    },
    release,
  };
}
