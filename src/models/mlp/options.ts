import * as v from "valibot";
import {
  aBoolean,
  aNumber,
  anInteger,
  either,
  listOf,
  type OptionsOf,
  oneOf,
  option,
  rule,
} from "../../core/options.js";
import { activations } from "../../predict/dense.js";
import { commonOptions } from "../common-options.js";
import { geneticOptions } from "./genetic-options.js";

/** A network's weights as plain numbers, indexed as in scikit-learn. */
export interface MlpWeights {
  /** By layer, then input, then unit. */
  readonly coefs: number[][][];
  /** By layer, then unit. */
  readonly intercepts: number[][];
}

const numbers = v.array(v.pipe(v.number(), v.finite()));
const someWeights = rule<MlpWeights>(
  "{ coefs, intercepts } as a fitted mlp has them",
  v.object({ coefs: v.array(v.array(numbers)), intercepts: v.array(numbers) }),
);
const aDecay = aNumber({ min: 0, below: 1 });

export const mlpOptions = {
  hiddenLayerSizes: option(listOf(anInteger({ min: 1 })), [100], "The units of each hidden layer."),
  activation: option(oneOf(...activations), "relu", "The function of the hidden units."),
  solver: option(
    oneOf("adam", "sgd", "lbfgs", "genetic"),
    "adam",
    "How the weights are found. lbfgs takes all rows at once and suits small data; genetic evolves them, with no gradient.",
  ),
  alpha: option(aNumber({ min: 0 }), 1e-4, "The strength of the L2 penalty."),
  maxIter: option(anInteger({ min: 1 }), 200, "The most epochs, or iterations of lbfgs."),
  tol: option(
    aNumber({ min: 0 }),
    1e-4,
    "The least gain that counts as progress; for lbfgs, the slope at which it stops.",
  ),
  batchSize: option(
    either(anInteger({ min: 1 }), oneOf("auto")),
    "auto",
    'The rows in each step; "auto" is 200.',
  ),
  shuffle: option(aBoolean(), true, "Whether each epoch takes the rows in a new order."),
  learningRateInit: option(aNumber({ above: 0 }), 1e-3, "The size of the steps of adam and sgd."),
  learningRate: option(
    oneOf("constant", "cosine", "invscaling", "adaptive"),
    "constant",
    'The schedule. "cosine" warms up, then falls to 0 at maxIter. For sgd only, "invscaling" falls with the rows seen and "adaptive" falls fivefold when progress stops.',
  ),
  powerT: option(aNumber({ min: 0 }), 0.5, 'The exponent of "invscaling".'),
  momentum: option(aNumber({ min: 0, max: 1 }), 0.9, "The momentum of sgd."),
  nesterovsMomentum: option(aBoolean(), true, "Whether sgd looks ahead along its momentum."),
  beta1: option(aDecay, 0.9, "The decay of adam's mean gradient."),
  beta2: option(aDecay, 0.999, "The decay of adam's mean squared gradient."),
  epsilon: option(aNumber({ above: 0 }), 1e-8, "Keeps adam from dividing by 0."),
  earlyStopping: option(
    aBoolean(),
    false,
    "Whether adam and sgd hold rows out, stop when their score stalls, and return the best epoch.",
  ),
  validationFraction: option(
    aNumber({ above: 0, below: 1 }),
    0.1,
    "The share of rows that early stopping holds out.",
  ),
  scoring: option(
    oneOf("accuracy", "loss"),
    "accuracy",
    "What early stopping watches: accuracy, or the log loss negated.",
  ),
  nIterNoChange: option(
    anInteger({ min: 1 }),
    10,
    "Stops after more than this many epochs in a row without progress.",
  ),
  dropout: option(aDecay, 0, "The share of hidden values that each step of adam or sgd leaves out."),
  lasso: option(
    aNumber({ min: 0 }),
    0,
    "An L1 penalty on the first layer's weights, set against the loss summed over all rows, for adam and sgd. It mutes useless columns.",
  ),
  averaging: option(
    aNumber({ min: 0 }),
    0,
    "Returns a moving average of the weights over about this many epochs of adam or sgd.",
  ),
  softClip: option(
    either(aNumber({ min: 0.01 }), oneOf(null)),
    null,
    "Scales each column by its median and interquartile range, then bends it to stay within this distance of 0.",
  ),
  numericSteps: option(
    anInteger({ min: 0 }),
    0,
    "Adds up to this many inputs, shared evenly among the columns of more than two values (24 each at most): soft steps at their quantiles, which make thresholds easy to learn.",
  ),
  initialWeights: option(
    either(someWeights, oneOf(null)),
    null,
    "Weights to start from in place of random ones.",
  ),
  ...geneticOptions,
  ...commonOptions,
};

export type MlpOptions = OptionsOf<typeof mlpOptions>;
