"""The in-memory form of a collection of series."""

from typing import Any

import numpy as np

from helpers.errors import InputError

MIN_LENGTH = 10  # shorter series have no features


def as_series(collection: Any) -> np.ndarray:
    """Return a 1-D object array of float64 arrays shaped (channels, length).

    Takes a 2-D array or DataFrame (series, time), a 3-D array (series, channels, time)
    or a list of 1-D or 2-D arrays. Trailing missing values are padding, and are cut.

    >>> [one.shape for one in as_series([[1, 2, 3], [4, 5, np.nan]])]
    [(1, 3), (1, 2)]
    """
    rows = collection if isinstance(collection, list | tuple) else np.asarray(collection)
    series = np.empty(len(rows), dtype=object)
    for position, row in enumerate(rows):
        values = np.asarray(row, dtype=np.float64)
        if values.ndim not in (1, 2):
            raise InputError(
                f"Series {position} has shape {values.shape}; expected (length,) or "
                "(channels, length). Reshape your data to one row a series."
            )
        values = np.atleast_2d(values)
        if values.size and np.isnan(values[:, -1]).all():
            present = np.flatnonzero(~np.isnan(values).all(axis=0))
            values = values[:, : present[-1] + 1 if present.size else 0]
        series[position] = values
    return series


def too_short(series: np.ndarray) -> np.ndarray:
    """Return a mask of the series that are too short to have features."""
    return np.array([one.shape[1] < MIN_LENGTH for one in series], dtype=bool)


def spread(values: np.ndarray) -> np.ndarray:
    """Return the standard deviation along the last axis."""
    # hypot, unlike std, neither overflows nor underflows in extreme units.
    centred = values - values.mean(axis=-1, keepdims=True)
    return np.hypot.reduce(centred, axis=-1) / np.sqrt(values.shape[-1])


def fill_gaps(series: np.ndarray, name: str, *, strict: bool = True) -> np.ndarray:
    """Return one series with missing values interpolated, or the nearest value at either end.

    The argument is never changed. `name` starts the refusal of a channel that is mostly
    missing or, if not `strict`, wholly missing.

    >>> fill_gaps(np.array([[np.nan, 1, np.nan, 3]]), "Series 0").tolist()
    [[1.0, 1.0, 2.0, 3.0]]
    """
    missing = np.isnan(series)
    if not missing.any():
        return series
    filled = series.copy()
    for channel, gaps in zip(filled, missing, strict=True):
        if strict or gaps.all():
            refuse_mostly_missing(name, int(gaps.sum()), len(gaps))
        channel[gaps] = np.interp(np.flatnonzero(gaps), np.flatnonzero(~gaps), channel[~gaps])
    return filled


def refuse_mostly_missing(name: str, missing: int, length: int) -> None:
    if missing > length / 2:
        raise InputError(f"{name} is mostly missing ({missing:,} of {length:,} values).")
