import { gradientBoosting } from "darwinfit";
import { conformance } from "../support/conformance.js";

conformance("gradientBoosting", gradientBoosting, {
  options: { maxIter: 40, minSamplesLeaf: 5 },
  acceptsMissing: true,
  stopsEarly: true,
});
