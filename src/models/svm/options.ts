import { aBoolean, aNumber, anInteger, either, type OptionsOf, oneOf, option } from "../../core/options.js";
import { commonOptions } from "../common-options.js";

export const svmOptions = {
  C: option(
    aNumber({ above: 0 }),
    1,
    "The price of a row inside the margin. Larger values fit more closely.",
  ),
  kernel: option(oneOf("rbf", "linear"), "rbf", "Smooth boundaries of any shape, or flat ones."),
  gamma: option(
    either(oneOf("scale", "auto"), aNumber({ above: 0 })),
    "scale",
    'The rbf kernel is exp(-gamma x distance²). "scale" is 1 / (columns x the variance of X); "auto" is 1 / columns.',
  ),
  probability: option(
    aBoolean(),
    true,
    "Calibrates probabilities by cross-validation. Without it, labels follow the pairs' vote, and probabilities are the logistic of the margin or the shares of the vote.",
  ),
  tol: option(
    aNumber({ above: 0 }),
    1e-3,
    "Stops when no pair of rows breaks the optimum's conditions by more.",
  ),
  cacheSize: option(
    aNumber({ above: 0 }),
    200,
    "Megabytes of kernel values to keep. It changes only the speed.",
  ),
  maxIter: option(
    either(anInteger({ min: 1 }), oneOf<number | null>(-1, null, Infinity)),
    null,
    "The most steps for each pair of classes. With none: 10 million, or 100 a row if that is more.",
  ),
  ...commonOptions,
};

export type SvmOptions = OptionsOf<typeof svmOptions>;
