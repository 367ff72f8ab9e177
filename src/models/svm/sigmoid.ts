/** A machine's scores for rows of known class. */
export interface Scored {
  readonly scores: Float64Array;
  /** 1 for the later class, -1 for the earlier. */
  readonly signs: Float64Array;
  /** With a mean of 1. */
  readonly weights: Float64Array;
}

/** log-odds = slope x score + offset */
export interface Sigmoid {
  readonly slope: number;
  readonly offset: number;
}

const mostPasses = 40;

/** The log loss at a sigmoid, and the Newton step from it. */
function newtonStep(
  { scores, signs, weights }: Scored,
  targets: readonly number[],
  { slope, offset }: Sigmoid,
) {
  let loss = 0;
  let bySlope = 0;
  let byOffset = 0;
  let slopeCurve = 1e-12;
  let crossCurve = 0;
  let offsetCurve = 1e-12;
  for (let row = 0; row < scores.length; row++) {
    const score = scores[row];
    const target = targets[signs[row] > 0 ? 1 : 0];
    const logOdds = slope * score + offset;
    const odds = Math.exp(-Math.abs(logOdds));
    const likelier = 1 / (1 + odds);
    const tail = odds < 0.01 ? odds * (1 - odds * (0.5 - odds / 3)) : Math.log(1 + odds);
    loss += weights[row] * (Math.max(logOdds, 0) - target * logOdds + tail);
    const error = weights[row] * ((logOdds >= 0 ? likelier : odds * likelier) - target);
    const curve = weights[row] * odds * likelier * likelier;
    bySlope += error * score;
    byOffset += error;
    slopeCurve += curve * score * score;
    crossCurve += curve * score;
    offsetCurve += curve;
  }
  const determinant = slopeCurve * offsetCurve - crossCurve * crossCurve;
  const slopeStep = (crossCurve * byOffset - offsetCurve * bySlope) / determinant;
  const offsetStep = (crossCurve * bySlope - slopeCurve * byOffset) / determinant;
  return { loss, slopeStep, offsetStep, promise: -(slopeStep * bySlope + offsetStep * byOffset) };
}

/**
 * Platt's sigmoid: logistic regression on the score, as if each class had `doubt` more rows of the other.
 * Scores that rank no better than chance give the classes' shares.
 */
export function fitSigmoid(scored: Scored, doubt: number): Sigmoid {
  const totals = [0, 0];
  for (let row = 0; row < scored.signs.length; row++)
    totals[scored.signs[row] > 0 ? 1 : 0] += scored.weights[row];
  const targets = [doubt / (totals[0] + 2 * doubt), 1 - doubt / (totals[1] + 2 * doubt)];
  const shares = { slope: 0, offset: Math.log((totals[1] + 1) / (totals[0] + 1)) };
  // A margin of 1 usually stands for odds of about e³; starting there saves half of the passes.
  let best: Sigmoid = { slope: 3, offset: 0 };
  let here = newtonStep(scored, targets, best);
  for (let pass = 0, length = 1; pass < mostPasses && here.promise > 1e-4 * here.loss; pass++) {
    length = Math.min(length, (1 + Math.abs(best.slope)) / Math.hypot(here.slopeStep, here.offsetStep));
    const trial = {
      slope: best.slope + length * here.slopeStep,
      offset: best.offset + length * here.offsetStep,
    };
    const there = newtonStep(scored, targets, trial);
    if (there.loss < here.loss) [best, here, length] = [trial, there, 1];
    else length /= 2;
  }
  return best.slope > 0 && here.loss <= newtonStep(scored, targets, shares).loss ? best : shares;
}
