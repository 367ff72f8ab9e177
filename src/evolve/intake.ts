import type { Genome } from "../space/genome.js";
import { genomeKey } from "../space/key.js";
import type { Layout } from "../space/layout.js";
import { type Child, isUnchanged } from "./algorithms/algorithm.js";
import { addEntry, dropUntold, type FitnessCache, findEntry, fitnessAt, makeRoom } from "./cache.js";
import { createIndividual, type Direction, type Individual } from "./individual.js";

/** Collects the genomes of one generation that need evaluating: with a cache, each distinct new one once. */
export class Intake {
  readonly asked: Genome[] = [];
  readonly #layout: Layout;
  readonly #direction: Direction;
  readonly #cache?: FitnessCache;

  constructor(layout: Layout, direction: Direction, cache: FitnessCache | undefined) {
    this.#layout = layout;
    this.#direction = direction;
    this.#cache = cache;
    if (cache) makeRoom(cache);
  }

  /** Asks for a genome if it is new, and says whether it was. */
  claim(genome: Genome): boolean {
    const before = this.asked.length;
    this.#place(genome);
    return this.asked.length > before;
  }

  /** Each child as an individual if its fitness is known, or else as its position among the asked genomes. */
  sort(children: readonly Child[]): (Individual | number)[] {
    const { asked } = this;
    // An algorithm may claim more genomes than it keeps. Then the claims are taken back, and the children placed afresh.
    let kept = 0;
    for (let index = 0; index < children.length && kept < asked.length; index++) {
      if (children[index] === asked[kept]) kept++;
    }
    if (this.#cache && kept < asked.length) {
      dropUntold(this.#cache.recent);
      asked.length = 0;
    }
    const claimed = asked.length;
    const sorted: (Child | number)[] = children.slice();
    let next = 0;
    for (let index = 0; index < children.length; index++) {
      const child = children[index];
      if (isUnchanged(child)) continue;
      sorted[index] = next < claimed && child === asked[next] ? next++ : this.#place(child);
    }
    return sorted as (Individual | number)[];
  }

  #place(genome: Genome): Individual | number {
    if (this.#cache) {
      const { recent, older } = this.#cache;
      const key = genomeKey(this.#layout, genome);
      const entry = findEntry(recent, key);
      const position = entry - recent.told;
      if (position >= 0) return position;
      if (entry >= 0) return createIndividual(genome, fitnessAt(recent, entry), this.#direction);
      const olderEntry = older.size > 0 ? findEntry(older, key) : -1;
      if (olderEntry >= 0) return createIndividual(genome, fitnessAt(older, olderEntry), this.#direction);
      addEntry(recent, key);
    }
    this.asked[this.asked.length] = genome;
    return this.asked.length - 1;
  }
}
