"""Random forests: the plain one, and the original study's tuned one."""

import copy
import heapq
from fractions import Fraction
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from helpers.evaluation.folds import inner_folds
from helpers.evaluation.resampling import Split

try:  # The same interface, several times faster, but built for x86 only.
    from sklearnex.ensemble import RandomForestClassifier
except ImportError:
    from sklearn.ensemble import RandomForestClassifier

LEAST_BINS = 256  # Intel's default
BINS_FOR_RAREST = 20


class Forest(RandomForestClassifier):
    """A forest that learns a rare class, whichever library grows it.

    Intel's sorts each column into bins of equal count, so 256 would lump a rare class with its
    neighbours, however far off. More bins than needed do harm too: in nodes with fewer rows
    than 2% of the bins, it cuts at the edge of a gap where other forests cut in the middle.
    """

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        rarest = np.unique(y, return_counts=True)[1].min()
        self.max_bins = max(LEAST_BINS, int(len(y) * min(1, BINS_FOR_RAREST / rarest)))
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
