import {
  cmaEs,
  differentialEvolution,
  geneticAlgorithm,
  muPlusLambda,
  nsga2,
  real,
  vector,
} from "darwinfit/evolve";

export const algorithms = {
  genetic: geneticAlgorithm(),
  "genetic without elites": geneticAlgorithm({ elites: 0 }),
  muPlusLambda: muPlusLambda(),
  differentialEvolution: differentialEvolution(),
  cmaEs: cmaEs(),
  "separable cmaEs": cmaEs({ separable: true }),
  nsga2: nsga2(),
};

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** A bowl whose lowest point, 0, is where every gene is 1. */
export const bowl = {
  space: { x: vector(4, real(-5, 5)) },
  fitness: ({ x }) => sum(x.map((value) => (value - 1) ** 2)),
  direction: "minimize",
};

/** A fitness that notes the genes of each call. */
export function recording(fitness) {
  const calls = [];
  return {
    calls,
    fitness(genes) {
      calls.push(structuredClone(genes));
      return fitness(genes);
    },
  };
}
