"""A short ledger: a few features chosen one at a time, and weighed by logistic regression."""

import numpy as np

CAUTION = 0.5  # variance added to every candidate, so that a lucky leftover is not chosen


def standardiser(spread: np.ndarray) -> np.ndarray:
    """Return the factor for each score. One that barely varies is not blown up."""
    return 1 / (spread + 0.15)


def forward_selection(table: np.ndarray, members: np.ndarray, size: int) -> np.ndarray:
    """Return the columns that best part the classes which the columns before them confuse.

    `table` is centred and scaled, and `members` has an indicator column for each class. After
    each choice, what that column tells is removed from the others: a step of Cholesky's method.
    """
    counts, classes = members.sum(axis=0), members.argmax(axis=1)
    means = (members / counts).T.astype(table.dtype) @ table
    between = (counts / len(table)).astype(table.dtype)[:, None] * means
    pairs = np.sqrt(np.outer(counts, counts)) * (1 - np.eye(len(counts)))
    apart = np.zeros(pairs.shape)  # squared Mahalanobis distances between classes, so far
    variance = np.einsum("ij,ij->j", table, table) / len(table) - (between * means).sum(axis=0)
    variance += CAUTION  # within the classes, as every covariance here is
    first_means = means.copy()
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
        noise = table[:, best] - first_means[classes, best]
        covariance = noise @ table / len(table)
        factors[step] = (covariance - factors[:step, best] @ factors[:step]) / spread
        apart += np.subtract.outer(shift, shift) ** 2
        means -= np.outer(shift, factors[step])
        variance = np.maximum(variance - factors[step] ** 2, CAUTION)
    return np.array(chosen)


def fit_logistic(table: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return weights shaped (columns, classes), and intercepts."""
    from sklearn.linear_model import LogisticRegression  # slow to import, and only fits need it

    model = LogisticRegression(C=0.5, max_iter=1000).fit(table.astype(float), classes)
    if len(model.classes_) == 2:
        return model.coef_.T * [0, 1], model.intercept_ * [0, 1]
    return model.coef_.T, model.intercept_
