"""The steps around a fit, as a Python user would take them."""

import pickle

import pandas as pd
from encoder import make_encoder
from scipy.stats import bootstrap
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.inspection import permutation_importance
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from support import measure, serve


def steps(path):
    frame = pd.read_csv(path)
    labels = (frame.pop("label") == "k1").to_numpy()
    model = make_pipeline(make_encoder(), HistGradientBoostingClassifier(early_stopping=False)).fit(frame, labels)
    scores, saved = model.predict_proba(frame)[:, 1], pickle.dumps(model)
    resampling = {"paired": True, "vectorized": False, "n_resamples": 200, "method": "percentile"}
    jobs = {
        "encoding": lambda: make_encoder().fit_transform(frame),
        "interval": lambda: bootstrap((labels, scores), roc_auc_score, **resampling),
        "importance": lambda: permutation_importance(model, frame[:5000], labels[:5000], scoring="roc_auc", n_repeats=1),
        "saving": lambda: pickle.dumps(model),
        "loading": lambda: pickle.loads(saved),
    }
    return {name: measure(job)[0] for name, job in jobs.items()}


serve({"steps": steps})
