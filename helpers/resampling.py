"""Train/test splits: the UCR archive's own resamples, and inner folds."""

import warnings
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from helpers.errors import InputError

GROUP_SPLIT_TRIES = 200


class Split(NamedTuple):
    """Row numbers of the two sides."""

    train: np.ndarray
    test: np.ndarray


class JavaRandom:
    """The generator that Java specifies for `java.util.Random`, which made the archive's splits."""

    MULTIPLIER = 0x5DEECE66D
    MASK = (1 << 48) - 1

    def __init__(self, seed: int) -> None:
        self.state = (seed ^ self.MULTIPLIER) & self.MASK

    def below(self, bound: int) -> int:
        """Return a uniform whole number in [0, bound)."""
        while True:
            self.state = (self.state * self.MULTIPLIER + 11) & self.MASK
            bits = self.state >> 17
            if bound & (bound - 1) == 0:
                return (bound * bits) >> 31
            if bits - bits % bound + bound <= 1 << 31:
                return bits % bound

    def shuffled(self, rows: list[int]) -> list[int]:
        rows = rows.copy()
        for last in range(len(rows) - 1, 0, -1):
            other = self.below(last + 1)
            rows[last], rows[other] = rows[other], rows[last]
        return rows


def sorted_classes(labels: Iterable[str]) -> list[str]:
    """Return the distinct labels, in numeric order if all are numbers.

    >>> sorted_classes(["10", "9", "9"])
    ['9', '10']
    """
    classes = sorted({str(label) for label in labels})
    try:
        return sorted(classes, key=float)
    except ValueError:
        return classes


def resample(
    labels: np.ndarray, is_train: np.ndarray, number: int, groups: np.ndarray | None = None
) -> Split:
    """Return one seeded resample. Number 0 is the split in `is_train`.

    The others keep its training count in each class and are those of Middlehurst
    et al. (2024). With `groups`, whole groups move, so the counts are approximate.
    """
    if number == 0:
        return Split(np.flatnonzero(is_train), np.flatnonzero(~is_train))
    if groups is not None:
        return resample(labels, group_split(labels, groups, is_train.mean(), seed=number), 0)
    generator = JavaRandom(number)
    train, test = [], []
    for label in sorted_classes(np.unique(labels)):
        members = labels == label
        rows = generator.shuffled(np.flatnonzero(members).tolist())
        n_train = is_train[members].sum()
        train += rows[:n_train]
        test += rows[n_train:]
    return Split(np.array(train), np.array(test))


def group_split(
    labels: np.ndarray, groups: np.ndarray, train_share: float, *, seed: int
) -> np.ndarray:
    """Return a training mask that keeps each group whole and every class on both sides."""
    classes, class_of = np.unique(labels, return_inverse=True)
    names, group_of = np.unique(groups, return_inverse=True)
    counts = np.zeros((len(names), len(classes)))
    np.add.at(counts, (group_of, class_of), 1)
    for label, n_groups in zip(classes, (counts > 0).sum(axis=0), strict=True):
        if n_groups < 2:
            raise InputError(f"class {str(label)!r} occurs in one group only, so cannot be split.")
    shares = counts / counts.sum(axis=0)
    generator = np.random.default_rng(seed)
    for _ in range(GROUP_SPLIT_TRIES):
        order = generator.permutation(len(names))
        held = np.zeros(len(classes))
        in_train = np.zeros(len(names), dtype=bool)
        for group in order:
            # Take a group while that brings its classes nearer their training share.
            grown = held + shares[group]
            closer = np.square(grown - train_share).sum() < np.square(held - train_share).sum()
            needed = (held[shares[group] > 0] == 0).any()
            if (closer or needed) and (grown < 1 - 1e-9).all():
                in_train[group], held = True, grown
        if (held > 0).all():
            return in_train[group_of]
    raise InputError("no split of the groups puts every class on both sides.")


def inner_folds(
    labels: np.ndarray, groups: np.ndarray | None, *, n_folds: int, seed: int
) -> list[Split]:
    """Return stratified cross-validation folds: fewer, or none, where classes are too small."""
    from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

    n_folds = min(n_folds, np.unique(labels, return_counts=True)[1].max())
    if groups is not None:
        n_folds = min(n_folds, len(np.unique(groups)))
    if n_folds < 2:
        return []
    kind = StratifiedKFold if groups is None else StratifiedGroupKFold
    with warnings.catch_warnings():
        # A class with fewer members than folds is simply absent from some of them.
        warnings.filterwarnings("ignore", "The least populated class")
        folds = list(kind(n_folds, shuffle=True, random_state=seed).split(labels, labels, groups))
    return [
        Split(train, test)
        for train, test in folds
        if len(test) and len(np.unique(labels[train])) > 1
    ]
