"""What every peer script shares: the request from Node, the data that both sides use, and the clock."""

import json
import sys
import time

import numpy as np


def serve(handlers):
    """Runs the handler that the request on stdin names, and prints its answer as JSON."""
    request = json.load(sys.stdin)
    print(json.dumps(handlers[request.pop("job")](**request)))


def load(folder):
    """The split that datasets.py wrote: X_train, y_train, X_test, y_test."""
    with open(f"{folder}/shape.json") as file:
        columns = json.load(file)["columns"]
    X_train, y_train, X_test, y_test = (
        np.fromfile(f"{folder}/{name}.f64") for name in ("X_train", "y_train", "X_test", "y_test")
    )
    return X_train.reshape(-1, columns), y_train.astype(int), X_test.reshape(-1, columns), y_test.astype(int)


def measure(work, budget=0.5):
    """The median seconds of `work`, repeated while the budget lasts, and its last result."""
    times = []
    while not times or (sum(times) < budget and len(times) < 200):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return float(np.median(times)), result
