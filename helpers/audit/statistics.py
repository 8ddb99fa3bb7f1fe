"""The audit's tests and intervals. Series of one group never count as independent."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betaincinv, stdtr, stdtrit
from scipy.stats import hypergeom

from helpers.audit.findings import Estimate

TAIL = 0.025  # each side of a 95% interval
NO_VARIANCE = 1e-20


class Contrast(NamedTuple):
    """How one class differs from the others in the share of its series that bear a mark."""

    code: int
    more: bool  # whether that class has the larger share
    gap: float
    p: float


def contrast(
    marked: np.ndarray, unmarked: np.ndarray, codes: np.ndarray, groups: np.ndarray
) -> list[Contrast]:
    """Compare each class with the rest, in both directions, by Fisher's exact test.

    A series that is neither `marked` nor `unmarked` counts against the difference, so a mark
    that is merely easier to see in one class makes no contrast. The series of one class in
    one group count once, by their majority. The p-values are not adjusted.

    >>> marked, codes = np.array([1, 1, 1, 0, 0, 0], bool), np.array([0, 0, 0, 1, 1, 1])
    >>> best = contrast(marked, ~marked, codes, np.arange(6))[0]
    >>> best.gap, round(best.p, 6)
    (1.0, 0.05)
    """
    table = pd.DataFrame({"surely": marked, "possibly": ~unmarked})
    units = table.groupby([codes, groups]).mean()
    units = pd.DataFrame({"surely": units["surely"] > 0.5, "possibly": units["possibly"] >= 0.5})
    counts = units.assign(size=1).groupby(level=0).sum()
    rest, found = counts.sum() - counts, []
    for more, high, low in ((True, counts, rest), (False, rest, counts)):
        gaps = high["surely"] / high["size"] - low["possibly"] / low["size"]
        p = hypergeom.sf(
            high["surely"] - 1, len(units), high["surely"] + low["possibly"], high["size"]
        )
        found += [
            Contrast(int(code), more, float(gap), float(value))
            for code, gap, value in zip(counts.index, gaps, p, strict=True)
        ]
    return found[: len(counts)] if len(counts) == 2 else found  # Two classes mirror each other.


class Mean(NamedTuple):
    """A mean in which every class has equal weight."""

    value: float
    error: float
    freedom: int

    def p_above(self, floor: float) -> float:
        """Return the one-sided p-value of the mean being above `floor`."""
        return float(stdtr(self.freedom, (floor - self.value) / self.error))

    def estimate(self) -> Estimate:
        margin = self.error * float(stdtrit(self.freedom, 1 - TAIL))
        return Estimate(self.value, self.value - margin, self.value + margin)


def balanced_mean(values: np.ndarray, codes: np.ndarray, groups: np.ndarray) -> Mean:
    """Average hits, or differences in hits, over classes, with a cluster-robust error.

    The variance has one more disagreement than was seen, so that a few series which
    all agree do not give certainty.
    """
    value, variance, weights = _moments(values, codes, groups)
    return Mean(value, math.sqrt(variance + np.square(weights).mean()), max(len(weights) - 1, 1))


def score(hits: np.ndarray, codes: np.ndarray, groups: np.ndarray) -> Estimate:
    """Return balanced accuracy with a Clopper-Pearson interval at its effective sample size."""
    value, variance, weights = _moments(hits, codes, groups)
    # Where all groups agree, nothing shows that a group is worth more than one series.
    size = 1 / np.square(weights).sum()
    if variance > NO_VARIANCE:
        size = min(value * (1 - value) / variance, len(hits))
    right, wrong = size * value, size * (1 - value)
    low = betaincinv(right, wrong + 1, TAIL) if right else 0
    high = betaincinv(right + 1, wrong, 1 - TAIL) if wrong else 1
    return Estimate(value, float(low), float(high))


def _moments(
    values: np.ndarray, codes: np.ndarray, groups: np.ndarray
) -> tuple[float, float, np.ndarray]:
    """Return the balanced mean, its variance over groups, and each group's weight in it."""
    codes, groups = pd.factorize(codes)[0], pd.factorize(groups)[0]
    sizes = np.bincount(codes)
    weights = 1 / (len(sizes) * sizes[codes])
    means = np.bincount(codes, values) / sizes
    sums = np.bincount(groups, weights * (values - means[codes]))
    variance = np.square(sums).sum() * len(sums) / max(len(sums) - 1, 1)
    return float(means.mean()), float(variance), np.bincount(groups, weights)
