import type { Space } from "../space/genes.js";
import { checkEvolveOptions } from "./options.js";
import type { Platform } from "./platform.js";
import { Run } from "./run.js";
import { Saver } from "./saver.js";
import { openScorer, type Scorer } from "./scorers.js";
import { Search } from "./search.js";
import type { EvolveOptions, EvolveResult, Goal, StopReason } from "./types.js";
import { Watch } from "./watch.js";

/**
 * Searches a space for the genes with the best fitness.
 * @example
 * const { best } = await evolve({
 *   space: { rate: real(1e-4, 1, { log: true }), depth: integer(2, 100) },
 *   fitness: ({ rate, depth }) => score(rate, depth),
 *   generations: 50,
 * });
 */
export type Evolve = <Of extends Space, const Aim extends Goal = "maximize">(
  options: EvolveOptions<Of, Aim>,
) => Promise<EvolveResult<Of, Aim>>;

async function evolveOn(platform: Platform, options: EvolveOptions): Promise<EvolveResult<Space, Goal>> {
  checkEvolveOptions(options);
  const { checkpoint, resume = false } = options;
  const search = new Search(options);
  const watch = new Watch(options);
  const run = new Run(search, options, watch);
  let scorer: Scorer | undefined;
  let stoppedBy: StopReason;
  try {
    if (checkpoint !== undefined) Object.assign(run, await Saver.open(platform, checkpoint, resume, search));
    scorer = await openScorer(options, platform, search, watch);
    stoppedBy = await run.untilStopped(scorer);
  } finally {
    watch.close();
    await Promise.resolve(scorer?.close?.()).finally(() => run.saver?.close());
  }
  await run.finish();
  return { ...search.standing(), stoppedBy };
}

export function createEvolve(platform: Platform): Evolve {
  return ((options: EvolveOptions) => evolveOn(platform, options)) as Evolve;
}
