"""Prediction by the scikit-learn pipeline that a Python user would serve, from a ready-made data frame."""

from datasets import read
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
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
        encoder = make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), make_column_selector(dtype_include="number")),
            (OneHotEncoder(handle_unknown="ignore"), make_column_selector(dtype_exclude="number")),
            sparse_threshold=0,
        )
        model = make_pipeline(encoder, LEARNERS[family]).fit(frame.iloc[trainingRows], labels[trainingRows])
        times[family] = [measure(lambda: model.predict_proba(rows), budget)[0] for rows in (one, batch)]
    return times


if __name__ == "__main__":
    serve({"predict": predict})
