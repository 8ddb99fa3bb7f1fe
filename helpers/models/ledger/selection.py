"""A short ledger: a few features chosen one at a time, and weighed by linear discriminants."""

import numpy as np

CAUTION = 1.0  # variance added to every candidate, so that a lucky leftover is not chosen
SHRINKAGE = 0.2  # the same, for the final weights


def class_means(table: np.ndarray, members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean of each class, and the rows less the mean of their class."""
    members = members.astype(table.dtype)
    means = members.T @ table / members.sum(axis=0).clip(1)[:, None]
    return means, table - means[members.argmax(axis=1)]


def forward_selection(table: np.ndarray, members: np.ndarray, size: int) -> np.ndarray:
    """Return the columns that best part the classes which the columns before them confuse.

    `table` is standardised, and `members` has an indicator column for each class. After each
    choice, what that column tells is removed from the others: a step of Cholesky's method.
    """
    means, noise = class_means(table, members)
    counts = members.sum(axis=0)
    pairs = np.sqrt(np.outer(counts, counts)) * (1 - np.eye(len(counts)))
    apart = np.zeros(pairs.shape)  # squared Mahalanobis distances between classes, so far
    variance = np.einsum("ij,ij->j", noise, noise) / len(table) + CAUTION
    factors = np.zeros((min(size, table.shape[1]), table.shape[1]), table.dtype)
    chosen: list[int] = []
    for step in range(len(factors)):
        confusion = pairs / (1 + apart / 8) ** 2
        laplacian = (np.diag(confusion.sum(axis=1)) - confusion).astype(table.dtype)
        gain = np.einsum("ij,ij->j", laplacian @ means, means) / variance
        gain[chosen] = -np.inf
        best = int(gain.argmax())
        chosen.append(best)
        spread = np.sqrt(variance[best])
        shift = means[:, best] / spread
        shared = noise[:, best].copy() @ noise / len(table) - factors[:step, best] @ factors[:step]
        factors[step] = shared / spread
        apart += np.subtract.outer(shift, shift) ** 2
        means -= np.outer(shift, factors[step])
        variance = np.maximum(variance - factors[step] ** 2, CAUTION)
    return np.array(chosen)


def fit_discriminant(table: np.ndarray, members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the weights and intercepts of a linear discriminant with a shrunk covariance."""
    means, noise = class_means(table.astype(float), members)
    covariance = noise.T @ noise / len(table) + SHRINKAGE * np.eye(table.shape[1])
    weights = np.linalg.solve(covariance, means.T)
    shares = members.mean(axis=0).clip(1e-9)
    return weights, np.log(shares) - (means.T * weights).sum(axis=0) / 2
