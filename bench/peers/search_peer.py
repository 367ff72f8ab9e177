"""What a Python expert does with a table: Optuna's TPE over LightGBM, with 5 folds and early stopping."""

import time

import lightgbm
import numpy as np
import optuna
import pandas as pd
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, train_test_split
from support import serve

optuna.logging.set_verbosity(optuna.logging.ERROR)


def split(path, target, seed, train, test):
    """Writes the two files that both sides read, with every cell spelled as it was."""
    frame = pd.read_csv(path, dtype=str, keep_default_na=False)
    parts = train_test_split(frame, test_size=0.25, stratify=frame[target], random_state=seed)
    for part, file in zip(parts, (train, test)):
        part.to_csv(file, index=False)


def search(train, test, target, drop, seed, seconds, threads):
    start = time.perf_counter()
    parts = [pd.read_csv(file, na_values=[" "]).drop(columns=drop) for file in (train, test)]
    frame = pd.concat(parts, ignore_index=True)
    labels = pd.factorize(frame.pop(target), sort=True)[0]
    frame = frame.astype({name: "category" for name in frame.select_dtypes(exclude="number")})
    frame.columns = [f"column{index}" for index in range(frame.shape[1])]
    rows, classes = len(parts[0]), int(labels.max()) + 1
    data = lightgbm.Dataset(frame[:rows], labels[:rows], params={"feature_pre_filter": False, "verbose": -1})
    folds = list(StratifiedKFold(5, shuffle=True, random_state=seed).split(labels[:rows], labels[:rows]))
    task = {"objective": "binary"} if classes == 2 else {"objective": "multiclass", "num_class": classes}
    best = {"loss": np.inf}

    def objective(trial):
        params = {
            "learning_rate": trial.suggest_float("learning_rate", 0.02, 0.3, log=True),
            "num_leaves": trial.suggest_int("num_leaves", 4, 128, log=True),
            "min_data_in_leaf": trial.suggest_int("min_data_in_leaf", 2, 100, log=True),
            "feature_fraction": trial.suggest_float("feature_fraction", 0.2, 1),
            "bagging_fraction": trial.suggest_float("bagging_fraction", 0.5, 1),
            "lambda_l2": trial.suggest_float("lambda_l2", 1e-3, 30, log=True),
        }
        fixed = {"bagging_freq": 1, "num_threads": threads, "seed": seed, "verbose": -1}
        stopping = [lightgbm.early_stopping(30, verbose=False)]
        result = lightgbm.cv(task | params | fixed, data, 2000, folds, callbacks=stopping, return_cvbooster=True)
        loss = min(next(values for name, values in result.items() if name.endswith("-mean")))
        if loss < best["loss"]:
            best.update(loss=loss, models=result["cvbooster"])
        return loss

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    # Optuna's own limit lets the last trial finish, so the peer often has longer than it is given.
    study.optimize(objective, timeout=seconds)
    models = best["models"]
    probabilities = np.mean(models.predict(frame[rows:], num_iteration=models.best_iteration), axis=0)
    loss = log_loss(labels[rows:], probabilities, labels=range(classes))
    return {"logLoss": loss, "trials": len(study.trials), "seconds": time.perf_counter() - start}


if __name__ == "__main__":
    serve({"split": split, "search": search})
