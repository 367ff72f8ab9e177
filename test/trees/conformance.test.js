import { decisionTree, randomForest } from "darwinfit";
import { conformance } from "../support/conformance.js";

conformance("decisionTree", decisionTree, { acceptsMissing: true });
conformance("randomForest", randomForest, { options: { nEstimators: 15 }, acceptsMissing: true });
conformance("extra trees", randomForest, {
  options: { nEstimators: 15, extraTrees: true },
  acceptsMissing: true,
});
