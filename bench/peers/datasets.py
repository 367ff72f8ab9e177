"""Encodes a table as a Python user would, so that both sides fit the very same numbers."""

import json
import os

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from support import serve


def read(path, target, drop):
    """The features as a frame, and the labels as positions among the sorted classes."""
    frame = pd.read_csv(path, na_values=[" "]).drop(columns=drop)
    labels = pd.factorize(frame.pop(target), sort=True)[0]
    return frame.dropna(axis=1, how="all"), labels


def encode(path, target, drop, seed, scaled, folder):
    frame, labels = read(path, target, drop)
    X = pd.get_dummies(frame, drop_first=True).to_numpy(dtype=float)
    X_train, X_test, y_train, y_test = train_test_split(X, labels, test_size=0.25, stratify=labels, random_state=seed)
    medians = np.nanmedian(X_train, axis=0)
    X_train, X_test = (np.where(np.isnan(part), medians, part) for part in (X_train, X_test))
    if scaled:
        center, spread = X_train.mean(axis=0), X_train.std(axis=0)
        X_train, X_test = ((part - center) / np.where(spread > 0, spread, 1) for part in (X_train, X_test))
    os.makedirs(folder, exist_ok=True)
    for name, values in dict(X_train=X_train, y_train=y_train, X_test=X_test, y_test=y_test).items():
        np.ascontiguousarray(values, dtype=float).tofile(f"{folder}/{name}.f64")
    with open(f"{folder}/shape.json", "w") as file:
        json.dump({"columns": X.shape[1]}, file)


if __name__ == "__main__":
    serve({"encode": encode})
