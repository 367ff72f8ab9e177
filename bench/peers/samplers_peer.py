"""Optuna's TPE as a sampler for darwinfit's own learners. It answers one line of JSON for each that it reads."""

import json
import sys

import optuna
from optuna.distributions import CategoricalDistribution, FloatDistribution, IntDistribution

optuna.logging.set_verbosity(optuna.logging.ERROR)


def distribution(slot):
    if slot["type"] == "choice":
        return CategoricalDistribution(range(slot["max"] + 1))
    kind = IntDistribution if slot["type"] == "integer" else FloatDistribution
    return kind(slot["min"], slot["max"], log=slot["log"])


with open(sys.argv[1]) as requests, open(sys.argv[2], "w") as answers:
    for line in requests:
        request = json.loads(line)
        if request["job"] == "start":
            space = {str(index): distribution(slot) for index, slot in enumerate(request["slots"])}
            study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=request["seed"]))
        elif request["job"] == "tell":
            params = dict(zip(space, request["genome"]))
            study.add_trial(optuna.trial.create_trial(params=params, distributions=space, value=request["score"]))
        else:
            trial = study.ask(space)
            print(json.dumps([trial.params[name] for name in space]), file=answers, flush=True)
