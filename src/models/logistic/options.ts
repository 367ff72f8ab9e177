import { aNumber, anInteger, type OptionsOf, option } from "../../core/options.js";
import { commonOptions } from "../common-options.js";

export const logisticOptions = {
  C: option(
    aNumber({ above: 0 }),
    1,
    "The inverse of the L2 penalty's strength: a smaller value gives smaller weights.",
  ),
  maxIter: option(anInteger({ min: 1 }), 100, "The most iterations of L-BFGS."),
  tol: option(
    aNumber({ min: 0 }),
    1e-4,
    "Stops once no slope of the mean loss, over standardised columns, is steeper than this.",
  ),
  ...commonOptions,
};

export type LogisticOptions = OptionsOf<typeof logisticOptions>;
