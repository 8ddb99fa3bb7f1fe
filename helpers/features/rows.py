"""What a worker does: turn finite 1-D series into rows of features."""

from collections import defaultdict
from collections.abc import Sequence
from types import ModuleType

import numpy as np

FLAT = 2e-14  # a smaller range, in a series of size 1, is rounding error


def all_features(series: Sequence[np.ndarray]) -> np.ndarray:
    # Imported here so that a process that only hands out work never loads Numba.
    from helpers.features import catch22, kats

    return np.hstack([feature_table(catch22, series), feature_table(kats, series)])


def feature_table(source: ModuleType, series: Sequence[np.ndarray]) -> np.ndarray:
    """Return the features of `source`, the catch22 or kats module, one row a series.

    The source sees each series scaled to a size of about 1, where nothing overflows and
    pycatch22 does not crash. The scale is a power of two, so no digit changes.
    """
    by_length = defaultdict(list)
    for row, x in enumerate(series):
        by_length[len(x)].append(row)
    features: dict[int, dict[str, float]] = {}
    exponents = np.zeros(len(series), dtype=np.int32)
    for n, rows in by_length.items():
        block = np.array([series[row] for row in rows])
        exponents[rows] = exponent = np.frexp(np.abs(block).max(axis=1))[1]
        block = np.ldexp(block, -exponent[:, None])
        varies = np.ptp(block, axis=1) > FLAT
        computed = source.of_rows(block[varies])
        for row, first, is_varied in zip(rows, block[:, 0], varies, strict=True):
            features[row] = next(computed) if is_varied else source.of_constant(first, n)
    table = np.array(
        [[features[row].get(name, np.nan) for name in source.NAMES] for row in range(len(series))]
    )
    degrees = [source.DEGREES.get(name, 0) for name in source.NAMES]
    with np.errstate(over="ignore", under="ignore"):
        table = np.ldexp(table, np.outer(exponents, degrees))
    return np.where(np.isfinite(table), table, np.nan)
