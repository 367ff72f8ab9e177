import { sum } from "../../core/arrays.js";
import { acquireWorkspace } from "../../kernels/generated/svm.js";
import type { Family } from "../family.js";
import { estimateSvm } from "./estimate.js";
import { fitSvm, type SvmDetails } from "./fit.js";
import { type SvmOptions, svmOptions } from "./options.js";
import { svmSearch } from "./search.js";
import { bodyOf, probabilitiesOf } from "./solution.js";

export const svmFamily: Family<SvmOptions, SvmDetails> = {
  name: "svm",
  learner: "svm",
  encoding: "scaled",
  options: svmOptions,
  search: svmSearch,
  estimate: estimateSvm,
  // Laying the rows out is cheap beside a fit, so nothing is held between fits and all folds share one cache.
  prepare: (training, validation) => ({
    fit(options, spend) {
      const bench = { workspace: acquireWorkspace(), spend };
      try {
        const solution = fitSvm(bench, training, options);
        const probabilities = validation && probabilitiesOf(bench, solution, validation.features);
        return {
          body: () => bodyOf(solution),
          details: () => solution.details,
          size:
            training.features.columns *
            (options.kernel === "linear" ? solution.intercepts.length : sum(solution.details.nSupport)),
          validationProbabilities: probabilities && (() => probabilities),
        };
      } finally {
        bench.workspace.release();
      }
    },
    release() {},
  }),
};
