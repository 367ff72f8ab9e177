"""scikit-learn's metrics on the labels and probabilities in a folder."""

import numpy as np
from sklearn import metrics
from support import measure, serve


def score(folder, classes, names):
    y = np.fromfile(f"{folder}/labels.i32", dtype=np.int32)
    proba = np.fromfile(f"{folder}/probabilities.f64").reshape(-1, classes)
    predicted = proba.argmax(axis=1)
    scores = proba[:, 1].copy() if classes == 2 else proba
    jobs = {
        "auroc": lambda: metrics.roc_auc_score(y, scores, multi_class="ovr"),
        "averagePrecision": lambda: metrics.average_precision_score(y, scores),
        "logLoss": lambda: metrics.log_loss(y, proba),
        "accuracy": lambda: metrics.accuracy_score(y, predicted),
        "f1": lambda: metrics.f1_score(y, predicted, average="binary" if classes == 2 else "macro"),
        "mcc": lambda: metrics.matthews_corrcoef(y, predicted),
    }
    return {name: measure(jobs[name], 0.1) for name in names}


serve({"score": score})
