import type { Fitness } from "./individual.js";

/**
 * Entries in the order of their arrival, under an open-addressed index. It is several times quicker than a Map of
 * doubles, and gives the garbage collector nothing to trace.
 */
export interface Table {
  /** Each holds an entry's position plus 1, or 0 if it is free. */
  buckets: Int32Array;
  /** For each entry, its key and then its fitness: `width` numbers. */
  entries: Float64Array;
  readonly width: number;
  size: number;
  /** The entries that have their fitness: fewer than `size` between an ask and its tell. */
  told: number;
}

/** Fitness by genome key. When `recent` fills up it replaces `older`, so memory stays flat in a run of any length. */
export interface FitnessCache {
  recent: Table;
  older: Table;
}

/** A space of fewer genomes than this is remembered whole. */
export const cacheCapacity = 2 ** 15;

const bucketsPerEntry = 4;

function emptyTable(width: number, room: number): Table {
  const buckets = new Int32Array(bucketsPerEntry * room);
  return { buckets, entries: new Float64Array(width * room), width, size: 0, told: 0 };
}

export function emptyCache(objectives: number): FitnessCache {
  return { recent: emptyTable(1 + objectives, 128), older: emptyTable(1 + objectives, 1) };
}

export function makeRoom(cache: FitnessCache): void {
  if (cache.recent.size < cacheCapacity) return;
  cache.older = cache.recent;
  cache.recent = emptyTable(cache.older.width, cacheCapacity);
}

function bucketOf({ buckets, entries, width }: Table, key: number): number {
  const mask = buckets.length - 1;
  let bucket = key & mask;
  while (buckets[bucket] !== 0 && entries[(buckets[bucket] - 1) * width] !== key)
    bucket = (bucket + 1) & mask;
  return bucket;
}

/** The position of a key's entry, or -1. */
export function findEntry(table: Table, key: number): number {
  return table.buckets[bucketOf(table, key)] - 1;
}

function reindex(table: Table, bucketCount: number): void {
  table.buckets = new Int32Array(bucketCount);
  for (let entry = 0; entry < table.size; entry++) {
    const key = table.entries[entry * table.width];
    if (key >= 0) table.buckets[bucketOf(table, key)] = entry + 1;
  }
}

function grow(table: Table): void {
  const { entries, size, width } = table;
  const room = size * (size < cacheCapacity ? 4 : 2);
  table.entries = new Float64Array(room * width);
  table.entries.set(entries);
  reindex(table, bucketsPerEntry * Math.min(room, Math.max(size, cacheCapacity)));
}

export function addEntry(table: Table, key: number): void {
  if (table.size * table.width === table.entries.length) grow(table);
  table.entries[table.size * table.width] = key;
  table.buckets[bucketOf(table, key)] = ++table.size;
}

/** Completes the first entry that is untold. That of an evaluation that never finished loses its key. */
export function tellEntry(table: Table, fitness: Fitness | undefined): void {
  const { entries, width } = table;
  const start = table.told++ * width;
  if (fitness === undefined) entries[start] = -1;
  else
    for (let at = 1; at < width; at++)
      entries[start + at] = typeof fitness === "number" ? fitness : fitness[at - 1];
}

export function fitnessAt({ entries, width }: Table, entry: number): Fitness {
  if (width === 2) return entries[2 * entry + 1];
  const fitness: number[] = [];
  for (let at = 1; at < width; at++) fitness.push(entries[entry * width + at]);
  return fitness;
}

/** Takes back the entries that have not been told yet. */
export function dropUntold(table: Table): void {
  table.size = table.told;
  reindex(table, table.buckets.length);
}
