"""Ridge regression on class indicators, for few rows and for many."""

from collections.abc import Iterable

import numpy as np
from scipy import linalg

PENALTIES = np.logspace(-2.5, 0.5, 7)  # for rows whose mean squared length is 1


def fit_ridge(
    rows: np.ndarray, targets: np.ndarray, penalty: float | None = None
) -> tuple[np.ndarray, float]:
    """Return the weights, shaped (columns, targets), and the penalty. Both inputs are centred.

    With more columns than rows, the weights are a mixture of the rows, which is quick to find.

    >>> fit_ridge(np.array([[-1.0], [1.0]]), np.array([[-2.0], [2.0]]), 2.0)[0].round(6)
    array([[1.]])
    """
    products = rows @ rows.T
    if penalty is None:
        penalty = best_penalty(products, targets)
    return rows.T @ solve(products, targets, penalty), penalty


def best_penalty(products: np.ndarray, targets: np.ndarray) -> float:
    """Return the penalty with the least leave-one-out error (Rifkin and Lippert, 2007)."""
    # Adding one stands for an intercept. Without it, centred rows give away the one left out.
    strengths, directions = linalg.eigh((products + 1).astype(np.float32), driver="evd")
    along, squares = directions.T @ targets.astype(np.float32), directions**2
    errors = []
    for penalty in PENALTIES.tolist():
        inverse = 1 / (strengths.clip(0) + penalty)
        misses = directions @ (inverse[:, None] * along) / (squares @ inverse)[:, None]
        errors.append(np.square(misses).mean())
    return float(PENALTIES[np.argmin(errors)])


def solve(products: np.ndarray, right: np.ndarray, penalty: float) -> np.ndarray:
    """Solve `(products + penalty * I) @ x = right`, in the precision of `products`."""
    shifted = products.copy()
    shifted.flat[:: len(products) + 1] += penalty
    try:
        factor = linalg.cho_factor(shifted.T, overwrite_a=True)
    except linalg.LinAlgError:  # Among many identical rows, rounding can outweigh the penalty.
        return solve(products, right, 4 * penalty)
    return linalg.cho_solve(factor, right.astype(products.dtype))


class RunningRidge:
    """The sums that a ridge fit needs, which take the same memory for any number of rows."""

    def __init__(self, n_columns: int, n_targets: int) -> None:
        self.count = 0
        self.products = np.zeros((n_columns, n_columns), np.float32)
        self.cross = np.zeros((n_columns, n_targets))
        self.row_sum, self.target_sum = np.zeros(n_columns), np.zeros(n_targets)

    def add(self, rows: np.ndarray, targets: np.ndarray) -> None:
        self.count += len(rows)
        self.products += rows.T @ rows
        self.cross += rows.T @ targets
        self.row_sum += rows.sum(axis=0, dtype=float)
        self.target_sum += targets.sum(axis=0)

    def fit(self, penalties: Iterable[float]) -> list[tuple[np.ndarray, np.ndarray]]:
        """Return the weights and the intercepts for each penalty."""
        mean, base = self.row_sum / self.count, self.target_sum / self.count
        products = np.outer(-mean.astype(np.float32), self.row_sum.astype(np.float32))
        products += self.products
        cross = self.cross - np.outer(self.row_sum, base)
        solutions = (solve(products, cross, penalty) for penalty in penalties)
        return [(weights, base - mean @ weights) for weights in solutions]
