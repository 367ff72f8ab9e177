import type { Network } from "../dense/network.js";
import type { Tiles } from "../dense/rows.js";
import type { Spend } from "../family.js";
import type { Epochs } from "./epochs.js";
import type { MlpOptions } from "./options.js";

/** How training went. */
export interface Progress {
  /** The penalised training loss of each epoch or iteration. */
  readonly lossCurve: number[];
  /** With early stopping, each epoch's `scoring` on the rows held out; otherwise empty. */
  readonly validationScores: number[];
  /** The epoch, counted from 1, whose weights the model has. */
  readonly bestEpoch: number;
}

/** As in scikit-learn, "adaptive" gives up once the rate is this low. */
const lowestRate = 1e-6;

/** Runs epochs until progress stops: on `watched` if there are such rows, and then it keeps the best epoch. */
export function descend(
  network: Network,
  { parameters, run }: Epochs,
  watched: Tiles | undefined,
  options: MlpOptions,
  spend: Spend,
): Progress {
  const best = { parameters: network.newVector(), score: -Infinity, epoch: 0 };
  const lossCurve: number[] = [];
  const validationScores: number[] = [];
  const adapts = options.solver === "sgd" && options.learningRate === "adaptive";
  let rate = options.learningRateInit;
  for (let epoch = 0, stalled = 0; epoch < options.maxIter; epoch++) {
    lossCurve.push(run(epoch, rate));
    let score = -lossCurve[epoch];
    if (watched) {
      spend(0.4 * watched.rows * network.rowWork);
      score =
        options.scoring === "loss"
          ? -network.measure("logLoss", parameters, watched)
          : network.measure("correctWeight", parameters, watched);
      validationScores.push(score);
    }
    stalled = score < best.score + options.tol ? stalled + 1 : 0;
    if (!watched || score > best.score) {
      network.copyVector(best.parameters, parameters);
      best.epoch = epoch + 1;
      best.score = Math.max(best.score, score);
    }
    if (stalled <= options.nIterNoChange) continue;
    if (!adapts || rate <= lowestRate) break;
    rate /= 5;
    stalled = 0;
  }
  network.copyVector(network.parameters, best.parameters);
  return { lossCurve, validationScores, bestEpoch: best.epoch };
}
