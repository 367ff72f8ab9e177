import { mlp } from "darwinfit";
import { conformance } from "../support/conformance.js";

const quick = { hiddenLayerSizes: [12], learningRateInit: 0.02, maxIter: 40, batchSize: 64 };

conformance("mlp", mlp, { options: quick, stopsEarly: true });
conformance("mlp by lbfgs", mlp, {
  options: { hiddenLayerSizes: [6], solver: "lbfgs", alpha: 1, maxIter: 30 },
});
conformance("mlp as tune sets it up", mlp, {
  options: {
    ...quick,
    softClip: 3,
    numericSteps: 16,
    lasso: 0.5,
    dropout: 0.1,
    averaging: 1,
    learningRate: "cosine",
    scoring: "loss",
  },
  stopsEarly: true,
});
