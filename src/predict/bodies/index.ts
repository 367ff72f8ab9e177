import type * as v from "valibot";
import { byKind } from "../schemas.js";
import { type BoostedBody, boosted, boostedFields } from "./boosted.js";
import type { BodyKind } from "./kind.js";
import { type NetworkBody, network, networkFields } from "./network.js";
import { type SvmBody, svm, svmFields } from "./svm.js";
import { type TreesBody, trees, treesFields } from "./trees.js";

export type Body = TreesBody | BoostedBody | NetworkBody | SvmBody;

export const bodySchema: v.GenericSchema<unknown, Body> = byKind({
  trees: treesFields,
  boosted: boostedFields,
  network: networkFields,
  svm: svmFields,
});

const kinds = { trees, boosted, network, svm };

export function kindOf(body: Body): BodyKind<Body> {
  return kinds[body.kind];
}
