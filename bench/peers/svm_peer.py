"""scikit-learn's SVC on the same standardised numbers."""

from sklearn.svm import SVC
from support import load, measure, serve


def fit(folder, rows, options, budget):
    X_train, y_train, X_test, _ = load(folder)
    seconds, model = measure(lambda: SVC(random_state=0, **options).fit(X_train[:rows], y_train[:rows]), budget)
    if options["probability"]:
        return {"seconds": seconds, "probabilities": model.predict_proba(X_test).tolist()}
    return {"seconds": seconds, "labels": model.predict(X_test).tolist()}


if __name__ == "__main__":
    serve({"fit": fit})
