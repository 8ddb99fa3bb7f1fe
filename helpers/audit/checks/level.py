"""Does the mean alone nearly solve the problem?"""

import numpy as np

from helpers.audit.case import Case, Check
from helpers.audit.cues import judge_number
from helpers.audit.findings import CLEAR, SUSPECT, Finding
from helpers.audit.removals import STANDARDISED, Standardise
from helpers.series import spread

ROUNDING = 1e-4  # A mean below this share of the SD is what normalising and printing leave.


def run(case: Case) -> Finding:
    means = np.array([one.mean(axis=1) for one in case.sample.series])
    means[np.abs(means) < ROUNDING * np.array([spread(one) for one in case.sample.series])] = 0
    finding = judge_number(case, means, name="mean", measure="Mean")
    return (
        finding if finding.verdict == CLEAR else case.without(finding, Standardise(), STANDARDISED)
    )


CHECK = Check(
    "level",
    "level",
    "The mean alone nearly solves the problem",
    "Find out whether the level belongs to the phenomenon, or to a sensor's offset or a session.",
    run,
    SUSPECT,
)
