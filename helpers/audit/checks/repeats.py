"""Do some classes repeat values exactly, where their own movements would not lead them to?"""

import numpy as np

from helpers.audit import stalls
from helpers.audit.case import Case, Check
from helpers.audit.checks.noise import FAINT
from helpers.audit.cues import Marks, close_ups, differ, excerpt, judge_marks
from helpers.audit.findings import CLEAR, SHORTCUT, Excerpt, Finding
from helpers.audit.resolution import coarse_and_fine


def run(case: Case) -> Finding:
    def excerpts(channel: int, *rows: int) -> tuple[Excerpt, ...]:
        whole = [excerpt(case.sample, row, channel) for row in rows]
        repeated = (np.diff(one.values, prepend=np.nan) == 0 for one in whole)
        return close_ups(*(one._replace(marked=r) for one, r in zip(whole, repeated, strict=True)))

    finding = judge_marks(
        case,
        [_marks(case, channel) for channel in case.channels],
        seen="have exact repeats that the signal does not explain",
        measure="Steps that repeat a value (%)",
        excerpts=excerpts,
    )
    if finding.verdict == CLEAR:
        return finding
    return case.without(finding, FAINT, "With every tie broken by faint noise")


def _marks(case: Case, channel: int) -> Marks:
    series, found = case.sample.channel(channel), case.resolutions[channel]
    held = [_holds(one, cell) for one, cell in zip(series, found.cell, strict=True)]
    amount = np.array([100 * np.count_nonzero(np.diff(one) == 0) / len(one) for one in series])
    marked, unmarked = np.array([(one.marked, one.unmarked) for one in held]).T
    coarse, fine = coarse_and_fine(found, case.sample.codes)
    if differ(case, Marks(coarse, fine, found.step)):
        # Repeats that come of a coarser grid than the other classes' are storage too.
        marked = marked | coarse & (amount > 0)
        unmarked = unmarked & ~coarse | fine & (amount == 0)
    return Marks(marked, unmarked, amount)


def _holds(values: np.ndarray, cell: float) -> stalls.Stalls:
    changes = np.diff(values)
    still = changes == 0
    # A signal may well rest at zero, at a limit, or at a baseline that it keeps returning to.
    resting = [0, values.min(), values.max()]
    levels, runs = np.unique(values[1:][still & ~np.r_[False, still][:-1]], return_counts=True)
    if len(runs) and runs.max() > max(1, runs.sum() / 2):
        resting.append(levels[runs.argmax()])
    return stalls.find(changes, still, ~np.isin(values[1:], resting), cell)


CHECK = Check(
    "repeats",
    "exact repeats",
    "Values held or tied in some classes, beyond what the signal's own steps explain",
    "Find out whether readings were held, filled forward or rounded in some classes only.",
    run,
    SHORTCUT,
)
