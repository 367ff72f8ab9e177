"""scikit-learn's SVC on the same standardised numbers."""

from sklearn.svm import SVC
from support import load, measure, serve


def fit_one(folder, rows, budget, probability):
    X_train, y_train, X_test, _ = load(folder)
    learner = SVC(probability=probability, random_state=0)
    seconds, model = measure(lambda: learner.fit(X_train[:rows], y_train[:rows]), budget)
    predict = model.predict_proba if probability else model.predict
    return {"seconds": seconds, "predicted": predict(X_test).tolist()}


if __name__ == "__main__":
    serve({"fit": lambda fits, probability: [fit_one(**fit, probability=probability) for fit in fits]})
