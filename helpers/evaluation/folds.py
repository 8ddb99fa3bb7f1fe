"""Cross-validation folds that respect classes and groups."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from helpers.errors import InputError
from helpers.evaluation.resampling import Split

SEARCH_FOLDS = 5  # scikit-learn's default


def inner_folds(
    labels: np.ndarray, groups: np.ndarray | None, *, n_folds: int, seed: int
) -> list[Split]:
    """Return stratified cross-validation folds: fewer, or none, where classes are too small."""
    n_folds = min(n_folds, np.unique(labels, return_counts=True)[1].max())
    if groups is not None:
        n_folds = min(n_folds, len(np.unique(groups)))
    if n_folds < 2:
        return []
    kind = StratifiedKFold if groups is None else StratifiedGroupKFold
    with warnings.catch_warnings():
        # A class with fewer members than folds is simply absent from some of them.
        warnings.filterwarnings("ignore", "The least populated class")
        folds = list(kind(n_folds, shuffle=True, random_state=seed).split(labels, labels, groups))
    return [
        Split(train, test)
        for train, test in folds
        if len(test) and len(np.unique(labels[train])) > 1
    ]


def respecting_groups(
    estimator: Any, groups: np.ndarray | None, train: np.ndarray
) -> tuple[Any, dict[str, Any]]:
    """Return an estimator whose own folds keep groups whole, and the arguments for its `fit`.

    `train` gives the rows that it will be fitted on. Searches and pipelines are looked into.
    """
    if groups is None:
        return estimator, {}
    estimator = clone(estimator)
    return estimator, dict.fromkeys(_route_groups(estimator), groups[train])


def _route_groups(estimator: Any) -> list[str]:
    """Give searches grouped folds, in place, and return the arguments that take the groups."""
    if isinstance(estimator, Pipeline):
        return [
            f"{name}__{argument}"
            for name, step in estimator.steps
            for argument in _route_groups(step)
        ]
    if not (hasattr(estimator, "param_grid") or hasattr(estimator, "param_distributions")):
        return ["groups"] if has_fit_parameter(estimator, "groups") else []
    inner = _route_groups(estimator.estimator)
    if estimator.cv is None or isinstance(estimator.cv, int):  # Those folds ignore groups.
        estimator.cv = GroupedFolds(estimator.cv or SEARCH_FOLDS)
    return ["groups", *inner]


@dataclass(frozen=True)
class GroupedFolds:
    """`inner_folds` as a scikit-learn splitter."""

    n_folds: int

    def split(self, X: Any, y: Any, groups: np.ndarray) -> list[Split]:
        if folds := inner_folds(np.asarray(y), groups, n_folds=self.n_folds, seed=0):
            return folds
        raise InputError("The training rows have too few groups for a search to hold one out.")

    def get_n_splits(self, X: Any, y: Any, groups: np.ndarray) -> int:
        return len(self.split(X, y, groups))
