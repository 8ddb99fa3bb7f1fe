"""Are some classes on a coarser grid of values than the others?"""

from functools import partial

import numpy as np

from helpers.audit.case import Case, Check
from helpers.audit.cues import EXCERPT_POINTS, Marks, excerpt, judge_marks
from helpers.audit.findings import CLEAR, SHORTCUT, Excerpt, Finding
from helpers.audit.removals import Dither
from helpers.audit.resolution import coarse_and_fine


def run(case: Case) -> Finding:
    marks = [
        Marks(*coarse_and_fine(found, case.sample.codes), found.step) for found in case.resolutions
    ]
    finding = judge_marks(
        case,
        marks,
        seen="lie on a coarse grid of values",
        measure="Step between possible values",
        excerpts=partial(_sorted_values, case),
        logarithmic=True,
    )
    if finding.verdict == CLEAR:
        return finding
    steps = [np.median(one.amount[one.marked]) if one.marked.any() else 0.0 for one in marks]
    step = steps[case.dataset.channels.index(finding.channel)]
    removal = f"With noise of one grid step ({step:.2g}) added to every series"
    return case.without(finding, Dither(tuple(steps)), removal)


def _sorted_values(case: Case, channel: int, *rows: int) -> tuple[Excerpt, ...]:
    """Show each series' most crowded values in order, where a grid makes a staircase."""
    shown = []
    for row in rows:
        whole = excerpt(case.sample, row, channel)
        values = np.sort(whole.values)
        count = min(EXCERPT_POINTS, len(values))
        widths = values[count - 1 :] - values[: len(values) - count + 1]
        # Several treads, not one long plateau.
        wide = widths > 3.5 * case.resolutions[channel].step[rows[0]]
        start = int(np.argmin(np.where(wide, widths, np.inf)))
        part = values[start : start + count]
        shown.append(
            whole._replace(values=part - part[0], along="Values, sorted", up="Above the first")
        )
    return tuple(shown)


CHECK = Check(
    "grid",
    "the grid of values",
    "Some classes rounded more coarsely than others",
    "Find out whether the classes were digitised, rounded or resampled in different ways.",
    run,
    SHORTCUT,
)
