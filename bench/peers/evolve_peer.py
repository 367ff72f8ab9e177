"""DEAP and pycma on standard problems, and a NumPy loop that evolves a small network."""

import array
import random
import time

import cma
import numpy as np
from deap import algorithms, base, benchmarks, creator, tools
from support import serve


def timed(run, seeds):
    results = []
    for seed in range(seeds):
        start = time.perf_counter()
        results.append({**run(seed), "seconds": time.perf_counter() - start})
    return results


def individual_type(container, weights, typecode):
    """DEAP's tutorials keep genes in a list; it copies an array.array several times faster."""
    creator.create("Fitness", base.Fitness, weights=weights)
    if container == "list":
        creator.create("Individual", list, fitness=creator.Fitness)
    else:
        creator.create("Individual", array.array, typecode=typecode, fitness=creator.Fitness)


def genetic(container, problem, length, low, high, population, generations, seeds):
    bits = problem == "oneMax"
    individual_type(container, (1.0 if bits else -1.0,), "b" if bits else "d")
    toolbox = base.Toolbox()
    toolbox.register("select", tools.selTournament, tournsize=3)
    if bits:
        toolbox.register("evaluate", lambda genes: (sum(genes),))
        toolbox.register("mate", tools.cxTwoPoint)
        toolbox.register("mutate", tools.mutFlipBit, indpb=0.05)
    else:
        toolbox.register("evaluate", getattr(benchmarks, problem))
        toolbox.register("mate", tools.cxSimulatedBinaryBounded, eta=15, low=low, up=high)
        toolbox.register("mutate", tools.mutPolynomialBounded, eta=20, low=low, up=high, indpb=1 / length)
    draw, crossing, mutating = (random.randint, 0.5, 0.2) if bits else (random.uniform, 0.9, 1.0)
    statistics = tools.Statistics(lambda individual: individual.fitness.values)
    for function in (np.min, np.mean, np.max, np.std):
        statistics.register(function.__name__, function)

    def run(seed):
        random.seed(seed)
        first = [creator.Individual(draw(low, high) for _ in range(length)) for _ in range(population)]
        hall = tools.HallOfFame(1)
        _, log = algorithms.eaSimple(first, toolbox, crossing, mutating, generations, statistics, hall, False)
        return {"result": hall[0].fitness.values[0], "evaluations": sum(log.select("nevals"))}

    return timed(run, seeds)


def nsga2(container, length, population, generations, seeds):
    individual_type(container, (-1.0, -1.0), "d")
    toolbox = base.Toolbox()
    toolbox.register("mate", tools.cxSimulatedBinaryBounded, eta=15, low=0.0, up=1.0)
    toolbox.register("mutate", tools.mutPolynomialBounded, eta=20, low=0.0, up=1.0, indpb=1 / length)

    def run(seed):
        random.seed(seed)
        parents = []
        children = [creator.Individual(random.random() for _ in range(length)) for _ in range(population)]
        for generation in range(generations + 1):
            if generation > 0:
                children = algorithms.varAnd(tools.selTournamentDCD(parents, population), toolbox, 0.9, 1.0)
            for child in children:
                child.fitness.values = benchmarks.zdt1(child)
            parents = tools.selNSGA2(parents + children, population, nd="log")
        return {"front": [each.fitness.values for each in parents], "evaluations": population * (generations + 1)}

    return timed(run, seeds)


def cma_es(problem, length, separable, target, seeds):
    scales = 1e6 ** (np.arange(length) / (length - 1))
    fitness = {
        "sphere": lambda x: x @ x,
        "ellipsoid": lambda x: scales @ x**2,
        "rosenbrock": lambda x: np.sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2),
    }[problem]

    def run(seed):
        options = {"ftarget": target, "seed": seed + 1, "verbose": -9, "verb_log": 0, "CMA_diagonal": separable}
        strategy = cma.CMAEvolutionStrategy(np.full(length, -1.0), 0.5, options).optimize(fitness)
        return {"evaluations": int(strategy.result.evaluations), "reached": bool(strategy.result.fbest <= target)}

    return timed(run, seeds)


def moons(splits):
    """A 2-3-1 network evolved on each split, one forward pass in NumPy for each individual."""

    def probabilities(weights, X):
        hidden = np.tanh(X @ weights[:6].reshape(2, 3) + weights[6:9])
        return 1 / (1 + np.exp(-(hidden @ weights[9:12] + weights[12])))

    def run(seed):
        X, y, X_test, y_test = (np.array(splits[seed][name]) for name in ("XTrain", "yTrain", "XTest", "yTest"))
        generator = np.random.default_rng(seed)

        def fitness(weights):
            p = np.clip(probabilities(weights, X), 1e-9, 1 - 1e-9)
            return np.mean((p > 0.5) == y) + 0.05 * np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))

        def child(parents):
            first, second = parents[generator.integers(20, size=2)]
            crossed = np.where(generator.random(13) < 0.5, first, second)
            return crossed + (generator.random(13) < 0.2) * generator.normal(0, 0.2, 13)

        population = generator.normal(size=(80, 13))
        for generation in range(151):
            if generation > 0:
                population = np.array([*population[:2], *(child(population) for _ in range(78))])
            population = population[np.argsort([-fitness(weights) for weights in population])]
        return {"result": float(np.mean((probabilities(population[0], X_test) > 0.5) == y_test))}

    return timed(run, len(splits))


serve({"genetic": genetic, "nsga2": nsga2, "cmaEs": cma_es, "moons": moons})
