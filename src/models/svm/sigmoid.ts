import type { FitContext } from "./dual.js";
import { padded } from "./points.js";

/** log-odds = slope x score + offset */
export interface Sigmoid {
  readonly slope: number;
  readonly offset: number;
}

const mostPasses = 40;
/** Scores that vary by less than this are the solver's noise. */
const leastDeviation = 1e-4;

/** Gives the log loss at a sigmoid, the Newton step from it, and the gain that the step promises. */
function newtonSteps({ workspace, spend }: FitContext, rows: Float32Array) {
  const address = workspace.copy(rows);
  const sums = workspace.view(Float32Array, workspace.reserve(24), 6);
  return ({ slope, offset }: Sigmoid) => {
    workspace.kernels.sigmoidLoss(address, rows.length / 3, slope, offset, sums.byteOffset);
    spend(rows.length);
    const [loss, bySlope, byOffset, slopeCurve, crossCurve, offsetCurve] = sums;
    const determinant = slopeCurve * offsetCurve - crossCurve * crossCurve;
    const slopeStep = (crossCurve * byOffset - offsetCurve * bySlope) / determinant;
    const offsetStep = (crossCurve * bySlope - slopeCurve * byOffset) / determinant;
    return { loss, slopeStep, offsetStep, promise: -(slopeStep * bySlope + offsetStep * byOffset) };
  };
}

/** The rows as the kernel takes them. Scores are standardised, since a weak machine's all lie close to -1 or 1. */
function arrange(scores: readonly number[], signedWeights: readonly number[], doubt: number) {
  const count = scores.length;
  const size = padded(count);
  let total = 0;
  let later = 0;
  let center = 0;
  let variance = 0;
  for (let row = 0; row < count; row++) {
    total += Math.abs(signedWeights[row]);
    later += Math.max(signedWeights[row], 0);
    center += scores[row] / count;
  }
  for (let row = 0; row < count; row++) variance += (scores[row] - center) ** 2 / count;
  const deviation = Math.max(Math.sqrt(variance), leastDeviation);
  const laterRows = (count * later) / total;
  const earlierRows = count - laterRows;
  const rows = new Float32Array(3 * size);
  for (let row = 0; row < count; row++) {
    rows[row] = (scores[row] - center) / deviation;
    rows[size + row] =
      signedWeights[row] > 0 ? 1 - doubt / (laterRows + 2 * doubt) : doubt / (earlierRows + 2 * doubt);
    rows[2 * size + row] = (count * Math.abs(signedWeights[row])) / total;
  }
  return {
    rows,
    center,
    deviation,
    shares: { slope: 0, offset: Math.log((laterRows + 1) / (earlierRows + 1)) },
  };
}

/**
 * Platt's sigmoid: logistic regression on the score, as if each class had `doubt` more rows of the other. A
 * weight is negative for a row of the earlier class. Scores that rank no better than chance give the classes' shares.
 */
export function fitSigmoid(
  context: FitContext,
  scores: readonly number[],
  signedWeights: readonly number[],
  doubt: number,
): Sigmoid {
  const { rows, center, deviation, shares } = arrange(scores, signedWeights, doubt);
  if (deviation === leastDeviation) return shares;
  const stepFrom = newtonSteps(context, rows);
  let best: Sigmoid = shares;
  let here = stepFrom(best);
  for (let pass = 0, length = 1; pass < mostPasses && here.promise > 1e-4 * here.loss; pass++) {
    const trial = {
      slope: best.slope + length * here.slopeStep,
      offset: best.offset + length * here.offsetStep,
    };
    const there = stepFrom(trial);
    if (there.loss < here.loss) [best, here, length] = [trial, there, 1];
    else length /= 4;
  }
  const slope = best.slope / deviation;
  return slope > 0 ? { slope, offset: best.offset - slope * center } : shares;
}
