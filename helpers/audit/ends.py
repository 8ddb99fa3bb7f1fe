"""Constant stretches at the ends of series, and whether they look like padding."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from helpers.audit.resolution import FEWEST_LEVELS

SHORTEST = 3
LONGER = 3  # Padding is more than this many times as long as the runs inside series.
FLUKE = 1e-3


class Ends(NamedTuple):
    """One entry a series, for one channel."""

    start: np.ndarray  # of the part that is not padding
    stop: np.ndarray
    doubtful: np.ndarray  # an end is constant, but the signal may explain it


def measure(series: Sequence[np.ndarray]) -> Ends:
    """Locate the padding of 1-D series.

    >>> measure([np.array([3.0, 1, 4, 1, 5, 9, 2, 6, 5, 3, 0, 0, 0, 0, 0])])
    Ends(start=array([0]), stop=array([10]), doubtful=array([False]))
    """
    changes = [np.flatnonzero(np.diff(values)) + 1 for values in series]
    # If other series rest for long in the middle, a rest at the end is nothing special.
    usual = np.quantile([np.diff(own).max(initial=1) for own in changes], 0.9)
    found = [_ends(values, own, usual) for values, own in zip(series, changes, strict=True)]
    return Ends(*map(np.array, zip(*found, strict=True)))


def _ends(values: np.ndarray, changes: np.ndarray, usual_run: float) -> tuple[int, int, bool]:
    if len(changes) < FEWEST_LEVELS:
        return 0, len(values), True
    inside, runs = values[changes[0] : changes[-1]], np.diff(changes)
    repeating = (len(inside) - len(runs) + 1) / (len(inside) + 1)

    def is_padding(length: int, level: float, neighbour: float) -> bool:
        if length < SHORTEST or length <= LONGER * (max(runs.max(), usual_run) - 1):
            return False
        # A signal that saturates or dies away creeps up to a limit. Padding starts abruptly.
        at_limit = not inside.min() < level < inside.max()
        creeps = at_limit and abs(neighbour - level) < np.median(np.abs(inside - level)) / 4
        varied = len(np.unique(inside)) >= FEWEST_LEVELS
        return varied and not creeps and repeating ** (length - 1) < FLUKE

    lengths = np.array([changes[0], len(values) - changes[-1]])
    padded = np.array([is_padding(lengths[end], values[end], inside[end]) for end in (0, -1)])
    doubtful = ((lengths >= SHORTEST) & (lengths > runs.max()) & ~padded).any()
    head, tail = lengths * padded
    return head, len(values) - tail, doubtful
