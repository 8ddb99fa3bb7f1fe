"""Tests for the difference between two models scored on the same resamples."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, stdtr, stdtrit

CONFIDENCE = 0.95
TIE = 1e-9


class PairedTest(NamedTuple):
    """A mean difference, its interval and two-sided p-value, and its sign by resample."""

    difference: float
    low: float
    high: float
    p: float
    wins: int
    ties: int
    losses: int


def corrected_test(differences: np.ndarray, *, n_train: int, n_test: int) -> PairedTest:
    """Run the corrected resampled t-test of Nadeau and Bengio (2003).

    Resamples share series, so the variance of their mean is taken as
    (1 / resamples + n_test / n_train) times that of the differences.
    """
    count = len(differences)
    if count < 2:
        raise ValueError(f"A paired test needs at least 2 resamples, not {count}.")
    mean = float(np.mean(differences))
    # Accuracy moves in steps of one series, so even equal differences have the variance of
    # rounding to that step. Without it, a tie in the spread would leave the test undefined.
    variance = max(np.var(differences, ddof=1), 1 / (12 * max(n_test, 1) ** 2))
    error = math.sqrt(variance * (1 / count + n_test / n_train))
    margin = error * stdtrit(count - 1, (1 + CONFIDENCE) / 2)
    p = 2 * float(stdtr(count - 1, -abs(mean) / error))
    return PairedTest(mean, mean - margin, mean + margin, p, *wins_ties_losses(differences))


def wins_ties_losses(differences: np.ndarray) -> tuple[int, int, int]:
    wins, losses = int((differences > TIE).sum()), int((differences < -TIE).sum())
    return wins, len(differences) - wins - losses, losses


def holm(p_values: np.ndarray) -> np.ndarray:
    """Adjust a family of p-values by Holm's step-down method.

    >>> holm(np.array([0.04, 0.01])).tolist()
    [0.04, 0.02]
    """
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


class ExactTest(NamedTuple):
    """How many units only one of two models did better on, and the two-sided p-value."""

    first: int
    second: int
    p: float


def exact_test(
    first_right: np.ndarray, second_right: np.ndarray, groups: np.ndarray | None = None
) -> ExactTest:
    """Compare two fitted models on one test set: McNemar's exact test.

    The series of a group are not independent, so with `groups` each group counts once.

    >>> exact_test(np.array([1, 1, 1, 1]), np.array([0, 0, 0, 1]))
    ExactTest(first=3, second=0, p=0.25)
    """
    gains = first_right.astype(int) - second_right
    if groups is not None:
        gains = np.bincount(np.unique(groups, return_inverse=True)[1], gains)
    first, _, second = wins_ties_losses(gains)
    tail = bdtr(min(first, second), first + second, 0.5)
    return ExactTest(first, second, min(1.0, 2 * float(tail)))
