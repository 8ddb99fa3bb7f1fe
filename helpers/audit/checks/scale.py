"""Does the standard deviation alone nearly solve the problem?"""

import numpy as np

from helpers.audit.case import Case, Check
from helpers.audit.cues import judge_number
from helpers.audit.findings import CLEAR, SUSPECT, Finding
from helpers.audit.removals import STANDARDISED, Standardise
from helpers.series import spread


def run(case: Case) -> Finding:
    spreads = np.array([spread(one) for one in case.sample.series])
    finding = judge_number(case, spreads, name="standard deviation", measure="Standard deviation")
    return (
        finding if finding.verdict == CLEAR else case.without(finding, Standardise(), STANDARDISED)
    )


CHECK = Check(
    "scale",
    "scale",
    "The standard deviation alone nearly solves the problem",
    "Find out whether the amplitude belongs to the phenomenon, or to a gain, a unit or a sensor.",
    run,
    SUSPECT,
)
