import { indices } from "../../core/arrays.js";
import type { BoostedBody } from "../../predict/bodies/boosted.js";
import {
  codeCount,
  missingGoesLeft,
  type Nodes,
  splitsOnCategory,
  wordsPerCategorySet,
} from "../../predict/bodies/nodes.js";
import type { TreesBody } from "../../predict/bodies/trees.js";
import { ensure } from "../../predict/damage.js";
import type { Graph, Value } from "./graph.js";

/** A row goes to `ifTrue` when its feature passes the test against any of `values`. */
interface Test {
  readonly mode: "BRANCH_LEQ" | "BRANCH_EQ";
  readonly values: ArrayLike<number>;
  readonly ifTrue: number;
  readonly ifFalse: number;
  readonly missingIsTrue: boolean;
}

/** The weights that a leaf of a tree adds, as [output, weight]. */
type LeafWeights = (leaf: number, tree: number) => (readonly [number, number])[];

const allCodes = indices(codeCount);

/** ONNX has no test for a set, so a category split becomes a chain of equalities over the side that gaps avoid. */
function testOf({ thresholds, children, flags, categorySets }: Nodes, split: number): Test {
  const [left, right] = [children[2 * split], children[2 * split + 1]];
  const missingIsLeft = (flags[split] & missingGoesLeft) !== 0;
  const toLeft = { ifTrue: left, ifFalse: right, missingIsTrue: missingIsLeft };
  if (!(flags[split] & splitsOnCategory))
    return { mode: "BRANCH_LEQ", values: [thresholds[split]], ...toLeft };
  const isLeft = (code: number) =>
    (categorySets[thresholds[split] * wordsPerCategorySet + (code >> 5)] >>> code) & 1;
  if (!missingIsLeft) return { mode: "BRANCH_EQ", values: allCodes.filter(isLeft), ...toLeft };
  const values = allCodes.filter((code) => !isLeft(code));
  return { mode: "BRANCH_EQ", values, ifTrue: right, ifFalse: left, missingIsTrue: false };
}

const column = (): number[] => [];

function listNodes(nodes: Nodes, weightsOf: LeafWeights) {
  const rows = {
    tree: column(),
    id: column(),
    feature: column(),
    value: column(),
    ifTrue: column(),
    ifFalse: column(),
    missing: column(),
  };
  const modes: string[] = [];
  const weights = { tree: column(), id: column(), output: column(), value: column() };
  for (const [tree, root] of nodes.roots.entries()) {
    const start = modes.length;
    const add = (mode: string, feature = 0, value = 0, missingIsTrue = false) => {
      rows.tree.push(tree);
      rows.id.push(modes.length - start);
      rows.feature.push(feature);
      rows.value.push(value);
      rows.ifTrue.push(0);
      rows.ifFalse.push(mode === "LEAF" ? 0 : modes.length - start + 1);
      rows.missing.push(+missingIsTrue);
      modes.push(mode);
    };
    // Depth first, with each false branch straight after its test; a true branch tells its tests where it landed.
    const pending = [{ reference: root, from: 0, to: 0 }];
    const seen = new Set<number>();
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { reference, from, to } = next;
      rows.ifTrue.fill(modes.length - start, from, to);
      if (reference < 0) {
        for (const [output, value] of weightsOf(~reference, tree)) {
          weights.tree.push(tree);
          weights.id.push(modes.length - start);
          weights.output.push(output);
          weights.value.push(value);
        }
        add("LEAF");
        continue;
      }
      ensure(!seen.has(reference), "a tree's branches join");
      seen.add(reference);
      const { mode, values, ifTrue, ifFalse, missingIsTrue } = testOf(nodes, reference);
      const first = modes.length;
      // No code is -1: an empty set still needs a test, to route missing values.
      for (const value of values.length > 0 ? Array.from(values) : [-1]) {
        add(mode, nodes.features[reference], value, missingIsTrue);
      }
      pending.push(
        { reference: ifTrue, from: first, to: modes.length },
        { reference: ifFalse, from: 0, to: 0 },
      );
    }
  }
  return { rows, modes, weights };
}

/** The sum over all trees. Thresholds stay in double precision, so every row takes the branch that it takes here. */
function addEnsemble(
  graph: Graph,
  nodes: Nodes,
  features: Value,
  outputs: number,
  weightsOf: LeafWeights,
): Value {
  const { rows, modes, weights } = listNodes(nodes, weightsOf);
  const doubles = (values: number[]) => ({ values: Float64Array.from(values), shape: [values.length] });
  const sums = graph.apply("ai.onnx.ml.TreeEnsembleRegressor", [features], {
    n_targets: outputs,
    nodes_treeids: { ints: rows.tree },
    nodes_nodeids: { ints: rows.id },
    nodes_featureids: { ints: rows.feature },
    nodes_modes: { strings: modes },
    nodes_values_as_tensor: doubles(rows.value),
    nodes_truenodeids: { ints: rows.ifTrue },
    nodes_falsenodeids: { ints: rows.ifFalse },
    nodes_missing_value_tracks_true: { ints: rows.missing },
    target_treeids: { ints: weights.tree },
    target_nodeids: { ints: weights.id },
    target_ids: { ints: weights.output },
    target_weights_as_tensor: doubles(weights.value),
  });
  return graph.cast(sums, "double");
}

export function addTrees(
  graph: Graph,
  { nodes, leaves }: TreesBody,
  features: Value,
  classCount: number,
): Value {
  const weightsOf: LeafWeights = (leaf) =>
    [...leaves.subarray(leaf * classCount, (leaf + 1) * classCount).entries()].filter(
      ([, share]) => share > 0,
    );
  return graph.normalizeRows(addEnsemble(graph, nodes, features, classCount, weightsOf));
}

export function addBoosted(graph: Graph, body: BoostedBody, features: Value): Value {
  const { leaves, baseline } = body;
  const outputs = baseline.length;
  // The operator needs a tree, so a model that kept no rounds gets one leaf of 0.
  const isEmpty = body.nodes.roots.length === 0;
  const nodes = isEmpty ? { ...body.nodes, roots: Int32Array.of(~0) } : body.nodes;
  const sums = addEnsemble(graph, nodes, features, outputs, (leaf, tree) => [
    [tree % outputs, isEmpty ? 0 : leaves[leaf]],
  ]);
  return graph.toProbabilities(graph.combine("Add", sums, baseline), outputs);
}
