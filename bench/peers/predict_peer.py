"""Prediction by the scikit-learn pipeline that a Python user would serve, from a ready-made data frame."""

from datasets import read
from encoder import make_encoder
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from support import measure, serve

LEARNERS = {
    "tree": DecisionTreeClassifier(),
    "forest": RandomForestClassifier(),
    "boosting": HistGradientBoostingClassifier(early_stopping=False),
    "logistic": LogisticRegression(),
    "mlp": MLPClassifier(max_iter=10),
    "svm": SVC(probability=True),
}


def predict(path, target, drop, families, trainingRows, batchRows, budget):
    frame, labels = read(path, target, drop)
    one, batch = frame.iloc[:1], frame.iloc[:batchRows]
    times = {}
    for family in families:
        model = make_pipeline(make_encoder(), LEARNERS[family]).fit(frame.iloc[trainingRows], labels[trainingRows])
        times[family] = [measure(lambda: model.predict_proba(rows), budget)[0] for rows in (one, batch)]
    return times


if __name__ == "__main__":
    serve({"predict": predict})
