"""Searches over scikit-learn's tree: by DEAP, and through a given list of candidates."""

import random
import re
import time

import numpy as np
import pandas as pd
from datasets import read
from deap import algorithms, base, creator, tools
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.tree import DecisionTreeClassifier
from support import serve


def encode(frame):
    """One-hot float32 rows, which the tree takes without a copy."""
    X = pd.get_dummies(frame, drop_first=True)
    return X.fillna(X.median()).to_numpy(dtype=np.float32)


def held_out(path, target, drop, seed):
    frame, labels = read(path, target, drop)
    return train_test_split(encode(frame), labels, test_size=0.25, stratify=labels, random_state=seed)


def auroc(options, X_train, X_test, y_train, y_test):
    scores = DecisionTreeClassifier(random_state=0, **options).fit(X_train, y_train).predict_proba(X_test)
    return roc_auc_score(y_test, scores[:, 1] if scores.shape[1] == 2 else scores, multi_class="ovr")


# A tuple is a gene of two values; any other gene is the function that draws it.
genes = {
    "criterion": ("gini", "entropy"),
    "splitter": ("best", "random"),
    "max_depth": lambda: random.randint(2, 100),
    "min_samples_split": lambda: random.uniform(0, 1),
    "min_samples_leaf": lambda: random.uniform(0, 0.5),
    "min_weight_fraction_leaf": lambda: random.uniform(0, 0.5),
    "max_features": lambda: random.uniform(0, 1),
    "max_leaf_nodes": lambda: random.randint(2, 100),
    "min_impurity_decrease": lambda: random.uniform(0, 1),
    "class_weight": ("balanced", None),
}


def draw(gene, current="none yet"):
    return gene() if callable(gene) else random.choice([value for value in gene if value != current])


def mutate(individual):
    position = random.randrange(len(genes))
    individual[position] = draw(list(genes.values())[position], individual[position])
    return (individual,)


def evolve(path, target, drop, seed, population, generations):
    start = time.perf_counter()
    random.seed(seed)
    split = held_out(path, target, drop, seed)
    creator.create("Fitness", base.Fitness, weights=(1.0,))
    creator.create("Individual", list, fitness=creator.Fitness)
    toolbox = base.Toolbox()
    toolbox.register("evaluate", lambda individual: (auroc(dict(zip(genes, individual)), *split),))
    toolbox.register("select", tools.selTournament, tournsize=2)
    toolbox.register("mate", tools.cxOnePoint)
    toolbox.register("mutate", mutate)
    statistics = tools.Statistics(lambda individual: individual.fitness.values)
    for statistic in (np.mean, np.std, np.min, np.max):
        statistics.register(statistic.__name__, statistic)
    founders = [creator.Individual(map(draw, genes.values())) for _ in range(population)]
    best = tools.HallOfFame(1)
    _, log = algorithms.eaSimple(founders, toolbox, 0.7, 0.01, generations, statistics, best, verbose=False)
    return {"seconds": time.perf_counter() - start, "score": best[0].fitness.values[0], "fits": sum(log.select("nevals"))}


def python_options(params):
    snake = lambda name: re.sub("[A-Z]", lambda match: "_" + match[0].lower(), name)
    return {snake(name): float(value["fraction"]) if isinstance(value, dict) else value for name, value in params.items()}


def cross_validate(train, test, target, drop, seed, candidates):
    (train_frame, y_train), (test_frame, y_test) = (read(path, target, drop) for path in (train, test))
    X_train, X_test = np.split(encode(pd.concat([train_frame, test_frame])), [len(y_train)])
    splits = StratifiedKFold(5, shuffle=True, random_state=seed).split(X_train, y_train)
    folds = [(X_train[train], X_train[test], y_train[train], y_train[test]) for train, test in splits]
    options = [python_options(params) for params in candidates]
    best = max(options, key=lambda each: np.mean([auroc(each, *fold) for fold in folds]))
    return auroc(best, X_train, X_test, y_train, y_test)


if __name__ == "__main__":
    serve({"evolve": evolve, "crossValidate": cross_validate})
