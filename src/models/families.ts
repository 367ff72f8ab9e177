import { defaultsOf } from "../core/options.js";
import { unknownName } from "../core/suggest.js";
import { boostingFamily } from "./boosting/family.js";
import type { Family } from "./family.js";
import { forestFamily } from "./forest/family.js";
import { logisticFamily } from "./logistic/family.js";
import { mlpFamily } from "./mlp/family.js";
import { svmFamily } from "./svm/family.js";
import { treeFamily } from "./tree/family.js";

/** Every kind of learner that `train` and `tune` know. */
export const families = [
  logisticFamily,
  treeFamily,
  forestFamily,
  boostingFamily,
  svmFamily,
  mlpFamily,
] as readonly unknown[] as readonly Family[];

export function familyNamed(name: string): Family {
  const family = families.find((each) => each.name === name);
  if (family) return family;
  const names = families.map((each) => each.name);
  throw unknownName("model family", name, names);
}

/** All of a family's options, from params that were checked where they came in and of which none is undefined. */
export function withDefaults(family: Family, params: object): Record<string, unknown> {
  return Object.assign({ ...defaultsOf(family.options) }, params);
}
