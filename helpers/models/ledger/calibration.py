"""Turn decision values into log odds, using training rows that were left out."""

import numpy as np

FOLDS = 5
ENOUGH_LEFT_OUT = 400  # rows, to set a single number


def softmax(decisions: np.ndarray) -> np.ndarray:
    odds = np.exp(decisions - decisions.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def leave_out(
    classes: np.ndarray, groups: np.ndarray, generator: np.random.Generator
) -> list[np.ndarray]:
    """Return masks of rows to leave out in turn, with whole groups and a share of each class.

    A class is never left out altogether.
    """
    # Deal the groups out like cards, sorted by their rarest class.
    counts = np.bincount(classes)
    rarity = np.full(groups.max() + 1, len(counts))
    np.minimum.at(rarity, groups, counts.argsort(kind="stable").argsort()[classes])
    fold_of = np.lexsort([generator.random(len(rarity)), rarity]).argsort() % FOLDS
    masks: list[np.ndarray] = []
    for fold in range(FOLDS):
        held = fold_of[groups] == fold
        lost = np.bincount(classes[~held], minlength=len(counts)) == 0
        held &= ~np.isin(groups, groups[lost[classes]])
        if held.any() and np.sum(masks) < ENOUGH_LEFT_OUT:
            masks.append(held)
    return masks


def sharpness(decisions: np.ndarray, classes: np.ndarray, n_groups: int) -> float:
    """Return the factor on the decision values that best predicts the classes.

    As in Platt (1999), one error more is assumed than was seen, so that a perfect score
    on a few rows or groups does not mean certainty.
    """
    n_classes, doubt = decisions.shape[1], 1 / (n_groups + 2)
    targets = np.where(np.eye(n_classes, dtype=bool)[classes], 1 - doubt, doubt / (n_classes - 1))
    low, high = 1e-4, 1e3
    for _ in range(30):  # The loss is convex, so bisect on the sign of its slope.
        middle = (low * high) ** 0.5
        slope = ((softmax(middle * decisions) - targets) * decisions).sum()
        low, high = (low, middle) if slope >= 0 else (middle, high)
    return middle
