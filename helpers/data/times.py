"""Reading times, and refusing those whose order is in doubt."""

import re
import warnings

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import ANY_NUMBER, Place, all_match, nulled, numbers, refuse_cell, share
from helpers.errors import InputError, shown

# t1, t2, ... from a melted wide table, or MATLAB's durations, such as 0.5 sec
NUMBERED = r"^(?:[A-Za-z]+_?(\d+)|([\d.]+) ?(?:ms|s|sec|min|hr))$"
CLOCK = r"^\d+(:\d\d){1,2}([.,]\d+)?$"
TIME_OF_DAY = r"(?i)^([01]?\d|2[0-3]):\d\d(:\d\d([.,]\d+)?)?( ?[ap]m)?$"
DATE_OR_CLOCK = r"^(\d+[-/]\w+[-/]\d|\d\d?\.\d\d?\.\d\d(\d\d)?\b|\d+:\d\d|\d+ days? )"
PART_OF_A_DATE = r"^(\d\d?\W\pL+|\pL+\W\d\d?)$"  # Excel's 20-Dec and Jan-23
DAY_AND_MONTH = r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b"
HALF_A_DAY = 12 * 3600


def read_times(cells: pa.Array, owner: np.ndarray, place: Place, twice: bool = False) -> np.ndarray:
    """Return cells as numbers that order each owner's rows. With `twice`, a time may repeat.

    >>> read_times(pa.array(["2 Jan 1970", "1 Jan 1970"]), np.zeros(2), str).tolist()
    [86400.0, 0.0]
    """
    coded = cells.dictionary_encode()
    spellings, codes = coded.dictionary, coded.indices.to_numpy()
    readings = _readings(spellings, lambda code: place(int((codes == code).argmax())))
    times, *others = (reading[codes] for reading in readings)
    refuse_cell(np.isnan(times), cells, place, "{} is not a time like the others.")
    order = np.lexsort((times, owner))
    steps, same_series = np.diff(times[order]), np.diff(owner[order]) == 0

    def refuse(faulty_steps: np.ndarray, cause: str) -> None:
        for at in order[1:][faulty_steps & same_series]:
            raise InputError(f"{place(at)}: time {shown(cells[at])} {cause}")

    refuse((steps == 0) & (not twice), "occurs twice in one series.")
    for other in others:
        refuse(np.diff(other[order]) < 0, "may be day or month first. Write dates as 2024-01-31.")
    if all_match(spellings, f"{CLOCK}|{TIME_OF_DAY}"):
        longest = HALF_A_DAY / (60 if all_match(spellings, r"^\d+:[\d.,]+$") else 1)
        refuse(steps > longest, "may lie before midnight or after. Add the date.")
    if all_match(spellings, PART_OF_A_DATE):
        refuse(np.diff(order) < 0, "lacks a year or a day. Write dates as 2024-01-31.")
    return times


def _readings(cells: pa.Array, place: Place) -> list[np.ndarray]:
    """Return each way to read the cells as times: several, if day and month may swap."""
    if all_match(cells, NUMBERED) and len(pc.utf8_trim(cells, "0123456789.").unique()) == 1:
        cells = pc.replace_substring_regex(cells, NUMBERED, r"\1\2")
    if share(cells[:99], ANY_NUMBER):
        return [numbers(cells, place)]
    if all_match(cells, CLOCK):
        clocks = [cell.replace(",", ".").split(":") for cell in cells.to_pylist()]
        return [np.array([sum(float(n) * 60**p for p, n in enumerate(c[::-1])) for c in clocks])]
    if not share(cells[:99], DAY_AND_MONTH):
        return [_seconds(nulled(cells))]
    # Days and times of day are parsed apart, because each has few distinct values.
    parts = pc.split_pattern(pc.binary_join_element_wise(cells, " ", ""), " ", max_splits=1)
    days, clocks = (pc.list_element(parts, side).dictionary_encode() for side in (0, 1))
    clock = _seconds(pc.binary_join_element_wise("1970-01-01", clocks.dictionary, " "))
    rewrites = [r"\2/\1/\3"]  # each to month/day/year; dates with dots are always day first
    rewrites += [r"\1/\2/\3"] * (not all_match(days.dictionary, r"^\d+\."))
    rewrites += [r"\2/\3/\1"] * all_match(days.dictionary, r"^\d\d-\d\d-\d\d\b")
    readings = []
    for month_first in rewrites:
        dates = pc.replace_substring_regex(days.dictionary, DAY_AND_MONTH, month_first)
        dates = pc.replace_substring_regex(dates, r"^(1[3-9]|[2-9]\d)/.*", "")  # no such month
        readings.append(_seconds(dates)[days.indices] + clock[clocks.indices])
    fewest_faults = min(np.isnan(reading).sum() for reading in readings)
    return [reading for reading in readings if np.isnan(reading).sum() == fewest_faults]


def _seconds(cells: pa.Array) -> np.ndarray:
    """Return dates as seconds since 1970, or NaN."""
    import pandas as pd
    from pandas.tseries.api import guess_datetime_format

    spellings = cells.to_pandas()
    if all_match(cells, r"^-?\d+ days? "):
        return pd.to_timedelta(spellings, errors="coerce").dt.total_seconds().to_numpy()
    with warnings.catch_warnings(action="ignore"):  # pandas warns when it finds no one format
        # It finds the format of a 12-hour clock only from a time in the morning.
        morning = re.sub(r"(?i)\d+(:[\d:.]+ ?)[ap]m", r"09\1AM", cells[0].as_py() or "")
        form = guess_datetime_format(morning)
        dates = pd.to_datetime(spellings, errors="coerce", utc=True, format=form)
        if dates.isna().any():
            dates = pd.to_datetime(spellings, errors="coerce", utc=True, format="mixed")
    return (dates - pd.Timestamp(0, tz="UTC").as_unit("s")).dt.total_seconds().to_numpy()
