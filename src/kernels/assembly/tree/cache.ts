import { copySplit, Node, Shortlist, splitAt, splitBytes } from "./records";
import { countOf, data, weightOf } from "./state";

let next: usize = 0;
let limit: usize = 0;
let isFull = false;

/** Forgets every cached node, and keeps new ones in the `bytes` from `start`. */
export function resetCache(start: usize, bytes: usize): void {
  next = start;
  limit = start + bytes;
  isFull = false;
}

export function cacheIsFull(): bool {
  return isFull;
}

/** The address of `bytes` in the cache, or 0 where there is no room. */
export function claim(bytes: usize): usize {
  if (bytes + 8 > limit - next) {
    isFull = true;
    return 0;
  }
  const address = next;
  next += (bytes + 7) & ~7;
  return address;
}

/** A cached node's shortlists, one for each column, or 0 where there is no room. A `start` of 0 marks one to be made. */
export function shortlistsOf(node: Node): usize {
  if (node.shortlists || !node.isCached) return node.shortlists;
  const bytes = data.columnCount * offsetof<Shortlist>();
  node.shortlists = claim(bytes);
  if (node.shortlists) memory.fill(node.shortlists, 0, bytes);
  return node.shortlists;
}

/**
 * Drops each split that loses to a more even one, since any limit on leaves that allows it allows that one too.
 * While the left side is the smaller in both count and weight, later splits are more even; once it is the larger
 * in both, earlier ones are. Returns where the rest end.
 */
function dropBeaten(node: Node, start: usize, end: usize): usize {
  const count = countOf(node.mass);
  const weight = weightOf(node.mass);
  let kept = start;
  for (let at = start; at < end;) {
    const runStart = kept;
    const missing = splitAt(at).missing;
    let record: f64 = -Infinity;
    for (; at < end && splitAt(at).missing === missing; at += splitBytes) {
      const split = splitAt(at);
      const isFewer = 2 * countOf(split.left) <= count;
      const isLighter = 2 * weightOf(split.left) <= weight;
      if (isFewer && isLighter) {
        while (kept > runStart && splitAt(kept - splitBytes).gain < split.gain) kept -= splitBytes;
      } else if (!isFewer && !isLighter) {
        if (split.gain <= record) continue;
        record = split.gain;
      }
      copySplit(kept, at);
      kept += splitBytes;
    }
  }
  return kept;
}

/** Keeps, if there is room, those of a column's splits that some tree may choose. Returns where they now end in place. */
export function keepShortlist(node: Node, list: Shortlist, start: usize, end: usize): usize {
  const keptEnd = end - start > splitBytes ? dropBeaten(node, start, end) : end;
  let target = claim(keptEnd - start);
  if (!target) return keptEnd;
  list.start = target;
  list.highestGain = -1;
  for (let at = start; at < keptEnd; at += splitBytes, target += splitBytes) {
    copySplit(target, at);
    splitAt(target).children = 0;
    if (splitAt(at).gain > list.highestGain) list.highestGain = splitAt(at).gain;
  }
  list.end = target;
  return keptEnd;
}
