import { aNumber, anInteger, checked } from "../../core/options.js";
import type { Random } from "../../core/random.js";
import { fromScale, type Slot, toScale } from "../../space/slot.js";
import { builtIn, type Crossover } from "./operator.js";
import { anIndex, Powers } from "./powers.js";

type Pair = readonly [number[], number[]];

function swap(first: number[], second: number[], at: number): void {
  const held = first[at];
  first[at] = second[at];
  second[at] = held;
}

/** Cuts both parents at the same `points` places and swaps every other piece, so neighbours stay together. */
export function kPointCrossover(points = 2): Crossover {
  checked("kPointCrossover: points", points, anInteger({ min: 1 }));
  return builtIn<Crossover>("kPointCrossover", { points }, (mother, father, random) => {
    const { length } = mother;
    const cuts: number[] = [];
    while (cuts.length < Math.min(points, length - 1)) {
      const cut = 1 + random.below(length - 1);
      if (cuts.includes(cut)) continue;
      let place = cuts.length;
      for (; place > 0 && cuts[place - 1] > cut; place--) cuts[place] = cuts[place - 1];
      cuts[place] = cut;
    }
    const first = mother.slice();
    const second = father.slice();
    for (let piece = 0; piece < cuts.length; piece += 2) {
      const end = piece + 1 < cuts.length ? cuts[piece + 1] : length;
      for (let at = cuts[piece]; at < end; at++) swap(first, second, at);
    }
    return [first, second];
  });
}

/** Cuts both parents at one place and swaps their tails. */
export function onePointCrossover(): Crossover {
  return kPointCrossover(1);
}

/** Coin tosses for up to 32 genes. Visiting the set bits avoids a branch for each gene that none could predict. */
const tossCoins = (random: Random, count: number) => random.bits() & (count < 32 ? ~(-1 << count) : -1);
const lowestBit = (bits: number) => 31 - Math.clz32(bits & -bits);

/** Swaps each gene on the toss of a coin, so the genes' order does not matter. */
export function uniformCrossover(): Crossover {
  return builtIn<Crossover>("uniformCrossover", {}, (mother, father, random) => {
    const first = mother.slice();
    const second = father.slice();
    for (let start = 0; start < first.length; start += 32) {
      for (let heads = tossCoins(random, first.length - start); heads !== 0; heads &= heads - 1) {
        swap(first, second, start + lowestBit(heads));
      }
    }
    return [first, second];
  });
}

/** Draws each number from the parents' interval, widened at both ends by `alpha` of its length. Choices swap. */
export function blendCrossover(alpha = 0.5): Crossover {
  checked("blendCrossover: alpha", alpha, aNumber({ min: 0, max: 100 }));
  return builtIn<Crossover>("blendCrossover", { alpha }, (mother, father, random, slots) => {
    const first = mother.slice();
    const second = father.slice();
    for (let at = 0; at < slots.length; at++) {
      if (first[at] === second[at]) continue;
      const slot = slots[at];
      const draw = random.uniform();
      if (slot.type === "choice") {
        if (draw < 0.5) swap(first, second, at);
        continue;
      }
      const from = toScale(slot, first[at]);
      const to = toScale(slot, second[at]);
      const step = ((1 + 2 * alpha) * draw - alpha) * (to - from);
      first[at] = fromScale(slot, from + step);
      second[at] = fromScale(slot, to - step);
    }
    return [first, second];
  });
}

/** A child lies within its parents' gap by the factor `root`, or as far outside. A branch here could not be predicted. */
const spread = (root: number, isOutside: number) => isOutside / root + (1 - isOutside) * root;

/** Replaces two values by two that are spread around their midpoint, in a random order, and within bounds. */
function spreadApart(pair: Pair, at: number, slot: Slot, bits: number, powers: Powers): void {
  const from = toScale(slot, pair[0][at]);
  const middle = (from + toScale(slot, pair[1][at])) / 2;
  const halfGap = Math.abs(from - middle);
  const { negligible } = powers;
  const isFree = halfGap < negligible * (middle - slot.low) && halfGap < negligible * (slot.high - middle);
  if (isFree && slot.type === "real" && !slot.log) {
    // Most reals lie too far from their bounds to feel them, and then one step serves both children.
    const step = (1 - 2 * (bits & 1)) * spread(powers.rootOfBits(bits | 3), (bits >> 1) & 1) * halfGap;
    pair[0][at] = middle - step;
    pair[1][at] = middle + step;
    return;
  }
  for (let side = 0; side < 2 && halfGap > 0; side++) {
    const room = side === 0 ? middle - slot.low : slot.high - middle;
    const outOfBounds = room > halfGap ? powers.raise(halfGap / room) : 1;
    const mass = (bits >>> 1) * 2 ** -31 * (2 - outOfBounds);
    const step = spread(powers.root(1 - Math.abs(1 - mass)), +(mass > 1)) * halfGap;
    pair[side ^ (bits & 1)][at] = fromScale(slot, middle + (2 * side - 1) * step);
  }
}

/**
 * Deb and Agrawal's bounded crossover, on a random half of the genes: the larger `eta`, the nearer the children's
 * numbers stay to their parents'. Choices swap.
 */
export function simulatedBinaryCrossover(eta = 15): Crossover {
  const powers = new Powers(checked("simulatedBinaryCrossover: eta", eta, anIndex()));
  return builtIn<Crossover>("simulatedBinaryCrossover", { eta }, (mother, father, random, slots) => {
    const first = mother.slice();
    const second = father.slice();
    const pair: Pair = [first, second];
    for (let start = 0; start < slots.length; start += 32) {
      for (let heads = tossCoins(random, slots.length - start); heads !== 0; heads &= heads - 1) {
        const at = start + lowestBit(heads);
        if (first[at] === second[at]) continue;
        if (slots[at].type === "choice") swap(first, second, at);
        else spreadApart(pair, at, slots[at], random.bits(), powers);
      }
    }
    return pair;
  });
}
