"""Balanced accuracy with an interval in which the series of one group are not independent.

benchmarks/coverage.py measures how often the intervals hold the truth.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betaincinv, ndtri, stdtrit

TAIL = 0.025  # each side of a 95% interval
# Folds train on each other's test series, so their errors are not independent either.
SHARED_TRAINING = 1.5


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Design:
    """Each series' class and group, both numbered from 0. A series may be a group by itself."""

    codes: np.ndarray
    groups: np.ndarray

    def among(self, rows: np.ndarray) -> "Design":
        return Design(pd.factorize(self.codes[rows])[0], pd.factorize(self.groups[rows])[0])

    @cached_property
    def weights(self) -> np.ndarray:
        """Each series' part in a mean where every class counts alike."""
        sizes = np.bincount(self.codes)
        return 1 / (len(sizes) * sizes[self.codes])

    @cached_property
    def n_groups(self) -> float:
        """How many groups of equal weight would say as much."""
        return 1 / np.square(np.bincount(self.groups, self.weights)).sum()

    def score(self, hits: np.ndarray, chance: float | None = None) -> Estimate:
        """Give a Clopper-Pearson interval at an effective sample size (Korn and Graubard, 1998)."""
        chance = 1 / (self.codes.max() + 1) if chance is None else chance
        value, variance = self._moments(hits)
        size = 1 / np.square(self.weights).sum()
        if variance > 0:
            size = min(size, value * (1 - value) / variance * (ndtri(TAIL) / self._t) ** 2)
        size /= max(SHARED_TRAINING, size * self._luck())
        right, wrong = value * size, (1 - value) * size
        low = betaincinv(right, wrong + 1, TAIL) if right else 0
        high = betaincinv(right + 1, wrong, 1 - TAIL) if wrong else 1
        # However alike the groups are, a share may be of a kind that was not met, and be guessed.
        met = TAIL ** (1 / self.n_groups)
        return Estimate(value, float(min(low, chance + met * (value - chance))), float(high))

    def gain(self, hits: np.ndarray, over: np.ndarray) -> Estimate:
        """Return one model's balanced accuracy less another's, on the same series."""
        value, variance = self._moments(hits.astype(float) - over)
        # One more disagreement than was seen, so that agreement is never certainty.
        margin = abs(self._t) * np.sqrt(SHARED_TRAINING * variance + self.weights.max() ** 2)
        return Estimate(value, max(float(value - margin), -1), min(float(value + margin), 1))

    @property
    def _t(self) -> float:
        return float(stdtrit(max(self.n_groups - 1, 1), TAIL))

    def _moments(self, values: np.ndarray) -> tuple[float, float]:
        """Return the balanced mean and its cluster-robust variance."""
        means = np.bincount(self.codes, values) / np.bincount(self.codes)
        sums = np.bincount(self.groups, self.weights * (values - means[self.codes]))
        correction = self.n_groups / max(self.n_groups - 1, 1)
        return float(means.mean()), round(float(sums @ sums * correction), 15)

    def _luck(self) -> float:
        """Return one over the sample size of a model that makes one guess for each whole group.

        Where a group has one class, a lucky answer gets all of it right, so it counts only once.
        """
        n_classes = self.codes.max() + 1
        cells = np.bincount(pd.factorize(self.groups * n_classes + self.codes)[0], self.weights)
        return (n_classes * np.square(cells).sum() - 1 / self.n_groups) / max(n_classes - 1, 1)
