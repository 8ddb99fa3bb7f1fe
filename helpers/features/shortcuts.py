"""Quicker routes to pycatch22's values for its three slowest features.

Each takes a standardised series. The tests hold them to pycatch22's results.
"""

import numpy as np

from helpers.features.fourier import lagged_products
from helpers.features.jit import kernel

THRESHOLD_STEP = 0.01


@kernel
def timings_by_threshold(z: np.ndarray) -> np.ndarray:
    """Return the median time, from -1 to 1, of the values that reach each rising threshold.

    Thresholds stop when about 2% of the non-negative values are left.
    """
    times = np.empty(len(z), dtype=np.int64)
    highest = 0.0
    for t in range(len(z)):
        times[t] = t
        highest = max(highest, z[t])
    timings = np.empty(int(highest / THRESHOLD_STEP + 1))
    timings[0] = 0.0
    if highest < THRESHOLD_STEP:
        return timings
    count = non_negative = len(z)
    for level in range(len(timings)):
        kept = 0
        for i in range(count):
            if z[times[i]] >= level * THRESHOLD_STEP:
                times[kept] = times[i]
                kept += 1
        count = kept
        if level == 0:
            non_negative = count
        elif (count - 1) * 100.0 / non_negative <= 2:
            return timings[:level]
        median = (times[(count - 1) // 2] + times[count // 2]) / 2 + 1
        timings[level] = median / (len(z) / 2) - 1
    return timings


def outlier_timing(z: np.ndarray) -> float:
    """DN_OutlierInclude, for which pycatch22 sorts the series at every threshold."""
    timings = np.sort(timings_by_threshold(z))
    return (timings[(len(timings) - 1) // 2] + timings[len(timings) // 2]) / 2


def periodicity(z: np.ndarray) -> float:
    """PD_PeriodicityWang, for which pycatch22 takes quadratic time."""
    n = len(z)
    time = (np.arange(n) - (n // 2 - 1)) / n  # zero at the knot of a two-piece cubic spline
    basis = np.column_stack([np.vander(time, 4), np.maximum(time, 0) ** 3])
    rest = z - basis @ np.linalg.lstsq(basis, z)[0]
    lags = np.arange(1, (n + 2) // 3 + 1)
    acf = lagged_products(rest)[lags] / (n - lags)
    slopes = np.diff(acf)
    troughs = np.flatnonzero((slopes[:-1] < 0) & (slopes[1:] > 0)) + 1
    peaks = np.flatnonzero((slopes[:-1] > 0) & (slopes[1:] < 0)) + 1
    peaks = peaks[np.searchsorted(troughs, peaks) > 0]
    rises = acf[peaks] - acf[troughs[np.searchsorted(troughs, peaks) - 1]]
    clear = peaks[(rises >= 0.01) & (acf[peaks] >= 0)]
    return clear[0] if len(clear) else 0
