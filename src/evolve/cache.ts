import type { Fitness } from "./individual.js";

/** Fitness by genome key. When `recent` fills up it replaces `older`, so memory stays flat in a run of any length. */
export interface FitnessCache {
  recent: Map<number, Fitness>;
  older: Map<number, Fitness>;
}

/** A space of fewer genomes than this is remembered whole. */
export const cacheCapacity = 2 ** 15;

export function recall({ recent, older }: FitnessCache, key: number): Fitness | undefined {
  return recent.get(key) ?? older.get(key);
}

export function remember(cache: FitnessCache, key: number, fitness: Fitness): void {
  if (cache.recent.size === cacheCapacity) {
    cache.older = cache.recent;
    cache.recent = new Map();
  }
  cache.recent.set(key, fitness);
}
