import type { Fitness } from "./individual.js";

/** Keys in the order of their arrival, under an open-addressed index: several times quicker than a Map of doubles. */
export interface Table {
  /** Each holds an entry's position plus 1, or 0 if it is free. */
  buckets: Int32Array;
  readonly keys: number[];
  /** Shorter than `keys` between an ask and its tell. An evaluation that never finished leaves undefined. */
  readonly fitnesses: (Fitness | undefined)[];
}

/** Fitness by genome key. When `recent` fills up it replaces `older`, so memory stays flat in a run of any length. */
export interface FitnessCache {
  recent: Table;
  older: Table;
}

/** A space of fewer genomes than this is remembered whole. */
export const cacheCapacity = 2 ** 15;

const emptyTable = (): Table => ({ buckets: new Int32Array(256), keys: [], fitnesses: [] });

export const emptyCache = (): FitnessCache => ({ recent: emptyTable(), older: emptyTable() });

export function makeRoom(cache: FitnessCache): void {
  if (cache.recent.keys.length < cacheCapacity) return;
  cache.older = cache.recent;
  cache.recent = emptyTable();
}

function bucketOf({ buckets, keys }: Table, key: number): number {
  const mask = buckets.length - 1;
  let bucket = key & mask;
  while (buckets[bucket] !== 0 && keys[buckets[bucket] - 1] !== key) bucket = (bucket + 1) & mask;
  return bucket;
}

/** The position of a key's latest entry, or -1. */
export function findEntry(table: Table, key: number): number {
  return table.buckets[bucketOf(table, key)] - 1;
}

function reindex(table: Table, bucketCount: number): void {
  table.buckets = new Int32Array(bucketCount);
  for (let entry = 0; entry < table.keys.length; entry++)
    table.buckets[bucketOf(table, table.keys[entry])] = entry + 1;
}

export function addEntry(table: Table, key: number): void {
  const { keys, buckets } = table;
  const bucket = bucketOf(table, key);
  buckets[bucket] = keys.push(key);
  if (3 * keys.length > buckets.length) reindex(table, 8 * buckets.length);
}

/** Takes back the entries that have not been told yet. */
export function dropUntold(table: Table): void {
  table.keys.length = table.fitnesses.length;
  reindex(table, table.buckets.length);
}
