"""Putting observations in time order."""

import warnings

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import (
    DECIMAL_COMMA,
    DECIMAL_POINT,
    Place,
    all_match,
    any_match,
    nulled,
    numbers,
    shown,
)
from helpers.errors import InputError

# t1, t2, ... from a melted wide table, or MATLAB's durations, such as 0.5 sec
NUMBERED = r"^(?:[A-Za-z]+_?(\d+)|([\d.]+) ?(?:ms|s|sec|min|hr))$"
CLOCK = r"^\d+(:\d\d){1,2}([.,]\d+)?$"
TIME_OF_DAY = r"(?i)^([01]?\d|2[0-3]):\d\d(:\d\d([.,]\d+)?)?( ?[ap]m)?$"
DATE_OR_CLOCK = r"^(\d+[-/]\w+[-/]\d|\d\d?\.\d\d?\.\d\d(\d\d)?\b|\d+:\d\d|\d+ days? )"
PART_OF_A_DATE = r"^(\d\d?\W\pL+|\pL+\W\d\d?)$"  # Excel's 20-Dec and Jan-23
DAY_AND_MONTH = r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b"
NO_SUCH_MONTH = r"^(1[3-9]|[2-9]\d)/"
HALF_A_DAY = 12 * 3600


def time_order(cells: pa.Array, owner: np.ndarray, place: Place) -> tuple[np.ndarray, np.ndarray]:
    """Return the order that sorts cells by the series that owns them, then time; and the times.

    >>> time_order(pa.array(["1 Feb 2024", "31 Jan 2024"]), np.zeros(2), str)[0].tolist()
    [1, 0]
    """
    encoded = cells.dictionary_encode()
    spellings, codes = encoded.dictionary, encoded.indices.to_numpy()
    readings = _readings(spellings, lambda code: place(int((codes == code).argmax())))
    times, *others = (reading[codes] for reading in readings)
    if np.isnan(times).any():
        at = int(np.isnan(times).argmax())
        raise InputError(f"{place(at)}: {shown(cells[at])} is not a time like the others.")
    order = np.lexsort((times, owner))
    same_series = np.diff(owner[order]) == 0

    def refuse(faulty_steps: np.ndarray, cause: str) -> None:
        for at in order[1:][faulty_steps & same_series][:1]:
            raise InputError(f"{place(at)}: time {shown(cells[at])} {cause}")

    steps = np.diff(times[order])
    refuse(steps == 0, "occurs twice in one series.")
    for other in others:
        refuse(np.diff(other[order]) < 0, "may be day or month first. Write dates as 2024-01-31.")
    if all_match(spellings, f"{CLOCK}|{TIME_OF_DAY}"):
        in_minutes = all_match(spellings, r"^\d+:[\d.,]+$")
        longest = HALF_A_DAY / (60 if in_minutes else 1)
        refuse(steps > longest, "may lie before midnight or after. Add the date.")
    if all_match(spellings, PART_OF_A_DATE):
        refuse(np.diff(order) < 0, "lacks a year or a day. Write dates as 2024-01-31.")
    return order, times


def _readings(cells: pa.Array, place: Place) -> list[np.ndarray]:
    """Return each way to read the cells as times: several, if day and month may swap."""
    if all_match(cells, NUMBERED) and len(pc.utf8_trim(cells, "0123456789.").unique()) == 1:
        cells = pc.replace_substring_regex(cells, NUMBERED, r"\1\2")
    if any_match(cells, f"{DECIMAL_POINT}|{DECIMAL_COMMA}"):
        return [numbers(cells, place)]
    if all_match(cells, CLOCK):
        clocks = [cell.replace(",", ".").split(":") for cell in cells.to_pylist()]
        return [np.array([sum(float(n) * 60**p for p, n in enumerate(c[::-1])) for c in clocks])]
    cells = nulled(cells)
    if not any_match(cells, DAY_AND_MONTH):
        return [_dates(cells)]
    rewrites = [r"\2/\1/\3"]  # each to month/day/year; dates with dots are always day first
    if not all_match(cells, r"^\d+\."):
        rewrites.append(r"\1/\2/\3")
    if all_match(cells, r"^\d\d-\d\d-\d\d\b"):
        rewrites.append(r"\2/\3/\1")
    readings = []
    for month_first in rewrites:
        dates = pc.replace_substring_regex(cells, DAY_AND_MONTH, month_first)
        readings.append(
            _dates(pc.if_else(pc.match_substring_regex(dates, NO_SUCH_MONTH), None, dates))
        )
    fewest_faults = min(np.isnan(reading).sum() for reading in readings)
    return [reading for reading in readings if np.isnan(reading).sum() == fewest_faults]


def _dates(cells: pa.Array) -> np.ndarray:
    """Return seconds since 1970, or NaN."""
    import pandas as pd

    spellings = cells.to_pandas()
    if all_match(cells, r"^-?\d+ days? "):
        return pd.to_timedelta(spellings, errors="coerce").dt.total_seconds().to_numpy()
    with warnings.catch_warnings(action="ignore"):  # pandas warns when it finds no one format
        dates = pd.to_datetime(spellings, errors="coerce", utc=True)
        if dates.isna().any():
            dates = pd.to_datetime(spellings, errors="coerce", utc=True, format="mixed")
    return (dates - pd.Timestamp(0, tz="UTC").as_unit("s")).dt.total_seconds().to_numpy()
