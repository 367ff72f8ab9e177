import * as v from "valibot";
import { type BoostedBody, boosted, boostedSchema } from "./boosted.js";
import type { BodyKind } from "./kind.js";
import { type NetworkBody, network, networkSchema } from "./network.js";
import { type SvmBody, svm, svmSchema } from "./svm.js";
import { type TreesBody, trees, treesSchema } from "./trees.js";

export type Body = TreesBody | BoostedBody | NetworkBody | SvmBody;

export const bodySchema: v.GenericSchema<unknown, Body> = v.variant("kind", [
  treesSchema,
  boostedSchema,
  networkSchema,
  svmSchema,
]);

const kinds = { trees, boosted, network, svm };

export function kindOf(body: Body): BodyKind<Body> {
  return kinds[body.kind];
}
