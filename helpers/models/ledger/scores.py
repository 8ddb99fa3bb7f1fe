"""From a feature's value to a score between 0 and 1, and how much a score says about the class."""

from dataclasses import dataclass

import numpy as np

from helpers.features.jit import kernel
from helpers.models.ledger.columns import Columns

ROUNDING = 1e-4  # values are on a scale of about 1, and smaller differences may be noise
UNEXPLAINED = 0.1  # keeps the relevance of a feature that separates the classes finite


@dataclass(frozen=True, eq=False)
class Ramps(Columns):
    """A score is 0 up to `low`, and climbs evenly to 1 at `low + width`."""

    low: np.ndarray
    width: np.ndarray

    def score(self, values: np.ndarray) -> np.ndarray:
        """Return the scores, in the array that held the values."""
        climb(values, self.low, 1 / self.width)
        return values


def _climb(values: np.ndarray, low: np.ndarray, slope: np.ndarray) -> None:
    for row in values:
        for j in range(len(row)):
            row[j] = min(max((row[j] - low[j]) * slope[j], np.float32(0)), np.float32(1))


climb = kernel(_climb, nogil=True)


def draw_ramps(values: np.ndarray, widths: np.ndarray, generator: np.random.Generator) -> Ramps:
    """Centre each ramp on a random training value. `widths` are in standard deviations.

    Similar features then respond to different ranges, and their sum can bend.
    """
    n_rows, n_columns = values.shape
    _, variance, _ = moments(values, np.arange(n_rows), np.zeros(n_rows, int))
    spread = np.sqrt(variance)
    width = widths * spread + 10 * ROUNDING
    low = values[generator.integers(n_rows, size=n_columns), np.arange(n_columns)] - width / 2
    low[spread < ROUNDING], width[spread < ROUNDING] = 1e30, 1  # these always score 0
    return Ramps(low.astype(np.float32), width.astype(np.float32))


def moments(
    table: np.ndarray, rows: np.ndarray, classes: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each column's mean, variance and variance between classes, over `rows`."""
    order = rows[np.argsort(classes[rows], kind="stable")]
    total, squares, between = add_up(table, order, classes[order]) / len(rows)
    return total, np.maximum(squares - total**2, 0), np.maximum(between - total**2, 0)


@kernel
def add_up(table: np.ndarray, rows: np.ndarray, classes: np.ndarray) -> np.ndarray:
    sums, in_class, members = np.zeros((3, table.shape[1])), np.zeros(table.shape[1]), 0
    squares = sums[1]
    for i in range(len(rows)):
        row = table[rows[i]]
        for j in range(len(row)):
            value = np.float64(row[j])
            in_class[j] += value
            squares[j] += value * value
        members += 1
        if i == len(rows) - 1 or classes[i + 1] != classes[i]:
            for j in range(len(row)):
                sums[0, j] += in_class[j]
                sums[2, j] += in_class[j] ** 2 * (1 / members)
                in_class[j] = 0
            members = 0
    return sums


def relevance(variance: np.ndarray, between: np.ndarray) -> np.ndarray:
    """Return the variance that the class explains over that which it does not, softened.

    >>> relevance(np.array([1.0, 1.0]), np.array([0.0, 1.0])).round(2).tolist()
    [0.0, 10.0]
    """
    explained = between / (variance + 1e-9)
    return explained / (1 + UNEXPLAINED - explained)
