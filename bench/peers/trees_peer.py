"""scikit-learn's trees and forests at their defaults."""

from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.tree import DecisionTreeClassifier
from support import load, measure, serve

models = {"tree": DecisionTreeClassifier, "forest": RandomForestClassifier, "extra": ExtraTreesClassifier}


def fit(model, folders, budget):
    answers = []
    for seed, folder in enumerate(folders):
        X_train, y_train, X_test, y_test = load(folder)
        seconds, fitted = measure(lambda: models[model](random_state=seed).fit(X_train, y_train), budget)
        predict_seconds, probabilities = measure(lambda: fitted.predict_proba(X_test), budget / 4)
        scores = probabilities[:, 1] if probabilities.shape[1] == 2 else probabilities
        answers.append(
            {
                "seconds": seconds,
                "predictSeconds": predict_seconds,
                "auroc": roc_auc_score(y_test, scores, multi_class="ovr"),
                "logLoss": log_loss(y_test, probabilities),
            }
        )
    return answers


if __name__ == "__main__":
    serve({"fit": fit})
