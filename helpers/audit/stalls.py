"""Moments when a quantity stands still more often than its own movements explain.

A series that stalls has repeated a value; a slope that stalls has drawn a straight line.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import pdtrc

LARGE = 3  # A change is large from this many cells of the resolution.
NEAREST = 5  # The smallest changes, whose spacing says how often zero comes up by chance.
SURELY, PERHAPS = 0.01, 0.05
LONG_STALL = 4


class Stalls(NamedTuple):
    where: np.ndarray  # for each change, whether it belongs to a stall
    marked: bool  # there are too many for chance
    unmarked: bool  # there are not, and the series moves enough that they would show


def find(changes: np.ndarray, still: np.ndarray, eligible: np.ndarray, cell: float) -> Stalls:
    """Look for runs of `still` changes that begin and end with a large one.

    `cell` is the range of changes that the storage cannot tell from zero. Only runs that
    start at an `eligible` change count. A series that spends most of its time in long runs
    is switching between states, and is neither marked nor unmarked.
    """
    sizes = np.abs(changes)
    large = sizes > LARGE * cell
    edges = np.flatnonzero(np.diff(still, prepend=False, append=False))
    starts, stops = edges[::2], edges[1::2]
    inside = (starts > 0) & (stops < len(changes))
    starts, stops = starts[inside], stops[inside]
    counted = large[starts - 1] & large[stops] & eligible[starts]
    starts, stops = starts[counted], stops[counted]
    steps = np.zeros(len(changes) + 1, dtype=int)
    steps[starts], steps[stops] = 1, -1
    lively = 2 * large.sum() > max(len(changes) / 2, np.count_nonzero(~still))
    p = 1.0
    if len(starts):
        moves = np.sort(sizes[~still])
        reach = moves[min(NEAREST, len(moves)) - 1]
        expected = np.count_nonzero(moves < reach + cell / 2) * cell / (2 * reach)
        p = pdtrc(len(starts) - 1, expected)
    plateaus = len(starts) and still.mean() > 0.5 and (stops - starts).mean() > LONG_STALL
    marked = p < SURELY and not plateaus
    return Stalls(steps.cumsum()[:-1] > 0, marked, lively and p > PERHAPS)
