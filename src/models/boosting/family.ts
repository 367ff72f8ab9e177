import type { Family } from "../family.js";
import { estimateBoosting } from "./estimate.js";
import type { BoostingDetails } from "./fit.js";
import { type BoostingOptions, boostingOptions } from "./options.js";
import { prepareBoosting } from "./prepare.js";
import { boostingSearch } from "./search.js";

export const boostingFamily: Family<BoostingOptions, BoostingDetails> = {
  name: "boosting",
  learner: "gradientBoosting",
  encoding: "codes",
  options: boostingOptions,
  search: boostingSearch,
  estimate: estimateBoosting,
  prepare: prepareBoosting,
  withRounds: (rounds) => ({ maxIter: rounds, earlyStopping: false }),
};
