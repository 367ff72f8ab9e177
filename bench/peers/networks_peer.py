"""scikit-learn's logistic regression and multi-layer perceptron, at their defaults."""

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier
from support import load, measure, serve


def timed(model, folder, budget):
    X_train, y_train, X_test, y_test = load(folder)
    seconds, _ = measure(lambda: model.fit(X_train, y_train), budget)
    return {"seconds": seconds, "logLoss": log_loss(y_test, model.predict_proba(X_test))}


def logistic(folders, budget):
    return [timed(LogisticRegression(), folder, budget) for folder in folders]


def mlp(folders, sizes, epochs, budget):
    model = MLPClassifier(sizes, max_iter=epochs, n_iter_no_change=epochs, random_state=0)
    return [timed(model, folder, budget) for folder in folders]


if __name__ == "__main__":
    serve({"logistic": logistic, "mlp": mlp})
