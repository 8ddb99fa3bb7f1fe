"""Are some classes on a coarser grid of values than the others?"""

from functools import partial

import numpy as np

from helpers.audit.case import Case, Check
from helpers.audit.cues import EXCERPT_POINTS, Marks, excerpt, judge_marks
from helpers.audit.findings import CLEAR, SHORTCUT, Excerpt, Finding
from helpers.audit.removals import Dither
from helpers.audit.resolution import coarse_and_fine

TREADS = 8.5


def run(case: Case) -> Finding:
    marks = [
        Marks(*coarse_and_fine(found, case.sample.codes), found.step) for found in case.resolutions
    ]
    finding = judge_marks(
        case,
        marks,
        seen="lie on a coarse grid of values",
        measure="Step between possible values",
        excerpts=partial(_gaps, case),
        logarithmic=True,
    )
    if finding.verdict == CLEAR:
        return finding
    steps = [np.median(one.amount[one.marked]) if one.marked.any() else 0.0 for one in marks]
    step = steps[case.dataset.channels.index(finding.channel)]
    removal = f"With noise of one grid step ({step:.2g}) added to every series"
    return case.without(finding, Dither(tuple(steps)), removal)


def _gaps(case: Case, channel: int, *rows: int) -> tuple[Excerpt, ...]:
    """Show the smallest gaps between each series' values, which a grid makes a staircase."""
    whole = [excerpt(case.sample, row, channel) for row in rows]
    gaps = [np.sort(np.diff(np.unique(one.values)))[:EXCERPT_POINTS] for one in whole]
    top = TREADS * max(own[0] for own in gaps)
    return tuple(
        one._replace(values=own[own < top], along="Smallest gaps between values", up="Gap")
        for one, own in zip(whole, gaps, strict=True)
    )


CHECK = Check(
    "grid",
    "the grid of values",
    "Some classes rounded more coarsely than others",
    "Find out whether the classes were digitised, rounded or resampled in different ways.",
    run,
    SHORTCUT,
)
