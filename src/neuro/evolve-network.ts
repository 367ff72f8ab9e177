import * as v from "valibot";
import { InputError, show } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import { aFunction, anInteger, checked, checkOptions, oneOf, resolveOptions, rule } from "../core/options.js";
import type { Evolve } from "../evolve/evolve.js";
import type { Direction } from "../evolve/individual.js";
import type { LogbookEntry } from "../evolve/logbook.js";
import { evolveRules } from "../evolve/options.js";
import type { EvolveOptions, Limits, StopReason } from "../evolve/types.js";
import type { DenseProduct } from "../predict/dense.js";
import { type Activation, activations } from "../predict/dense.js";
import { type Model, modelData } from "../predict/model.js";
import {
  createNetwork,
  cutIntoLayers,
  joinLayers,
  type Network,
  parameterCount,
  soleNetwork,
} from "./network.js";
import { type WeightSearchOptions, weightSearch, weightSearchOptions } from "./weight-search.js";

const passedOn = ["seed", "noisy", "concurrency", "checkpoint", "resume"] as const;
const limits = ["generations", "evaluations", "seconds", "target", "stagnation", "signal"] as const;

export interface EvolveNetworkOptions<Class extends Label = number>
  extends Partial<WeightSearchOptions>,
    Limits,
    Pick<EvolveOptions, (typeof passedOn)[number]> {
  /** The sizes of the layers: the inputs, any hidden layers, and the outputs. */
  readonly layout: readonly number[];
  /** The function of the hidden units, by default "tanh". The outputs have none. */
  readonly activation?: Activation;
  /** What `predict` returns for each output, or two labels for the signs of a single one. By default 0, 1, ... */
  readonly classes?: readonly Class[];
  /** A network of the same layout and activation to start from, such as a fitted `mlp`. */
  readonly start?: Model;
  /** By default "maximize". */
  readonly direction?: Direction;
  fitness(network: Network<NoInfer<Class>>): number | PromiseLike<number>;
  onGeneration?(progress: LogbookEntry & { best: Network<NoInfer<Class>>; fitness: number }): unknown;
}

/** The best network, and how the search went. */
export interface EvolvedNetwork<Class extends Label = number> extends Network<Class> {
  readonly fitness: number;
  readonly logbook: LogbookEntry[];
  readonly evaluations: number;
  readonly stoppedBy: StopReason;
}

/**
 * Evolves a network's weights for any fitness, so it serves where there is no gradient to follow: a profit, a
 * game's score, a simulation. It suits networks of up to some hundreds of weights.
 * @example
 * const network = await evolveNetwork({ layout: [4, 6, 2], fitness: (candidate) => play(candidate.run) });
 */
export type EvolveNetwork = <const Class extends Label = number>(
  options: EvolveNetworkOptions<Class>,
) => Promise<EvolvedNetwork<Class>>;

const aSize = v.custom<number>(anInteger({ min: 1 }).accepts);
const aLabel = v.union([v.string(), v.pipe(v.number(), v.finite()), v.boolean()]);

function checkNetworkOptions(options: EvolveNetworkOptions<Label>): void {
  const general = evolveRules();
  const required = {
    layout: rule("two or more layer sizes, such as [4, 6, 2]", v.pipe(v.array(aSize), v.minLength(2))),
    fitness: aFunction("(network) => number"),
  };
  const rules = {
    ...required,
    ...Object.fromEntries(Object.entries(weightSearchOptions).map(([name, each]) => [name, each.rule])),
    ...Object.fromEntries(
      [...passedOn, ...limits, "onGeneration" as const].map((name) => [name, general[name]]),
    ),
    direction: oneOf("maximize", "minimize"),
    activation: oneOf(...activations),
    classes: rule("a list of labels", v.array(aLabel)),
    start: rule("a fitted network", v.object({ toJSON: v.function(), predict: v.function() })),
  };
  checkOptions("evolveNetwork", rules, options);
  checked("evolveNetwork: layout", options.layout, required.layout);
  checked("evolveNetwork: fitness", options.fitness, required.fitness);
}

function classesFor({ layout, classes }: EvolveNetworkOptions<Label>): readonly Label[] {
  const count = Math.max(2, layout[layout.length - 1]);
  if (!classes) return Array.from({ length: count }, (_, label) => label);
  if (classes.length === count && new Set(classes).size === count) return classes;
  throw new InputError(
    `evolveNetwork: this layout needs ${count} different classes, but has ${show(classes)}.`,
  );
}

function startingWeights(start: Model, layout: readonly number[], activation: Activation): number[] {
  const body = soleNetwork(modelData(start));
  const sizes = [body.inputs, ...body.layers.map(({ biases }) => biases.length)];
  if (String(sizes) === String(layout) && body.activation === activation && !body.scaling) {
    return joinLayers(body.layers);
  }
  throw new InputError(
    `evolveNetwork: start must have the layout ${show(layout)} and the activation ${activation}, and not scale ` +
      `its inputs, but it has ${show(sizes)} and ${body.activation}${body.scaling ? ", and scales them" : ""}.`,
  );
}

export function createEvolveNetwork(evolve: Evolve, product: DenseProduct): EvolveNetwork {
  const evolveNetwork = async (options: EvolveNetworkOptions<Label>) => {
    checkNetworkOptions(options);
    const { layout, activation = "tanh", classes: _, start, fitness, onGeneration, ...others } = options;
    const { population, strategy, mutationSize, ...rest } = others;
    const settings = resolveOptions("evolveNetwork", weightSearchOptions, {
      population,
      strategy,
      mutationSize,
    });
    const classes = classesFor(options);
    const toNetwork = <Details extends object>(weights: Float64Array, details?: Details) => {
      const body = { kind: "network", activation, layers: cutIntoLayers(weights, layout) } as const;
      const members = [{ family: "network", params: { layout, activation }, weight: 1, parts: [{ body }] }];
      return createNetwork({ classes, inputs: layout[0], encoders: [], members }, product, details);
    };
    const weights = start && startingWeights(start, layout, activation);
    const { space, algorithm, initial } = weightSearch(
      parameterCount(layout),
      settings,
      rest.seed ?? 0,
      weights,
    );
    const { best, logbook, evaluations, stoppedBy } = await evolve<typeof space, Direction>({
      ...rest,
      space,
      algorithm,
      population: settings.population,
      initial: initial.map((values) => ({ weights: Float64Array.from(values) })),
      hallOfFame: 1,
      fitness: (genes) => fitness(toNetwork(genes.weights)),
      onGeneration:
        onGeneration &&
        (({ best, ...entry }) =>
          onGeneration({ ...entry, best: toNetwork(best.genes.weights), fitness: best.fitness })),
    });
    return toNetwork(best.genes.weights, { fitness: best.fitness, logbook, evaluations, stoppedBy });
  };
  return evolveNetwork as EvolveNetwork;
}
