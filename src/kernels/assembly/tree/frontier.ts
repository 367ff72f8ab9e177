import { Node } from "./records";
import { data, listed, rules, tree } from "./state";

/** Order matters only when leaves may run out. Otherwise the frontier is a stack, which keeps rows in cache. */
function isHeap(): bool {
  return rules.maxLeaves < data.rowCount;
}

function place(index: i32, node: Node): void {
  store<Node>(tree.frontier + index * 4, node);
}

export function pushFrontier(node: Node): void {
  let index = tree.frontierCount++;
  while (isHeap() && index > 0) {
    const parent = listed(tree.frontier, (index - 1) >> 1);
    if (parent.gain >= node.gain) break;
    place(index, parent);
    index = (index - 1) >> 1;
  }
  place(index, node);
}

/** The node to split next: that of the highest gain, where order matters. */
export function popFrontier(): Node {
  const frontier = tree.frontier;
  const count = --tree.frontierCount;
  const last = listed(frontier, count);
  if (!isHeap()) return last;
  const best = listed(frontier, 0);
  let index = 0;
  for (let child = 1; child < count; child = 2 * index + 1) {
    if (child + 1 < count) child += i32(listed(frontier, child + 1).gain > listed(frontier, child).gain);
    if (listed(frontier, child).gain <= last.gain) break;
    place(index, listed(frontier, child));
    index = child;
  }
  place(index, last);
  return best;
}
