"""Do some classes lack the fast detail that the others have, as after smooth interpolation?

A smooth signal without noise looks the same, so this is never more than suspect.
"""

import numpy as np

from helpers.audit.case import Case, Check
from helpers.audit.cues import Marks, close_ups, excerpt, judge_marks
from helpers.audit.findings import SUSPECT, Finding
from helpers.audit.removals import standardised

# In cycles a time step. White noise has equal power in both, and a random walk a sixth.
MIDDLE, TOP = (0.05, 0.25), (0.4, 0.5)
EMPTY, FULL = 0.01, 0.03
SHORTEST = 40  # Fewer points give too few frequencies.


def run(case: Case) -> Finding | None:
    sample = case.sample
    if np.median(sample.lengths) < SHORTEST:
        return None
    ratios = np.array([_top_to_middle(one) for one in sample.series]).T
    return judge_marks(
        case,
        [Marks(one < EMPTY, one > FULL, np.nan_to_num(one, nan=1)) for one in ratios],
        seen="have almost no power at the highest frequencies",
        measure="Power, high over middle",
        excerpts=lambda channel, *rows: close_ups(*(excerpt(sample, r, channel) for r in rows)),
        verdict=SUSPECT,
        logarithmic=True,
    )


def _top_to_middle(series: np.ndarray) -> np.ndarray:
    """Compare median powers, which a few strong tones do not move."""
    length = series.shape[1]
    if length < SHORTEST:
        return np.full(len(series), np.nan)
    power = np.abs(np.fft.rfft(standardised(series) * np.blackman(length))) ** 2 + 1e-30
    frequency = np.fft.rfftfreq(length)
    middle, top = (
        np.median(power[:, (low <= frequency) & (frequency <= high)], axis=1)
        for low, high in (MIDDLE, TOP)
    )
    return np.where(np.ptp(series, axis=1) > 0, top / middle, np.nan)


CHECK = Check(
    "filtering",
    "filtering",
    "No fast detail in some classes, as after smoothing or upsampling",
    "Find out whether some classes were filtered, or recorded at a lower rate and upsampled.",
    run,
    SUSPECT,
)
