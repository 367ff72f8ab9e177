import { aNumber } from "../../core/options.js";

export const anIndex = () => aNumber({ min: 0, max: 10_000 });

const steps = 128;

/** The powers that the operators of a distribution index `eta` need. `Math.pow` would be most of their cost. */
export class Powers {
  readonly #exponent: number;
  /** Below this, a power is less than the finest step of a random draw. */
  readonly #negligible: number;
  /** The roots of 2^-1 to 2^-32, and of evenly spaced numbers from 1 to 2. */
  readonly #twos = new Float64Array(32);
  readonly #mantissas = new Float64Array(steps + 1);

  constructor(eta: number) {
    const exponent = eta + 1;
    this.#exponent = exponent;
    this.#negligible = 2 ** (-32 / exponent);
    for (let zeros = 0; zeros < 32; zeros++) this.#twos[zeros] = 2 ** (-(zeros + 1) / exponent);
    for (let step = 0; step <= steps; step++) this.#mantissas[step] = (1 + step / steps) ** (1 / exponent);
  }

  /** share^(eta + 1), for a share of 1 or less. */
  raise(share: number): number {
    if (share < this.#negligible) return 0;
    const whole = this.#exponent | 0;
    if (whole !== this.#exponent) return share ** this.#exponent;
    let result = 1;
    for (let bits = whole, square = share; bits > 0; bits >>= 1, square *= square)
      if (bits & 1) result *= square;
    return result;
  }

  /** share^(1 / (eta + 1)), to about 6 digits, for a share from 0 to 1. */
  root(share: number): number {
    return this.rootOfBits((share * 0xfffffffe + 1) | 0);
  }

  /** The same for a share that is given in units of 2^-32, and is not 0. */
  rootOfBits(bits: number): number {
    const zeros = Math.clz32(bits);
    const fraction = (bits << zeros) & 0x7fffffff;
    const step = fraction >> 24;
    const below = this.#mantissas[step];
    return (
      this.#twos[zeros] * (below + (fraction & 0xffffff) * 2 ** -24 * (this.#mantissas[step + 1] - below))
    );
  }
}
