"""LightGBM at the defaults that gradientBoosting shares with it."""

import lightgbm
from sklearn.metrics import log_loss, roc_auc_score
from support import load, measure, serve


def classifier(seed=0):
    return lightgbm.LGBMClassifier(n_jobs=1, verbose=-1, random_state=seed)


def scores(labels, probabilities):
    auroc = roc_auc_score(labels, probabilities[:, 1]) if probabilities.shape[1] == 2 else None
    return {"logLoss": log_loss(labels, probabilities), "auroc": auroc}


def fit_splits(folders, budget):
    answers = []
    for folder in folders:
        X_train, y_train, X_test, y_test = load(folder)
        seconds, model = measure(lambda: classifier().fit(X_train, y_train), budget)
        predict_seconds, probabilities = measure(lambda: model.predict_proba(X_test), budget / 4)
        answers.append({"seconds": seconds, "predictSeconds": predict_seconds, **scores(y_test, probabilities)})
    return answers


if __name__ == "__main__":
    serve({"fit": fit_splits})
