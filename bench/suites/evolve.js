import {
  accuracy,
  cmaEs,
  evolve,
  geneticAlgorithm,
  integer,
  kPointCrossover,
  makeMoons,
  mlp,
  real,
  redrawMutation,
  trainTestSplit,
  vector,
} from "darwinfit";
import { mean, measure, median } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";
import { ellipsoid, hypervolume, oneMax, rastrigin, rosenbrock, sphere, zdt1 } from "../support/problems.js";

export const cores = 1;

const medianOf = (runs, name) => median(runs.map((each) => each[name]));

/** Repeats each of the peer's runs: once as it comes, which for the first includes compiling, and then timed. */
async function repeat(peerRuns, work) {
  const runs = [];
  for (const [seed, peer] of peerRuns.entries()) {
    const first = await measure(() => work(seed, peer), 0);
    const { seconds } = await measure(() => work(seed, peer), 0.1);
    runs.push({ ...first.result, seconds, firstSeconds: first.seconds });
  }
  return runs;
}

/** `peers` holds each peer's runs by its name. The result shown is the first peer's. */
function compare(problem, ours, peers) {
  const seconds = medianOf(ours, "seconds");
  const columns = Object.entries(peers).map(([name, runs]) => {
    const peerSeconds = medianOf(runs, "seconds");
    return [name, `${duration(peerSeconds)} (${times(peerSeconds / seconds)})`];
  });
  return {
    Problem: problem,
    darwinfit: duration(seconds),
    "First run": duration(ours[0].firstSeconds),
    ...Object.fromEntries(columns),
    "Our result": medianOf(ours, "result").toPrecision(4),
    "Their result": medianOf(Object.values(peers)[0], "result").toPrecision(4),
  };
}

/** Both containers give the same results, so the slow one is only timed, on fewer seeds. */
function runDeap(job, request) {
  const arrays = runPeer("evolve_peer", job, { ...request, container: "array" });
  const lists = runPeer("evolve_peer", job, {
    ...request,
    container: "list",
    seeds: Math.min(3, request.seeds),
  });
  return [arrays, { "DEAP on arrays": arrays, "DEAP on lists": lists }];
}

const flipping = geneticAlgorithm({
  crossover: kPointCrossover(2),
  crossoverProbability: 0.5,
  mutation: redrawMutation({ geneProbability: 0.05 }),
  mutationProbability: 0.2,
  elites: 0,
});

async function againstDeap(seeds) {
  const rows = [];
  for (const [fitness, length, gene, population, generations] of [
    [oneMax, 100, integer(0, 1), 300, 40],
    [rastrigin, 30, real(-5.12, 5.12), 100, 200],
    [rosenbrock, 30, real(-2.048, 2.048), 100, 200],
  ]) {
    const request = {
      problem: fitness.name,
      length,
      low: gene.min,
      high: gene.max,
      population,
      generations,
      seeds,
    };
    const [theirs, peers] = runDeap("genetic", request);
    const [direction, algorithm] =
      fitness === oneMax ? ["maximize", flipping] : ["minimize", geneticAlgorithm({ elites: 0 })];
    const settings = {
      space: { x: vector(length, gene) },
      fitness,
      direction,
      algorithm,
      population,
    };
    const ours = await repeat(theirs, async (seed, { evaluations }) => {
      const { best } = await evolve({ ...settings, hallOfFame: 1, evaluations, seed });
      return { result: best.fitness };
    });
    rows.push(compare(`${fitness.name} (${direction})`, ours, peers));
  }
  const [theirs, peers] = runDeap("nsga2", { length: 30, population: 100, generations: 150, seeds });
  const settings = {
    space: { x: vector(30, real(0, 1)) },
    fitness: zdt1,
    direction: ["minimize", "minimize"],
  };
  const ours = await repeat(theirs, async (seed, { evaluations }) => {
    const { paretoFront } = await evolve({ ...settings, population: 100, evaluations, seed });
    return { result: hypervolume(paretoFront.map(({ fitness }) => fitness)) };
  });
  for (const each of theirs) each.result = hypervolume(each.front);
  rows.push(compare("zdt1 (hypervolume)", ours, peers));
  printTable(`The same operators and evaluations as DEAP, median of ${seeds} seeds`, rows);
}

/** Runs of Rosenbrock end near either 28 or 80, so the median of a few seeds is a toss of a coin. */
async function rosenbrockSpread(seeds) {
  const [length, high, population] = [30, 2.048, 100];
  const problem = { problem: "rosenbrock", length, low: -high, high, population, generations: 200 };
  const theirs = runPeer("evolve_peer", "genetic", { ...problem, container: "array", seeds });
  const settings = {
    space: { x: vector(length, real(-high, high)) },
    fitness: rosenbrock,
    direction: "minimize",
    algorithm: geneticAlgorithm({ elites: 0 }),
    population,
  };
  const ours = [];
  for (const [seed, { evaluations }] of theirs.entries()) {
    ours.push((await evolve({ ...settings, evaluations, seed })).best.fitness);
  }
  const row = (name, results) => ({
    Engine: name,
    Median: median(results).toPrecision(4),
    Mean: mean(results).toPrecision(4),
    "Runs that end above 50": results.filter((result) => result > 50).length,
  });
  const theirResults = theirs.map(({ result }) => result);
  printTable(`Rosenbrock over ${seeds} seeds`, [row("darwinfit", ours), row("DEAP", theirResults)]);
}

async function againstPycma(seeds) {
  const rows = [];
  const target = 1e-8;
  for (const [fitness, length, separable] of [
    [sphere, 10, false],
    [ellipsoid, 10, false],
    [rosenbrock, 10, false],
    [ellipsoid, 50, true],
  ]) {
    const theirs = runPeer("evolve_peer", "cmaEs", {
      problem: fitness.name,
      length,
      separable,
      target,
      seeds,
    });
    const ours = await repeat(theirs, (seed) =>
      evolve({
        space: { x: vector(length, real(-100, 100)) },
        fitness,
        direction: "minimize",
        algorithm: cmaEs({ sigma: 0.5, separable }),
        initial: [{ x: new Float64Array(length).fill(-1) }],
        target,
        seed,
      }),
    );
    const evaluations = medianOf(ours, "evaluations");
    const peerEvaluations = median(theirs.map((each) => (each.reached ? each.evaluations : Infinity)));
    rows.push({
      Problem: `${fitness.name}, ${length} genes${separable ? ", separable" : ""}`,
      "Our evaluations": evaluations,
      "pycma's": peerEvaluations,
      "Ours over theirs": times(evaluations / peerEvaluations),
      darwinfit: duration(medianOf(ours, "seconds")),
      pycma: duration(medianOf(theirs, "seconds")),
    });
  }
  printTable(`CMA-ES to a fitness of ${target}, median of ${seeds} seeds`, rows);
}

async function againstNumpy(seeds) {
  const splits = Array.from({ length: seeds }, (_, seed) => {
    const { X, y } = makeMoons({ rows: 300, noise: 0.2, seed });
    return trainTestSplit(X, y, { testSize: 0.3, seed });
  });
  const theirs = runPeer("evolve_peer", "moons", { splits });
  const ours = await repeat(theirs, (seed) => {
    const { XTrain, yTrain, XTest, yTest } = splits[seed];
    const model = mlp({ solver: "genetic", hiddenLayerSizes: [3], activation: "tanh", seed }).fit(
      XTrain,
      yTrain,
    );
    return { result: accuracy(yTest, model.predict(XTest)) };
  });
  printTable(`Evolving a network's weights, median of ${seeds} seeds`, [
    compare("two moons (test accuracy)", ours, { NumPy: theirs }),
  ]);
}

export async function run({ seeds = 11 }) {
  await againstNumpy(seeds);
  await againstDeap(seeds);
  await rosenbrockSpread(10 * seeds);
  await againstPycma(seeds);
}
