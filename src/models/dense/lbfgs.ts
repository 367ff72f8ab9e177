import type { Spend } from "../family.js";
import type { Network } from "./network.js";
import type { Tiles } from "./rows.js";

/** Multiplies a vector by a guess at the inverse of the loss's curvature. */
export type Preconditioner = (output: number, vector: number) => void;

export interface Minimum {
  /** The loss at the start and after each iteration. */
  readonly losses: number[];
  readonly converged: boolean;
}

interface Correction {
  readonly step: number;
  readonly gradientChange: number;
  curvature: number;
}

const memory = 10;
/** The vectors that a minimisation allocates. */
export const lbfgsVectors = 2 * memory + 5;

/** The relative rounding error of a loss that was summed in f32. */
const lossNoise = 2e-7;
const lineSearchTrials = 30;

/** The latest steps, from which L-BFGS estimates the curvature. */
class History {
  readonly #network: Network;
  readonly #scratch: number;
  /** Newest first. */
  readonly #corrections: Correction[] = [];
  #spare: Correction | undefined;

  constructor(network: Network) {
    this.#network = network;
    this.#scratch = network.newVector();
  }

  /** Records the move from `origin`, where the gradient was `originGradient`, to where the network is now. */
  record(origin: number, originGradient: number): void {
    const network = this.#network;
    const { combine, dot } = network.workspace.kernels;
    const { bytes } = network;
    this.#spare ??= { step: network.newVector(), gradientChange: network.newVector(), curvature: 0 };
    const latest = this.#spare;
    combine(latest.step, 1, network.parameters, -1, origin, bytes);
    combine(latest.gradientChange, 1, network.gradient, -1, originGradient, bytes);
    latest.curvature = dot(latest.step, latest.gradientChange, bytes);
    if (!(latest.curvature > 0)) return;
    this.#spare = this.#corrections.unshift(latest) > memory ? this.#corrections.pop() : undefined;
  }

  /** The two-loop recursion: the downhill direction from where the network is now. */
  writeDirection(direction: number, precondition: Preconditioner): void {
    const { bytes, gradient, workspace } = this.#network;
    const { combine, dot } = workspace.kernels;
    const scratch = this.#scratch;
    combine(scratch, -1, gradient, 0, gradient, bytes);
    const shares = this.#corrections.map(({ step, gradientChange, curvature }) => {
      const share = dot(step, scratch, bytes) / curvature;
      combine(scratch, 1, scratch, -share, gradientChange, bytes);
      return share;
    });
    precondition(direction, scratch);
    if (shares.length > 0) {
      // The guess is scaled to agree with the latest step.
      const { gradientChange, curvature } = this.#corrections[0];
      precondition(scratch, gradientChange);
      combine(direction, curvature / dot(scratch, gradientChange, bytes), direction, 0, direction, bytes);
    }
    for (let index = shares.length - 1; index >= 0; index--) {
      const { step, gradientChange, curvature } = this.#corrections[index];
      combine(
        direction,
        1,
        direction,
        shares[index] - dot(gradientChange, direction, bytes) / curvature,
        step,
        bytes,
      );
    }
  }
}

/**
 * Moves along a line until the Wolfe conditions hold, and returns the loss there, or nothing if no step helps.
 * `visit` goes to a step and gives its loss and slope. Near a minimum f32 losses all look alike, so the slope decides.
 */
function searchLine(
  startLoss: number,
  startSlope: number,
  visit: (step: number) => [number, number],
): number | undefined {
  let tooShort = 0;
  let tooLong = Infinity;
  for (let trial = 0, step = 1; trial < lineSearchTrials; trial++) {
    const [loss, slope] = visit(step);
    const isLower = loss <= startLoss + 1e-4 * step * startSlope;
    const isLevel = loss <= startLoss * (1 + lossNoise) && slope <= -0.9 * startSlope;
    if (!isLower && !isLevel) tooLong = step;
    else if (slope < 0.9 * startSlope) tooShort = step;
    else return loss;
    if (tooLong === Infinity) step *= 4;
    else if (tooShort > 0) step = (tooShort + tooLong) / 2;
    else {
      const parabolaLow = (-startSlope * step) / (2 * (loss - startLoss - startSlope * step));
      step *= Math.min(0.5, Math.max(0.05, parabolaLow || 0));
    }
  }
}

/** Minimises the network's penalised loss over all rows by L-BFGS, until no slope is steeper than `tol`. */
export function minimize(
  network: Network,
  rows: Tiles,
  { maxIter, tol }: { maxIter: number; tol: number },
  preconditionerAt: (iteration: number) => Preconditioner,
  spend: Spend,
): Minimum {
  const { bytes, gradient, parameters } = network;
  const { combine, dot, isFlat } = network.workspace.kernels;
  const [origin, originGradient, direction] = Array.from({ length: 3 }, () => network.newVector());
  const history = new History(network);
  const evaluate = () => {
    let loss = 0;
    for (const tile of rows.tiles) {
      spend(tile.rows * network.rowWork);
      loss += network.addTile(tile.address, tile.rows);
    }
    spend(1.5 * bytes + 2000);
    return network.finishBatch(loss, rows.weight);
  };
  const losses = [evaluate()];
  const hasConverged = () => Boolean(isFlat(gradient, network.penalties, rows.weight, tol, bytes));
  while (losses.length <= maxIter && !hasConverged()) {
    history.writeDirection(direction, preconditionerAt(losses.length - 1));
    network.copyVector(origin, parameters);
    network.copyVector(originGradient, gradient);
    const startSlope = dot(gradient, direction, bytes);
    if (!(startSlope < 0)) break;
    const loss = searchLine(losses[losses.length - 1], startSlope, (step) => {
      combine(parameters, 1, origin, step, direction, bytes);
      return [evaluate(), dot(gradient, direction, bytes)];
    });
    if (loss === undefined) {
      network.copyVector(parameters, origin);
      return { losses, converged: false };
    }
    losses.push(loss);
    history.record(origin, originGradient);
  }
  return { losses, converged: hasConverged() };
}
