"""A classifier that may look at one feature only."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.class_weight import compute_sample_weight


class BestSingleFeature(ClassifierMixin, BaseEstimator):
    """Cut each column into as many ranges as there are classes, and keep the best column.

    With two classes that is one threshold. Best means the highest balanced accuracy
    on the training rows. Small training sets make ties common; they go to the column
    whose class means lie furthest apart for its spread.
    """

    def fit(self, X: Any, y: Any) -> Self:
        self.classes_, codes = np.unique(y, return_inverse=True)
        weights = compute_sample_weight("balanced", codes)
        generator = np.random.RandomState(0)
        with config_context(skip_parameter_validation=True):
            self.trees_ = [
                DecisionTreeClassifier(
                    max_leaf_nodes=len(self.classes_), random_state=generator
                ).fit(column, codes, sample_weight=weights, check_input=False)
                for column in _columns(X)
            ]
        correct = self.predict_with_each(X) == np.asarray(y)
        table = pd.DataFrame(X)
        separation = (table.groupby(codes).transform("mean").var() / table.var()).fillna(0)
        self.best_ = int(np.lexsort((separation, (correct @ weights).round(9)))[-1])
        return self

    def predict_with_each(self, X: Any) -> np.ndarray:
        """Return every column's own predictions, shaped (columns, rows)."""
        return np.array([self._predict(i, column) for i, column in enumerate(_columns(X))])

    def predict(self, X: Any) -> np.ndarray:
        return self._predict(self.best_, _columns(X)[self.best_])

    def _predict(self, position: int, column: np.ndarray) -> np.ndarray:
        return self.classes_[self.trees_[position].predict(column, check_input=False)]


def _columns(X: Any) -> np.ndarray:
    """Lay each column out as the trees need it when their input checks are skipped."""
    return np.ascontiguousarray(np.asarray(X, dtype=np.float32).T)[:, :, np.newaxis]
