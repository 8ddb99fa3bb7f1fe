"""Do some classes begin or end with a constant stretch that the rest of the series lacks?"""

import numpy as np

from helpers.audit.case import Case, Check
from helpers.audit.cues import Marks, excerpt, judge_marks
from helpers.audit.findings import CLEAR, SHORTCUT, Excerpt, Finding
from helpers.audit.removals import Crop
from helpers.series import MIN_LENGTH


def run(case: Case) -> Finding:
    lengths = case.sample.lengths
    marks = []
    for ends in case.ends:
        amount = lengths - (ends.stop - ends.start)
        marks.append(Marks(amount > 0, (amount == 0) & ~ends.doubtful, amount))

    def excerpts(channel: int, *rows: int) -> tuple[Excerpt, ...]:
        ends, shown = case.ends[channel], []
        for row in rows:
            times = np.arange(lengths[row])
            outside = (times < ends.start[row]) | (times >= ends.stop[row])
            shown.append(excerpt(case.sample, row, channel, outside))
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
    ends = case.ends[case.dataset.channels.index(finding.channel)]
    start, stop = int(ends.start.max()), int(ends.stop.min())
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
