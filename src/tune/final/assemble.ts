import { familyNamed } from "../../models/families.js";
import type { Encoder } from "../../predict/encoder.js";
import type { Member, ModelData } from "../../predict/model-file.js";
import { foldKey } from "../fitting/encoded-folds.js";
import type { Fitter, Limits, Setting } from "../fitting/fitter.js";
import type { Candidate, Curves, Fitted, Job } from "../fitting/job.js";
import { foldJobs } from "../search/cross-validate.js";
import type { Entry } from "../search/entry.js";
import type { Plan } from "../search/plan.js";
import type { Calibration, OutOfFold, Pick } from "./out-of-fold.js";

/** A member, with the jobs that made its parts. */
export interface FittedMember {
  readonly weight: number;
  readonly jobs: readonly Job[];
  readonly parts: readonly Fitted[];
}

/** A model, with what is told of it besides its data. */
export interface Assembled {
  readonly data: ModelData;
  readonly members: readonly (Candidate & { readonly weight: number })[];
  /** Of its first network. */
  readonly curves?: Curves;
  readonly selectionScore?: number;
}

export function assemble(
  setting: Setting,
  fitted: readonly FittedMember[],
  calibration?: Calibration,
): Assembled {
  const { target, classes, positive, inputs } = setting.problem;
  const encoders: Encoder[] = [];
  const positions = new Map<string, number>();
  const positionOf = (job: Job, encoder: Encoder) => {
    const key = `${familyNamed(job.family).encoding} ${foldKey(job)}`;
    return positions.getOrInsertComputed(key, () => encoders.push(encoder) - 1);
  };
  const members = fitted.map(
    ({ weight, jobs, parts }, index): Member => ({
      family: jobs[0].family,
      params: jobs[0].params,
      weight,
      sharpness: calibration?.memberSharpness[index],
      parts: parts.map(({ encoder, body }, part) => ({ encoder: positionOf(jobs[part], encoder), body })),
    }),
  );
  const { threshold, sharpness, score } = calibration ?? {};
  return {
    data: {
      target,
      classes,
      positive,
      threshold,
      costs: setting.objective.costs,
      inputs,
      encoders,
      members,
      sharpness,
    },
    members: fitted.map(({ weight, jobs: [{ family, params, keep }] }) => ({ family, params, keep, weight })),
    curves: fitted.map(({ parts }) => parts[0].curves).find((curves) => curves),
    selectionScore: score,
  };
}

/** A member from these jobs, or undefined if a limit cut one off. A job's failure is thrown. */
export async function fitMember(fitter: Fitter, jobs: readonly Job[], weight: number, limits: Limits) {
  const parts: Fitted[] = [];
  for (const outcome of await fitter.fit(jobs, limits)) {
    if (outcome.status === "failed") throw outcome.error;
    if (outcome.status === "complete") parts.push(outcome.result.parts as Fitted);
  }
  return parts.length === jobs.length ? { weight, jobs, parts } : undefined;
}

/** The job that fits an entry to all rows, for as many rounds as early stopping kept on the folds. */
function refitJob({ candidate: { family, params, keep }, rounds }: Entry, { rows }: Plan): Job {
  const stopsEarly = params.earlyStopping === true && rounds >= 0;
  const fixed = stopsEarly ? familyNamed(family).withRounds?.(Math.max(1, Math.round(rounds))) : undefined;
  return { family, params: { ...params, ...fixed }, keep, rows };
}

export interface Finishing {
  readonly setting: Setting;
  readonly fitter: Fitter;
  readonly plan: Plan;
  readonly outOfFold: OutOfFold;
  /** One learner with its own probabilities, rather than a blend. */
  readonly single: boolean;
  /** How many rows the model will be tested on, and the cores that share that. */
  readonly testing?: { readonly rows: number; readonly cores: number };
}

/** A lone learner is refitted, and so is any in time order, where the folds' models have seen only old rows. */
export function refits({ single, setting }: Finishing): boolean {
  return single || setting.problem.order !== undefined;
}

/** The model of some picks. One whose refit is cut off falls back on its folds' models; one without any is dropped. */
export async function finish(finishing: Finishing, picks: readonly Pick[], limits: Limits) {
  const { setting, fitter, plan, outOfFold, single } = finishing;
  const memberOf = async ({ entry, weight }: Pick): Promise<FittedMember | undefined> => {
    const refitted = refits(finishing) && (await fitMember(fitter, [refitJob(entry, plan)], weight, limits));
    if (refitted) return refitted;
    const jobs = foldJobs(entry.candidate, plan);
    const parts = entry.folds?.flatMap((result) => result.parts ?? []) ?? [];
    return parts.length === jobs.length ? { weight, jobs, parts } : fitMember(fitter, jobs, weight, limits);
  };
  const members = await Promise.all(picks.map(memberOf));
  const kept = picks.filter((_, index) => members[index]);
  if (kept.length === 0) return undefined;
  return assemble(
    setting,
    members.filter((member) => member !== undefined),
    outOfFold.calibrate(kept, !single),
  );
}
