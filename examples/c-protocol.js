import {
  choice,
  geneticAlgorithm,
  integer,
  oneGeneMutation,
  onePointCrossover,
  real,
  tournamentSelection,
} from "darwinfit";

/** Conor Rothwell's published search, as options of `tune`. It scores on the held-out rows, so it has no test rows. */
export const protocol = {
  space: {
    tree: {
      criterion: choice(["gini", "entropy"]),
      splitter: choice(["best", "random"]),
      maxDepth: integer(2, 100),
      minSamplesSplit: { fraction: real(0, 1) },
      minSamplesLeaf: { fraction: real(0, 0.5) },
      minWeightFractionLeaf: real(0, 0.5),
      maxFeatures: { fraction: real(0, 1) },
      maxLeafNodes: integer(2, 100),
      minImpurityDecrease: real(0, 1),
      classWeight: choice(["balanced", null]),
    },
  },
  algorithm: geneticAlgorithm({
    selection: tournamentSelection(2),
    crossover: onePointCrossover(),
    crossoverProbability: 0.7,
    mutation: oneGeneMutation(),
    mutationProbability: 0.01,
    elites: 0,
  }),
  population: 1000,
  generations: 20,
  validationSize: 0.25,
  testSize: 0,
  single: true,
};
