"""Does length alone nearly solve the problem? Padding does not count towards it."""

import numpy as np

from helpers.audit.case import Case, Check
from helpers.audit.cues import judge_number
from helpers.audit.findings import CLEAR, SUSPECT, Finding
from helpers.audit.removals import Crop
from helpers.series import MIN_LENGTH


def run(case: Case) -> Finding:
    # Only what is constant in every channel is padding.
    starts = np.min([ends.start for ends in case.ends], axis=0)
    stops = np.max([ends.stop for ends in case.ends], axis=0)
    lengths = (stops - starts)[:, np.newaxis].astype(float)
    finding = judge_number(case, lengths, name="length", measure="Length, without any padding")
    start, stop = int(starts.max()), int(stops.min())
    if finding.verdict == CLEAR or stop - start < MIN_LENGTH:
        return finding
    removal = f"With every series cut to {stop - start:,} time steps"
    return case.without(finding, Crop(start, stop), removal)


CHECK = Check(
    "length",
    "length",
    "Length alone nearly solves the problem",
    "Find out whether the phenomenon sets a recording's length, or the person who cut it.",
    run,
    SUSPECT,
)
