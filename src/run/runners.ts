import { InputError, messageOf, show } from "../core/errors.js";
import type { Runner, Task } from "../evolve/evaluator.js";

/** The data of a "fitness" task: a module's absolute URL and the name of its function. A job is a list of arguments. */
export interface FitnessModule {
  readonly module: string;
  readonly export: string;
}

async function createFitnessRunner({
  module,
  export: name,
}: FitnessModule): Promise<Runner<unknown[], unknown>> {
  const exports = await import(/* @vite-ignore */ module).catch((error) => {
    throw new InputError(`The fitness module ${module} could not be loaded: ${messageOf(error)}`);
  });
  const fitness = exports[name];
  if (typeof fitness !== "function") {
    const names = Object.keys(exports).join(", ") || "nothing";
    throw new InputError(`The fitness module ${module} has no function ${show(name)}. It exports: ${names}.`);
  }
  return (job) => fitness(...job);
}

/** Each kind's code is loaded only when a task needs it. */
const factories: Record<Task["kind"], (data: never) => Promise<Runner<never, unknown>>> = {
  fitness: createFitnessRunner,
  tune: async (data) => (await import("../tune/worker-task.js")).createTuneTask(data),
};

export function createRunner({ kind, data }: Task): Promise<Runner<unknown, unknown>> {
  return factories[kind](data as never) as Promise<Runner<unknown, unknown>>;
}
