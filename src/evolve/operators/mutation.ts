import { aNumber, aShare, either, oneOf, option, resolveOptions, type Share } from "../../core/options.js";
import type { Random } from "../../core/random.js";
import { drawOtherValue, fromScale, type Slot, toScale } from "../../space/slot.js";
import { aProbability, builtIn, type Mutation, type ThriftyMutation } from "./operator.js";
import { anIndex, Powers } from "./powers.js";

/** Changes a gene in place, since a fraction that passes through a call is first copied to the heap. */
type Change = (genome: number[], at: number, slot: Slot, random: Random) => void;

const redraw: Change = (genome, at, slot, random) => {
  genome[at] = drawOtherValue(slot, genome[at], random);
};

export interface MutationOptions {
  /** The chance that each gene changes. By default one in the genome's length, and at most a half. */
  readonly geneProbability?: number | null;
}

const geneProbability = option(
  either(aProbability(), oneOf(null)),
  null,
  "The chance that each gene changes.",
);

/** A size in a gene's own units (natural logarithms on a log scale), or as a share of its range. */
export const aStep = () => either(aNumber({ above: 0, max: 1e150 }), aShare());

export function stepFor(slot: Slot, step: number | Share): number {
  return typeof step === "number" ? step : step.fraction * (slot.high - slot.low);
}

/** Jumps from one changed gene to the next, so the cost follows the changes and not the genome's length. */
function changeSomeGenes(probability: number | null, change: Change): ThriftyMutation {
  if (probability === 0) return (genome) => genome;
  let length = 0;
  let meanGap = 0;
  return (genome, random, slots, isOwn) => {
    if (length !== slots.length) {
      length = slots.length;
      meanGap = -1 / Math.log1p(-(probability ?? 1 / Math.max(2, length)));
    }
    let child = isOwn === true ? (genome as number[]) : undefined;
    for (let at = 0; ; at++) {
      const gap = -Math.log(1 - random.uniform()) * meanGap;
      if (at + gap >= slots.length) return child ?? genome;
      at += gap | 0;
      child ??= genome.slice();
      change(child, at, slots[at], random);
    }
  };
}

/** Moves a number by `distance` on its scale. A whole number moves by at least 1, or small steps would be lost. */
function moved(slot: Slot, value: number, distance: number): number {
  const result = fromScale(slot, toScale(slot, value) + distance);
  if (slot.type === "real" || result !== value || slot.min === slot.max) return result;
  return value === slot.min || (distance > 0 && value < slot.max) ? value + 1 : value - 1;
}

/** Draws genes afresh from their whole range. A gene of two values flips. */
export function redrawMutation(options?: MutationOptions): Mutation {
  const settings = resolveOptions("redrawMutation", { geneProbability }, options);
  return builtIn("redrawMutation", settings, changeSomeGenes(settings.geneProbability, redraw));
}

/** Changes exactly one gene: one of two values flips, and any other is drawn afresh. */
export function oneGeneMutation(): Mutation {
  return builtIn<Mutation>("oneGeneMutation", {}, (genome, random, slots) => {
    const free: number[] = [];
    for (let at = 0; at < slots.length; at++) if (slots[at].min < slots[at].max) free.push(at);
    if (free.length === 0) return genome;
    const at = free[random.below(free.length)];
    const child = genome.slice();
    child[at] = drawOtherValue(slots[at], genome[at], random);
    return child;
  });
}

/**
 * Adds normal noise of deviation `sigma` (by default a tenth of the range) to numbers, and redraws choices.
 * @example gaussianMutation({ sigma: 0.2, geneProbability: 0.2 })
 */
export function gaussianMutation(options?: MutationOptions & { readonly sigma?: number | Share }): Mutation {
  const sigma = option(aStep(), { fraction: 0.1 }, "The deviation of the noise.");
  const settings = resolveOptions("gaussianMutation", { sigma, geneProbability }, options);
  const change: Change = (genome, at, slot, random) => {
    if (slot.type === "choice") return redraw(genome, at, slot, random);
    genome[at] = moved(slot, genome[at], random.normal() * stepFor(slot, settings.sigma));
  };
  return builtIn("gaussianMutation", settings, changeSomeGenes(settings.geneProbability, change));
}

/** Deb's bounded mutation: mostly small steps, the smaller the larger `eta` (20) is. Choices are redrawn. */
export function polynomialMutation(options?: MutationOptions & { readonly eta?: number }): Mutation {
  const eta = option(anIndex(), 20, "The distribution index.");
  const settings = resolveOptions("polynomialMutation", { eta, geneProbability }, options);
  const powers = new Powers(settings.eta);
  const change: Change = (genome, at, slot, random) => {
    const range = slot.high - slot.low;
    if (slot.type === "choice" || range === 0) return redraw(genome, at, slot, random);
    const draw = random.bits() * 2 ** -31;
    const place = toScale(slot, genome[at]);
    const behind = (draw < 0 ? slot.high - place : place - slot.low) / range;
    const share = 1 - powers.root(1 - Math.abs(draw) * (1 - powers.raise(behind)));
    genome[at] = moved(slot, genome[at], Math.sign(draw) * share * range);
  };
  return builtIn("polynomialMutation", settings, changeSomeGenes(settings.geneProbability, change));
}
