import { indices } from "../../core/arrays.js";
import { aNumber, anInteger, option, resolveOptions } from "../../core/options.js";
import { randomStream } from "../../core/random.js";
import { seedOption } from "./split.js";

const moonOptions = {
  rows: option(anInteger({ min: 2, max: 10_000_000 }), 100, "The number of points."),
  noise: option(aNumber({ min: 0 }), 0, "The standard deviation of the noise on each coordinate."),
  seed: seedOption,
};

/**
 * Synthetic points on two interleaved half circles, which no straight line separates. Shuffled, with labels 0 and 1.
 *
 * @example
 * const { X, y } = makeMoons({ rows: 300, noise: 0.2 });
 */
export function makeMoons(options?: {
  readonly rows?: number;
  readonly noise?: number;
  readonly seed?: number;
}): {
  X: number[][];
  y: number[];
} {
  const { rows, noise, seed } = resolveOptions("makeMoons", moonOptions, options);
  const random = randomStream(seed, "moons");
  const upperRows = Math.floor(rows / 2);
  const points = Array.from(random.shuffle(indices(rows)));
  const X = points.map((point) => {
    const isUpper = point < upperRows;
    const [step, steps] = isUpper ? [point, upperRows] : [point - upperRows, rows - upperRows];
    const angle = (Math.PI * step) / Math.max(1, steps - 1);
    const exact = isUpper ? [Math.cos(angle), Math.sin(angle)] : [1 - Math.cos(angle), 0.5 - Math.sin(angle)];
    return exact.map((coordinate) => coordinate + noise * random.normal());
  });
  return { X, y: points.map((point) => Number(point >= upperRows)) };
}
