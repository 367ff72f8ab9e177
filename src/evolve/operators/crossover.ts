import { aNumber, anInteger, checked } from "../../core/options.js";
import { fromScale, toScale } from "../../space/slot.js";
import { builtIn, type Crossover } from "./operator.js";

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

/** Swaps each gene on the toss of a coin, so the genes' order does not matter. */
export function uniformCrossover(): Crossover {
  return builtIn<Crossover>("uniformCrossover", {}, (mother, father, random) => {
    const first = mother.slice();
    const second = father.slice();
    for (let start = 0; start < first.length; start += 32) {
      // Visiting the set bits of one draw avoids a branch for each gene that no processor could predict.
      let tosses = random.bits() >>> Math.max(0, start + 32 - first.length);
      for (tosses |= 0; tosses !== 0; tosses &= tosses - 1) {
        swap(first, second, start + 31 - Math.clz32(tosses & -tosses));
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

/** A child's distance from its parents' midpoint, in half gaps, where `room` half gaps lie within bounds. */
function spread(room: number, draw: number, eta: number): number {
  const mass = draw * (2 - room ** -(eta + 1));
  return (mass <= 1 ? mass : 1 / (2 - mass)) ** (1 / (eta + 1));
}

/** Deb and Agrawal's bounded crossover for numbers: the larger `eta`, the nearer children stay to their parents. */
export function simulatedBinaryCrossover(eta = 15): Crossover {
  checked("simulatedBinaryCrossover: eta", eta, aNumber({ min: 0 }));
  return builtIn<Crossover>("simulatedBinaryCrossover", { eta }, (mother, father, random, slots) => {
    const first = mother.slice();
    const second = father.slice();
    for (let at = 0; at < slots.length; at++) {
      const tosses = random.bits();
      if (tosses & 1 || first[at] === second[at]) continue;
      const slot = slots[at];
      const halfGap = Math.abs(toScale(slot, first[at]) - toScale(slot, second[at])) / 2;
      if (slot.type === "choice" || halfGap === 0) {
        swap(first, second, at);
        continue;
      }
      const middle = toScale(slot, Math.min(first[at], second[at])) + halfGap;
      const draw = random.uniform();
      const below = spread(Math.max(1, (middle - slot.low) / halfGap), draw, eta);
      const above = spread(Math.max(1, (slot.high - middle) / halfGap), draw, eta);
      first[at] = fromScale(slot, middle - below * halfGap);
      second[at] = fromScale(slot, middle + above * halfGap);
      if (tosses & 2) swap(first, second, at);
    }
    return [first, second];
  });
}
