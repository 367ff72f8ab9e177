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
  for (let index = 0; index < text.length; index++) hash = scramble(hash + text.charCodeAt(index));
  return hash >>> 0;
}

/** A seeded stream (sfc32: small, fast in 32-bit arithmetic, and the same on every engine). */
export class Random {
  readonly #words: Int32Array;

  constructor(state: RandomState) {
    this.#words = Int32Array.from(state);
  }

  get state(): RandomState {
    const words = this.#words;
    return [words[0], words[1], words[2], words[3]];
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    const words = this.#words;
    const result = (words[0] + words[1] + words[3]) | 0;
    words[0] = words[1] ^ (words[1] >>> 9);
    words[1] = words[2] + (words[2] << 3);
    words[2] = ((words[2] << 21) | (words[2] >>> 11)) + result;
    words[3]++;
    return result;
  }

  /** Uniform in [0, 1). */
  uniform(): number {
    return this.bits() * 2 ** -32 + 0.5;
  }

  /** A whole number from 0 to `count - 1`. */
  below(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  /** Standard normal, by the polar method. */
  normal(): number {
    for (;;) {
      const first = 2 * this.uniform() - 1;
      const second = 2 * this.uniform() - 1;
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
