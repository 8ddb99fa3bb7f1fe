"""The in-memory form of a collection of series."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from helpers.errors import InputError, listed, shown

MIN_LENGTH = 10  # shorter series have no features
NOT_VALUES = re.compile(r"(?i)labels?|class|target|(series_?)?id|subject|time(stamp)?|unnamed: 0")


def natural(name: str) -> tuple[str, str]:
    """Return a sort key that puts rec2 before rec10. It gives channels their one order."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name


def as_series(
    collection: Any, channels: Sequence[str] | None = None, *, padded: bool = True
) -> np.ndarray:
    """Return a 1-D object array of float64 arrays shaped (channels, length).

    Takes a 2-D array or DataFrame (series, time), a 3-D array (series, channels, time)
    or a list of 1-D or 2-D arrays, or of DataFrames with a named column for each channel.
    Those are taken in the order of `channels`, or else by name. If `padded`, trailing missing
    values are cut.

    >>> [one.shape for one in as_series([[1, 2, 3], [4, 5, np.nan]])]
    [(1, 3), (1, 2)]
    """
    if hasattr(collection, "columns"):
        refuse_other_columns(list(collection.columns))
    elif names := named_channels(collection):
        # Names that are none of the columns' only rename them.
        names = list(channels) if channels is not None and set(channels) & set(names) else names
        collection = [_by_channel(frame, names, at) for at, frame in enumerate(collection)]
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
        if padded and values.size and np.isnan(values[:, -1]).all():
            present = np.flatnonzero(~np.isnan(values).all(axis=0))
            values = values[:, : present[-1] + 1 if present.size else 0]
        series[position] = values
    return series


def named_channels(collection: Any) -> list[str]:
    """Return the channels of a list of DataFrames shaped (time, channel); none for other forms."""
    first: Any = next(iter(collection), None) if isinstance(collection, Iterable) else None
    if not hasattr(first, "columns"):
        return []
    names = [str(name) for name in first.columns]
    stems = {re.sub(r"[-\d.]+", "", name) for name in names}
    if len(names) >= MIN_LENGTH and len(stems) == 1:  # numbered, as time points are
        if len(first) > len(names):
            raise InputError(
                f"Series 0 has {len(first)} rows and {len(names)} numbered columns. If a row is a "
                "time point, transpose each frame (frame.T); if it is a channel, pass frame.values."
            )
        return []
    for name in filter(NOT_VALUES.fullmatch, names):
        raise InputError(f"Column {shown(name)} is no channel. Drop it, or make it the index.")
    return sorted(names, key=natural)


def _by_channel(frame: Any, names: list[str], position: int) -> np.ndarray:
    own = [str(name) for name in getattr(frame, "columns", [])]
    if sorted(own) != sorted(names):
        raise InputError(f"Series {position} has channels {listed(own)}, not {listed(names)}.")
    return frame.to_numpy(np.float64, na_value=np.nan).T[[own.index(name) for name in names]]


def refuse_other_columns(columns: list[Any]) -> None:
    """Refuse a column that is named for a role, or is one of a few words among numbered ones."""
    names = [str(name) for name in columns]
    words = [name for name in names if not re.search(r"\d|^t$", name)]
    strays = words if len(words) < len(names) / 3 else []
    for name in [*filter(NOT_VALUES.fullmatch, names), *strays]:
        raise InputError(f"Column {shown(name)} is no time point. Drop it, or make it the index.")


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
