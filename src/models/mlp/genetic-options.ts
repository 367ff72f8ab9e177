import { aBoolean, aNumber, anInteger, aString, either, listOf, oneOf, option } from "../../core/options.js";
import { weightSearchOptions } from "../../neuro/weight-search.js";

/** The options that only `solver: "genetic"` reads. */
export const geneticOptions = {
  ...weightSearchOptions,
  generations: option(anInteger({ min: 0 }), 150, "The generations of the genetic solver, after the first."),
  objective: option(
    either(
      oneOf("accuracy", "balanced-accuracy", "f1", "mcc", "log-loss"),
      listOf(listOf(aNumber({ min: 0 }))),
    ),
    "accuracy",
    "What the genetic solver improves: a metric, or a matrix of costs[actual][predicted].",
  ),
  positive: option(
    either(aString(), aNumber(), aBoolean(), oneOf(null)),
    null,
    'Of two classes, the one whose "f1" is the objective; by default the second.',
  ),
  pretrain: option(
    aBoolean(),
    false,
    "Whether the genetic solver starts from a network that adam has trained.",
  ),
};
