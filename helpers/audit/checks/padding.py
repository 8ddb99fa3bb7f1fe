"""Do some classes begin or end with a constant stretch that the rest of the series lacks?"""

from typing import NamedTuple

import numpy as np

from helpers.audit.case import Case, Check
from helpers.audit.cues import Marks, excerpt, judge_marks
from helpers.audit.findings import CLEAR, SHORTCUT, Excerpt, Finding
from helpers.audit.removals import Crop
from helpers.audit.resolution import FEWEST_LEVELS
from helpers.series import MIN_LENGTH

SHORTEST = 3
LONGER = 3  # Padding is more than this many times as long as any run inside the series.
FLUKE = 1e-3


class Padding(NamedTuple):
    start: int  # of the part that is not padding
    stop: int
    doubtful: bool  # an end is constant, but the signal may explain it


def find(values: np.ndarray) -> Padding:
    """Locate the padding of a 1-D series.

    >>> find(np.array([3.0, 1, 4, 1, 5, 9, 2, 6, 5, 3, 0, 0, 0, 0, 0]))
    Padding(start=0, stop=10, doubtful=False)
    """
    changes = np.flatnonzero(np.diff(values)) + 1
    if len(changes) < FEWEST_LEVELS:
        return Padding(0, len(values), doubtful=True)
    inside, runs = values[changes[0] : changes[-1]], np.diff(changes)
    repeating = (len(inside) - len(runs) + 1) / (len(inside) + 1)
    varied = len(np.unique(inside)) >= FEWEST_LEVELS
    cut, doubtful = [], False
    for length, level, neighbour in (
        (changes[0], values[0], inside[0]),
        (len(values) - changes[-1], values[-1], inside[-1]),
    ):
        # A signal that saturates or dies away creeps up to a limit. Padding starts abruptly.
        at_limit = not inside.min() < level < inside.max()
        creeps = at_limit and abs(neighbour - level) < np.median(np.abs(inside - level)) / 4
        unlike = length > LONGER * (runs.max() - 1) and repeating ** (length - 1) < FLUKE
        padded = length >= SHORTEST and varied and unlike and not creeps
        cut.append(int(length) * bool(padded))
        doubtful |= bool(length >= SHORTEST and length > runs.max() and not padded)
    return Padding(cut[0], len(values) - cut[1], doubtful)


def run(case: Case) -> Finding:
    sample = case.sample
    found = [[find(one) for one in sample.channel(channel)] for channel in case.channels]
    lengths = np.array([one.shape[1] for one in sample.series])
    marks = []
    for channel in found:
        starts, stops, doubtful = np.array(channel).T
        amount = lengths - (stops - starts)
        marks.append(Marks((amount > 0), (amount == 0) & (doubtful == 0), amount))

    def excerpts(channel: int, *rows: int) -> tuple[Excerpt, ...]:
        shown = []
        for row in rows:
            times, (start, stop, _) = np.arange(lengths[row]), found[channel][row]
            shown.append(excerpt(sample, row, channel, (times < start) | (times >= stop)))
        return tuple(shown)

    finding = judge_marks(
        case,
        marks,
        seen="begin or end with a constant stretch that looks like padding",
        measure="Time steps of padding",
        excerpts=excerpts,
    )
    if finding.verdict == CLEAR:
        return finding
    starts, stops, _ = np.array(found[case.dataset.channels.index(finding.channel)]).T
    start, stop = int(starts.max()), int(stops.min())
    if stop - start < MIN_LENGTH:
        return finding
    removal = f"With every series cut to time steps {start} to {stop - 1}"
    return case.without(finding, Crop(start, stop), removal)


CHECK = Check(
    "padding",
    "padding",
    "A constant stretch at either end, in some classes",
    "Find out whether some classes were shorter recordings, filled out to a common length.",
    run,
    SHORTCUT,
)
