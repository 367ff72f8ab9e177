import { sum } from "../../core/arrays.js";
import { acquireWorkspace } from "../../kernels/generated/svm.js";
import { oneWorkspace } from "../../kernels/workspace.js";
import type { Dataset } from "../dataset.js";
import type { Family, Fit, Prepared } from "../family.js";
import type { FitContext } from "./dual.js";
import { estimateSvm } from "./estimate.js";
import { fitSvm, type SvmDetails } from "./fit.js";
import { spreadOf } from "./frame.js";
import { type SvmOptions, svmOptions } from "./options.js";
import { svmSearch } from "./search.js";
import { bodyOf, probabilitiesOf } from "./solution.js";

const sharedWorkspace = /* @__PURE__ */ oneWorkspace(acquireWorkspace);

function fitOn(
  context: FitContext,
  training: Dataset,
  validation: Dataset | undefined,
  options: SvmOptions,
): Fit<SvmDetails> {
  const solution = fitSvm(context, training, options);
  const { details, intercepts } = solution;
  const probabilities = validation && probabilitiesOf(context, solution, validation.features);
  const vectors = options.kernel === "linear" ? intercepts.length : sum(details.nSupport);
  return {
    body: () => bodyOf(solution),
    details: () => details,
    size: vectors * training.features.columns,
    validationProbabilities: probabilities && (() => probabilities),
  };
}

/** Laying the rows out is cheap beside a fit, so no memory is held between fits and all folds share one cache. */
function prepare(training: Dataset, validation?: Dataset): Prepared<SvmOptions, SvmDetails> {
  const spread = spreadOf(training.features);
  return {
    fit(options, spend) {
      const workspace = sharedWorkspace();
      return workspace.scoped(() => fitOn({ workspace, spend, spread }, training, validation, options));
    },
    release() {},
  };
}

export const svmFamily: Family<SvmOptions, SvmDetails> = {
  name: "svm",
  learner: "svm",
  encoding: "scaled",
  options: svmOptions,
  search: svmSearch,
  estimate: estimateSvm,
  prepare,
};
