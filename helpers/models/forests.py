"""Random forests: the plain one, and the original study's tuned one."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.model_selection import GridSearchCV

from helpers.resampling import inner_folds

try:  # The same interface, several times faster, but built for x86 only.
    from sklearnex.ensemble import RandomForestClassifier
except ImportError:
    from sklearn.ensemble import RandomForestClassifier


def forest(trees: int, seed: int) -> BaseEstimator:
    """Return a single-threaded forest: resamples, not trees, are spread over the cores."""
    return RandomForestClassifier(n_estimators=trees, random_state=seed, n_jobs=1)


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
        grid = caret_grid(X.shape[1])
        folds = inner_folds(y, groups, n_folds=self.folds, seed=self.random_state)
        self.max_features_ = grid[0]  # Stands when no class is large enough to fold.
        if folds and len(grid) > 1:
            search = GridSearchCV(
                self.forest, {"max_features": grid}, cv=folds, refit=False, error_score="raise"
            )
            self.max_features_ = search.fit(X, y).best_params_["max_features"]
        self.forest_ = clone(self.forest).set_params(max_features=self.max_features_).fit(X, y)
        self.classes_ = self.forest_.classes_
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self.forest_.predict(np.asarray(X))
