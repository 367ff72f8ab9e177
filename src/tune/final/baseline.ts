import { familyNamed } from "../../models/families.js";
import type { Fitter, Setting } from "../fitting/fitter.js";
import { affordableRows, estimateWork, shapeFor } from "../search/plan.js";
import { type Assembled, assemble, fitMember } from "./assemble.js";

/** Logistic regression at its defaults, on as many of the training rows as `work` pays for. No limit cuts it off. */
export async function fitBaseline(
  setting: Setting,
  fitter: Fitter,
  work: number,
): Promise<Assembled | undefined> {
  const { problem } = setting;
  const logistic = familyNamed("logistic");
  const workOn = (rows: number) => estimateWork(logistic, {}, shapeFor(problem, logistic, rows));
  const rows = affordableRows(problem.matrix.rows, work, workOn);
  const job = { family: logistic.name, params: {}, rows };
  // A run is worth finishing without its baseline.
  const member = await fitMember(fitter, [job], 1, {}).catch(() => undefined);
  return member && assemble(setting, [member]);
}
