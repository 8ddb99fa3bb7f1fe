"""Train/test splits: the UCR archive's own resamples, and their like for grouped data."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np

from helpers.evaluation.grouping import copy_masks, group_masks

# After this many draws in a row that were all seen before, there is almost surely no other.
MOST_REPEATS = 500
# Neighbouring seeds give Java's generator much the same first number, which would hide some
# splits of a tiny dataset. So later seeds lie far apart.
CONSECUTIVE_SEEDS, SEED_GAP = 400, 7919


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


def resample(labels: np.ndarray, is_train: np.ndarray, number: int) -> Split:
    """Return one resample of Middlehurst et al. (2024). Number 0 is the split in `is_train`.

    The others keep its training count in each class.
    """
    if number == 0:
        return _from_mask(is_train)
    generator = JavaRandom(number)
    train, test = [], []
    for label in sorted_classes(np.unique(labels)):
        members = labels == label
        rows = generator.shuffled(np.flatnonzero(members).tolist())
        n_train = is_train[members].sum()
        train += rows[:n_train]
        test += rows[n_train:]
    return Split(np.array(train), np.array(test))


def resamples(
    labels: np.ndarray,
    is_train: np.ndarray,
    most: int,
    groups: np.ndarray | None = None,
    *,
    copies: bool = False,
) -> list[Split]:
    """Return up to `most` different splits, starting with `is_train`; fewer where fewer exist.

    Asking for more only adds to the list. No group is divided. With `copies` the groups are
    sets of identical series, and the class counts are kept as if there were no groups.

    >>> len(resamples(np.array(list("abab")), np.array([True, True, False, False]), 30))
    4
    """
    if groups is None:
        seeds = chain(range(1, CONSECUTIVE_SEEDS), count(CONSECUTIVE_SEEDS, SEED_GAP))
        drawn: Iterable[Split] = (resample(labels, is_train, seed) for seed in seeds)
    else:
        drawn = map(_from_mask, (copy_masks if copies else group_masks)(labels, is_train, groups))
    return list(islice(_distinct(chain([_from_mask(is_train)], drawn)), most))


def _from_mask(is_train: np.ndarray) -> Split:
    return Split(np.flatnonzero(is_train), np.flatnonzero(~is_train))


def _distinct(splits: Iterable[Split]) -> Iterator[Split]:
    seen: set[bytes] = set()
    repeats = 0
    for split in splits:
        key = np.sort(split.test).tobytes()
        repeats = repeats + 1 if key in seen else 0
        if repeats > MOST_REPEATS:
            return
        if not repeats:
            seen.add(key)
            yield split
