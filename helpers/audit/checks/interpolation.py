"""Do some classes run in exactly straight lines, as linear interpolation leaves them?"""

import numpy as np

from helpers.audit import stalls, stretching
from helpers.audit.case import Case, Check
from helpers.audit.cues import Marks, close_ups, excerpt, judge_marks
from helpers.audit.findings import SHORTCUT, Excerpt, Finding

# Rounding three points on a line bends it by up to two last places, either way.
ROUNDING_CELLS = 5
FLUKE = 1e-6


def run(case: Case) -> Finding:
    lines = [
        [
            _straight(values, max(cell, ROUNDING_CELLS * precision))
            for values, cell, precision in zip(
                case.sample.channel(channel), found.cell, found.precision, strict=True
            )
        ]
        for channel, found in enumerate(case.resolutions)
    ]

    def excerpts(channel: int, *rows: int) -> tuple[Excerpt, ...]:
        points = (np.pad(lines[channel][row].where, 1) for row in rows)
        return close_ups(
            *(excerpt(case.sample, row, channel, on) for row, on in zip(rows, points, strict=True))
        )

    marks = [_marks(case, channel, lines[channel]) for channel in case.channels]
    return judge_marks(
        case,
        marks,
        seen="have points that follow exactly from others by linear interpolation",
        measure="Interpolated points (%)",
        excerpts=excerpts,
    )


def _marks(case: Case, channel: int, lines: list[stalls.Stalls]) -> Marks:
    sample, filled = case.sample, case.sample.filled[:, channel]
    # The lines that reading the file drew belong to the check on missing values.
    points = np.maximum(np.array([one.where.sum() for one in lines]) - filled, 0)
    ours = (filled > 0) & (points == 0)
    marked, unmarked = np.array([(one.marked, one.unmarked) for one in lines]).T
    rate, chance = stretching.find(sample.channel(channel), case.resolutions[channel].precision)
    return Marks(
        marked & ~ours | (chance < FLUKE),
        (unmarked | ours) & (chance > stalls.PERHAPS),
        100 * np.maximum(points / sample.lengths, (1 - rate) * (chance < FLUKE)),
    )


def _straight(values: np.ndarray, cell: float) -> stalls.Stalls:
    slopes = np.diff(values)
    bends = np.diff(slopes)
    return stalls.find(bends, np.abs(bends) < cell / 2, np.abs(slopes[1:]) > cell, cell)


CHECK = Check(
    "interpolation",
    "interpolation",
    "Points that follow exactly from their neighbours, in some classes",
    "Find out whether some classes were stretched to a common length or had gaps filled.",
    run,
    SHORTCUT,
)
