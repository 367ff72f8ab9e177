import { anInteger, aShare, checked, either, type Share } from "../../core/options.js";
import type { Random } from "../../core/random.js";
import { bestFirst, positionsOf } from "../ranking.js";
import { builtIn, type Selection } from "./operator.js";

/**
 * Each parent is the best of `size` individuals. They are dealt from a shuffled deck, so all compete equally often
 * and fewer good ones are lost to chance. It ignores the fitness's scale and needs no sort.
 * @example geneticAlgorithm({ selection: tournamentSelection(2) })
 */
export function tournamentSelection(size = 3): Selection {
  checked("tournamentSelection: size", size, anInteger({ min: 1 }));
  return builtIn<Selection>("tournamentSelection", { size }, (scores, count, random) => {
    const deck = positionsOf(scores);
    const picks = new Array<number>(count);
    for (let pick = 0, left = 0; pick < count; pick++) {
      let winner = -1;
      for (let round = 0; round < size; round++) {
        left ||= deck.length;
        const place = random.below(left--);
        const rival = deck[place];
        deck[place] = deck[left];
        deck[left] = rival;
        // A mask in place of a branch, which the processor would often guess wrongly.
        winner = round === 0 ? rival : winner ^ ((winner ^ rival) & (0 - +(scores[rival] > scores[winner])));
      }
      picks[pick] = winner;
    }
    return picks;
  });
}

function drawByWeight(weights: readonly number[], count: number, random: Random): number[] {
  let total = 0;
  const ends = weights.map((weight) => (total += weight));
  return Array.from({ length: count }, () => {
    if (total === 0) return random.below(ends.length);
    const point = random.uniform() * total;
    let [low, high] = [0, ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle] > point) high = middle;
      else low = middle + 1;
    }
    return low;
  });
}

/** Chances in proportion to the lead over the worst individual, so any sign and either direction work. */
export function rouletteSelection(): Selection {
  return builtIn<Selection>("rouletteSelection", {}, (scores, count, random) => {
    const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
    const worst = scores.reduce(
      (least, score) => (score > -Number.MAX_VALUE ? Math.min(least, score) : least),
      best,
    );
    const lead = (score: number) => Math.max(0, (score / 2 - worst / 2) / (best / 2 - worst / 2));
    const weights = scores.map((score) => (score === best ? 1 : lead(score)));
    return drawByWeight(weights, count, random);
  });
}

/** Chances in proportion to rank: of n individuals, the best is n times as likely as the worst. */
export function rankSelection(): Selection {
  return builtIn<Selection>("rankSelection", {}, (scores, count, random) => {
    const order = bestFirst(scores).filter((position, rank) => rank === 0 || scores[position] > -Infinity);
    const weights = order.map((_, rank) => order.length - rank);
    return drawByWeight(weights, count, random).map((rank) => order[rank]);
  });
}

/**
 * Parents are drawn evenly from the `best` individuals: a count, or a share of the population.
 * @example truncationSelection({ fraction: 0.25 })
 */
export function truncationSelection(best: number | Share = { fraction: 0.25 }): Selection {
  checked("truncationSelection: best", best, either(anInteger({ min: 1 }), aShare()));
  return builtIn<Selection>("truncationSelection", { best }, (scores, count, random) => {
    const pool = bestFirst(
      scores,
      typeof best === "number" ? best : Math.ceil(best.fraction * scores.length),
    );
    while (pool.length > 1 && scores[pool[pool.length - 1]] === -Infinity) pool.pop();
    const picks = new Array<number>(count);
    for (let pick = 0; pick < count; pick++) picks[pick] = pool[random.below(pool.length)];
    return picks;
  });
}
