"""Random forests: the plain one, and the original study's tuned one."""

import copy
import heapq
from fractions import Fraction
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from helpers.resampling import Split, inner_folds

try:  # The same interface, several times faster, but built for x86 only.
    from sklearnex.ensemble import RandomForestClassifier
except ImportError:
    from sklearn.ensemble import RandomForestClassifier


class Forest(RandomForestClassifier):
    """A forest that can cut between any two training values, whichever library grows it."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        # Intel's default of 256 bins lumps a rare class with its neighbours, however far off.
        self.max_bins = max(2, len(y))
        return super().fit(X, y, sample_weight)


def forest(trees: int, seed: int) -> BaseEstimator:
    """Return a single-threaded forest: resamples, not trees, are spread over the cores."""
    return Forest(n_estimators=trees, random_state=seed, n_jobs=1)


def caret_grid(n_columns: int) -> list[int]:
    """Return the values of `max_features` that R's caret tries by default.

    >>> caret_grid(8)
    [2, 5, 8]
    """
    return np.unique(np.linspace(min(2, n_columns), n_columns, 3).astype(int)).tolist()


class TunedForest(ClassifierMixin, BaseEstimator):
    """A forest whose `max_features` is chosen by cross-validated accuracy, then refitted."""

    def __init__(self, forest: BaseEstimator, folds: int = 10, random_state: int = 0) -> None:
        self.forest = forest
        self.folds = folds
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: np.ndarray | None = None) -> Self:
        X, y = np.asarray(X), np.asarray(y)
        folds = inner_folds(y, groups, n_folds=self.folds, seed=self.random_state)
        self.max_features_ = self._search(X, y, folds)
        self.forest_ = clone(self.forest).set_params(max_features=self.max_features_).fit(X, y)
        self.classes_ = self.forest_.classes_
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self.forest_.predict(np.asarray(X))

    def _search(self, X: np.ndarray, y: np.ndarray, folds: list[Split]) -> int:
        """Return the value with the best mean accuracy over the folds; the smallest wins a tie.

        The candidate with the least error so far always takes its next fold. Error only
        grows, so the first to finish is the one that a full grid search would choose.
        """
        candidates = [(Fraction(0), value, 0) for value in caret_grid(X.shape[1])]
        while True:
            error, value, done = heapq.heappop(candidates)
            if done == len(folds) or not candidates:
                return value
            train, test = folds[done]
            model = copy.copy(self.forest)  # clone() and set_params() cost a fifth of a fit.
            model.max_features = value
            wrong = model.fit(X[train], y[train]).predict(X[test]) != y[test]
            error += Fraction(int(wrong.sum()), len(test))
            heapq.heappush(candidates, (error, value, done + 1))
