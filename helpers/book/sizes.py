"""Ledgers of several sizes, put through the resample loop as one model."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from helpers.evaluation.folds import respecting_groups
from helpers.evaluation.loop import Reading, Task, run_all
from helpers.models.ledger.classifier import LedgerClassifier
from helpers.study import Study


class EverySize(BaseEstimator):
    """Measures the training series once for all the sizes. It answers as the smallest does."""

    def __init__(self, sizes: Sequence[int], seed: int) -> None:
        self.sizes = sizes
        self.seed = seed

    def fit(self, X: Any, y: Any, groups: np.ndarray | None = None) -> Self:
        ledger = LedgerClassifier(random_state=self.seed, n_jobs=1)
        self.models_ = ledger.fit_sizes(X, y, self.sizes, groups)
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self.models_[0].predict(X)


def errors_by_size(study: Study, sizes: Sequence[int], resamples: int) -> pd.DataFrame:
    """Return the error rate on each resample (rows) for each size."""
    tasks, series = [], study.inputs.prepared("series")
    for number, split in enumerate(study.splits(resamples)):
        every = EverySize(sizes, study.settings.method.seed + number)
        model, arguments = respecting_groups(every, study.dataset.groups, split.train)
        tasks.append(Task(model, series, study.codes, split, arguments, [Reading(probe=_errors)]))
    found = {position: run.details["errors"] for position, (run,), _ in run_all(tasks, study.jobs)}
    return pd.DataFrame.from_dict(found, orient="index", columns=sizes).sort_index()


def _errors(model: EverySize, inputs: np.ndarray, truth: np.ndarray) -> dict[str, Any]:
    return {"errors": [np.mean(one.predict(inputs) != truth) for one in model.models_]}
