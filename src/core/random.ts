/** Everything a stream needs to continue, as plain data. */
export type RandomState = readonly [number, number, number, number];

type Key = number | string;

function scramble(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return mixed ^ (mixed >>> 15);
}

/** A seed for one purpose, such as `deriveSeed(seed, "fold", 3)`, unrelated to that of any other. */
export function deriveSeed(seed: number, ...keys: Key[]): number {
  const text = [seed, ...keys].join("/");
  let hash = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) hash = scramble((hash + text.charCodeAt(index)) | 0);
  return hash >>> 0;
}

/** A seeded stream (sfc32: small, fast in 32-bit arithmetic, and the same on every engine). */
export class Random {
  #first = 0;
  #second = 0;
  #third = 0;
  #counter = 0;

  constructor(state: RandomState) {
    this.#first = state[0] | 0;
    this.#second = state[1] | 0;
    this.#third = state[2] | 0;
    this.#counter = state[3] | 0;
  }

  get state(): RandomState {
    return [this.#first, this.#second, this.#third, this.#counter];
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    const second = this.#second;
    const third = this.#third;
    const counter = this.#counter;
    const result = (this.#first + second + counter) | 0;
    this.#first = second ^ (second >>> 9);
    this.#second = (third + (third << 3)) | 0;
    this.#third = (((third << 21) | (third >>> 11)) + result) | 0;
    this.#counter = (counter + 1) | 0;
    return result;
  }

  /** Uniform in [0, 1). */
  uniform(): number {
    return this.bits() * 2 ** -32 + 0.5;
  }

  /** A whole number from 0 to `count - 1`, for a count of up to 2^32. */
  below(count: number): number {
    return (this.uniform() * count) >>> 0;
  }

  /** Standard normal, by the polar method. */
  normal(): number {
    for (;;) {
      const first = this.bits() * 2 ** -31;
      const second = this.bits() * 2 ** -31;
      const radius = first * first + second * second;
      if (radius > 0 && radius < 1) return first * Math.sqrt((-2 * Math.log(radius)) / radius);
    }
  }

  /** Shuffles in place and returns the same list. */
  shuffle<List extends { length: number; [index: number]: unknown }>(list: List): List {
    for (let last = list.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const held = list[last];
      list[last] = list[other];
      list[other] = held;
    }
    return list;
  }
}

/** The stream for a seed and a purpose: `randomStream(seed, "split")`. */
export function randomStream(seed: number, ...keys: Key[]): Random {
  const base = deriveSeed(seed, ...keys);
  return new Random([scramble(base + 1), scramble(base + 2), scramble(base + 3), 1]);
}
