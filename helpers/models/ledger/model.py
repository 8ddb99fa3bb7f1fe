"""A fitted ledger: features, their ramps and their weights. It is arrays and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from helpers.features.jit import kernel
from helpers.models.ledger.columns import Columns
from helpers.models.ledger.features import Features
from helpers.models.ledger.scores import Ramps


@dataclass(frozen=True, eq=False)
class Weights(Columns):
    """One row a feature."""

    by_class: np.ndarray  # log odds for each unit of score
    mean: np.ndarray  # of the score, over training series
    spread: np.ndarray  # its standard deviation there


@dataclass(frozen=True, eq=False)
class Ledger:
    """A class's decision value is `baseline + (scores - weights.mean) @ weights.by_class`."""

    features: Features
    ramps: Ramps
    weights: Weights
    baseline: np.ndarray

    def decide(self, series: Sequence[np.ndarray], threads: int = 1) -> np.ndarray:
        """Return decision values shaped (series, classes)."""
        by_class = np.ascontiguousarray(self.weights.by_class.T)

        def weighed(values: np.ndarray) -> np.ndarray:
            return add_entries(self.ramps.score(values), self.weights.mean, by_class)

        return self.baseline + self.features.measure(series, weighed, threads)


def _add_entries(scores: np.ndarray, mean: np.ndarray, by_class: np.ndarray) -> np.ndarray:
    """A matrix product that, unlike a library's, rounds each row alike in any company."""
    totals, centred = np.empty((len(scores), len(by_class))), np.empty(len(mean))
    for row in range(len(scores)):
        for j in range(len(mean)):
            centred[j] = scores[row, j] - mean[j]
        for label in range(len(by_class)):
            total = 0.0
            for j in range(len(mean)):
                total += centred[j] * by_class[label, j]
            totals[row, label] = total
    return totals


add_entries = kernel(_add_entries, nogil=True, fastmath={"reassoc", "contract"})
