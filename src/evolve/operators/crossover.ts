import { aNumber, anInteger, checked } from "../../core/options.js";
import type { Random } from "../../core/random.js";
import type { Genome } from "../../space/genome.js";
import { fromScale, isWithin, type Slot, toScale } from "../../space/slot.js";
import { builtIn, type Crossover, type ThriftyCrossover } from "./operator.js";
import { anIndex, Powers } from "./powers.js";

function swap(first: number[], second: number[], at: number): void {
  const held = first[at];
  first[at] = second[at];
  second[at] = held;
}

/** `count` different places between genes, in order, and then the genome's end. */
function drawCuts(count: number, length: number, random: Random): number[] {
  const cuts = [length];
  while (cuts.length <= count) {
    const cut = 1 + random.below(length - 1);
    let place = 0;
    while (cuts[place] < cut) place++;
    if (cuts[place] === cut) continue;
    for (let at = cuts.length; at > place; at--) cuts[at] = cuts[at - 1];
    cuts[place] = cut;
  }
  return cuts;
}

/** Whether two genomes agree in every piece that would be swapped. */
function agreeBetween(mother: Genome, father: Genome, cuts: readonly number[]): boolean {
  for (let piece = 1; piece < cuts.length && mother !== father; piece += 2) {
    for (let at = cuts[piece - 1], end = cuts[piece]; at < end; at++)
      if (mother[at] !== father[at]) return false;
  }
  return true;
}

/** Cuts both parents at the same `points` places and swaps every other piece, so neighbours stay together. */
export function kPointCrossover(points = 2): Crossover {
  checked("kPointCrossover: points", points, anInteger({ min: 1 }));
  return builtIn<ThriftyCrossover>("kPointCrossover", { points }, (mother, father, random, _, mayShare) => {
    const cuts = drawCuts(Math.min(points, mother.length - 1), mother.length, random);
    if (mayShare === true && agreeBetween(mother, father, cuts)) return [mother, father];
    const first = mother.slice();
    const second = father.slice();
    for (let piece = 1; piece < cuts.length; piece += 2) {
      for (let at = cuts[piece - 1], end = cuts[piece]; at < end; at++) swap(first, second, at);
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

/** The children's distance as a multiple of their parents': below 1 as often as above. It leaves bit 0 unread. */
function spreadOf(bits: number, powers: Powers): number {
  const root = powers.rootOfBits(bits | 3);
  // Arithmetic in place of a branch, which the processor would guess wrongly every other time.
  const isOutside = (bits >> 1) & 1;
  return isOutside / root + (1 - isOutside) * root;
}

/** Draws a child's place until it is within bounds. That gives Deb's bounded distribution, and is seldom needed. */
function placeWithin(slot: Slot, middle: number, reach: number, random: Random, powers: Powers): number {
  for (;;) {
    const spread = spreadOf(random.bits(), powers);
    const place = middle + spread * reach;
    if (spread <= 1 || isWithin(slot, place)) return place;
  }
}

/** Replaces two values by two that are spread around their midpoint, in a random order. */
function spreadApart(
  first: number[],
  second: number[],
  at: number,
  slot: Slot,
  random: Random,
  powers: Powers,
): void {
  const from = toScale(slot, first[at]);
  const middle = (from + toScale(slot, second[at])) / 2;
  const bits = random.bits();
  const reach = (1 - 2 * (bits & 1)) * Math.abs(from - middle);
  const step = spreadOf(bits, powers) * reach;
  const one = middle - step;
  const other = middle + step;
  if (slot.type === "real" && !slot.log && isWithin(slot, one) && isWithin(slot, other)) {
    first[at] = one;
    second[at] = other;
    return;
  }
  first[at] = fromScale(slot, isWithin(slot, one) ? one : placeWithin(slot, middle, -reach, random, powers));
  second[at] = fromScale(
    slot,
    isWithin(slot, other) ? other : placeWithin(slot, middle, reach, random, powers),
  );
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
    for (let start = 0; start < slots.length; start += 32) {
      for (let heads = tossCoins(random, slots.length - start); heads !== 0; heads &= heads - 1) {
        const at = start + lowestBit(heads);
        if (first[at] === second[at]) continue;
        if (slots[at].type === "choice") swap(first, second, at);
        else spreadApart(first, second, at, slots[at], random, powers);
      }
    }
    return [first, second];
  });
}
