import { entryAt, entryBytes, Node } from "./records";
import { classMassesOf, countOf, data, scratch, tree } from "./state";

/**
 * Lays the node's rows side by side for the search. Its classes are numbered afresh, so that a deep node
 * pays only for those it holds, and most take the two-class path.
 */
export function loadSamples(node: Node): void {
  const localLabels = scratch.localLabels;
  for (let label = 0, local = 0; label < data.classCount && local < node.classCount; label++) {
    const mass = load<i64>(classMassesOf(node) + label * 8);
    store<i32>(localLabels + label * 4, local);
    store<i64>(scratch.classMasses + local * 8, mass);
    local += i32(mass !== 0);
  }
  const labels = data.labels;
  const masses = tree.masses;
  let target = scratch.samples;
  for (let at = node.rows, end = at + countOf(node.mass) * 4; at < end; at += 4, target += entryBytes) {
    const row = load<i32>(at);
    const sample = entryAt(target);
    sample.key = row;
    sample.label = load<i32>(localLabels + load<i32>(labels + row * 4) * 4);
    sample.mass = load<i64>(masses + row * 8);
  }
}
