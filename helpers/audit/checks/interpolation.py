"""Do some classes run in exactly straight lines, as linear interpolation leaves them?"""

import numpy as np

from helpers.audit import stalls
from helpers.audit.case import Case, Check
from helpers.audit.cues import Marks, close_ups, excerpt, judge_marks
from helpers.audit.findings import SHORTCUT, Excerpt, Finding

# Rounding three points on a line bends it by up to two last places, either way.
ROUNDING_CELLS = 5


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

    marks = []
    for channel, filled in zip(lines, case.sample.filled.T, strict=True):
        # The lines that reading the file drew belong to the check on missing values.
        points = np.maximum(np.array([one.where.sum() for one in channel]) - filled, 0)
        ours = (filled > 0) & (points == 0)
        marked, unmarked = np.array([(one.marked, one.unmarked) for one in channel]).T
        marks.append(Marks(marked & ~ours, unmarked | ours, 100 * points / case.sample.lengths))
    return judge_marks(
        case,
        marks,
        seen="have points exactly on the line between their neighbours",
        measure="Points on a straight line (%)",
        excerpts=excerpts,
    )


def _straight(values: np.ndarray, cell: float) -> stalls.Stalls:
    slopes = np.diff(values)
    bends = np.diff(slopes)
    return stalls.find(bends, np.abs(bends) < cell / 2, np.abs(slopes[1:]) > cell, cell)


CHECK = Check(
    "interpolation",
    "interpolation",
    "Points exactly in line with their neighbours, in some classes",
    "Find out whether some classes were stretched to a common length or had gaps filled.",
    run,
    SHORTCUT,
)
