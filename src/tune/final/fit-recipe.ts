import type { Fitter, Limits, Setting } from "../fitting/fitter.js";
import type { Candidate } from "../fitting/job.js";
import type { Method } from "../recipe.js";
import { createScoring, crossValidate } from "../search/cross-validate.js";
import { type Assembled, assemble, finish, fitMember } from "./assemble.js";
import { OutOfFold } from "./out-of-fold.js";

/**
 * Fits a recipe's members with no search, or gives undefined if a limit cuts that off. Their weights stay; sharpness
 * and threshold are chosen again on the folds.
 */
export async function fitRecipe(
  setting: Setting,
  fitter: Fitter,
  method: Method,
  limits: Limits,
): Promise<Assembled | undefined> {
  const { members, single } = method;
  const inputNames = setting.problem.inputs.map((input) => input.name);
  const candidates = members.map(({ family, params, columns }): Candidate => {
    const keep = columns?.map((column) => inputNames.indexOf(column)).filter((input) => input >= 0);
    const given = Object.entries(params).filter(([, value]) => value !== undefined);
    return { family, params: Object.fromEntries(given), keep: keep?.length ? keep : undefined };
  });
  const fitOnce = async () => {
    const member = await fitMember(fitter, candidates.slice(0, 1), 1, limits);
    return member && assemble(setting, [member]);
  };
  const fitOnFolds = async () => {
    const plan = { folds: Math.min(method.folds, setting.splits.length) };
    const proposals = candidates.map((candidate) => ({
      candidate,
      cost: 1e9,
      detailed: true,
      bar: -Infinity,
    }));
    const entries = await crossValidate(createScoring(setting, fitter, plan), proposals, limits);
    const picks = entries.flatMap((entry, index) => {
      if (entry?.error) throw entry.error;
      return entry ? { entry, weight: members[index].weight } : [];
    });
    const outOfFold = new OutOfFold(setting, plan.folds);
    return picks.length < members.length
      ? undefined
      : finish({ setting, fitter, plan, outOfFold, single }, picks, limits);
  };
  return method.folds === 0 ? fitOnce() : fitOnFolds();
}
