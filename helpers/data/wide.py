"""Wide tables: a row is a series."""

import re
from collections import defaultdict

import numpy as np
import pyarrow as pa

from helpers.data.cells import any_match, shown, texts
from helpers.data.limits import check_limit
from helpers.data.recordings import Found, stack_channels
from helpers.data.table import Table, training_mask
from helpers.data.times import time_order
from helpers.errors import InputError
from helpers.series import MIN_LENGTH

MONTH = r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
DATE = re.compile(rf"^\d+([-/:]\d|\.\d+\.\d)|{MONTH}[a-z]*\W+\d|\d\W+{MONTH}", re.IGNORECASE)
SENSOR = r"(?:ch|chan|channel|sensor|electrode)"  # numbered, but not by time
NUMBERED = re.compile(rf"(?is)(.*?)(-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)(\D*|_{SENSOR}\d+)")
YEAR_FIRST = re.compile(r"(?:19|20)\d\d(?:[-_.]\d\d[-_.]|[-_MW])\d\d$")  # X2024.01.31, 2024M01
LIKE_A_NUMBER = r"^[-+.,]*\d[-+.,\deE]*$"
LONGEST_NAME = 100


def read_wide(table: Table, roles: dict[str, int]) -> Found:
    check_limit("series", len(table.rows), table.source)
    check_limit("points in one series", len(table.names), table.source)
    fields = {
        role: texts(table.filled_column(column, role))
        for role, column in roles.items()
        if role != "time"
    }
    if "id" in fields:
        _, firsts = np.unique(fields["id"], return_index=True)
        for row in np.setdiff1d(np.arange(len(table.rows)), firsts):
            raise InputError(
                f"{table.place(row)}: id {shown(fields['id'][row])} occurs twice. If a row is one "
                "time point, name the time column with --time; if ids are subjects, use --group."
            )
    if table.has_header:
        channels = _time_columns(table, set(roles.values()))
    else:
        channels = {"value": np.delete(np.arange(len(table.names)), list(roles.values()))}
        if np.diff(channels["value"]).max(initial=1) > 1:
            raise InputError(
                f"{table.source}: there is no header, and column {channels['value'][0] + 1} stands "
                "apart from the other values. Name it with --id or --group, or add a header."
            )
        fields["label"] = _shortened(fields["label"])
    arrays = [_values(table, columns) for columns in channels.values()]
    return Found(
        [stack_channels(list(rows)) for rows in zip(*arrays, strict=True)],
        fields["label"],
        tuple(channels) if len(channels) > 1 else ("value",),
        fields.get("id"),
        fields.get("group"),
        training_mask(fields["split"], table.place) if "split" in fields else None,
        table.names_apart_from([*roles.values(), *np.concatenate(list(channels.values()))]),
    )


def _values(table: Table, columns: np.ndarray) -> list[np.ndarray]:
    """Return each row's numbers, as far as the row goes: one long series pads no others."""
    earliest_to_come = np.minimum.accumulate(columns[::-1])[::-1]
    lengths = np.searchsorted(earliest_to_come, table.rows.widths)
    rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    starts = lengths.cumsum() - lengths
    values = table.numbers(rows, columns[np.arange(len(rows)) - starts[rows]])
    return np.split(values, starts[1:])


def _time_columns(table: Table, taken: set[int]) -> dict[str, np.ndarray]:
    """Return each channel's columns in time order: t1, t2, ... or dates. The rest is metadata."""
    runs: dict[str, dict[int, str]] = defaultdict(dict)
    for column, name in enumerate(table.names):
        if column in taken or not table.plain_names[column] or len(name) > LONGEST_NAME:
            continue
        if DATE.search(name):
            runs["date"][column] = name
            continue
        name = YEAR_FIRST.sub(lambda date: re.sub(r"\D", "", date[0]), name)
        if parts := NUMBERED.fullmatch(name):
            runs[(parts[1] + parts[3]).strip(" _.").lower()][column] = parts[2]
    longest = max((len(runs[stem]) for stem in runs if not re.fullmatch(SENSOR, stem)), default=0)
    if longest < MIN_LENGTH:
        raise InputError(
            f"{table.source}: a table needs {MIN_LENGTH} or more numbered columns (t1, t2, ...), "
            "or a row for each time point, with columns named by --id and --time."
        )
    channels = {stem: run for stem, run in runs.items() if len(run) == longest}
    check_limit("channels", len(channels), table.source)
    used = {column for run in channels.values() for column in run}
    numbered = {column for run in runs.values() for column in run}
    first, last = min(used), max(used)
    for column in sorted(set(range(len(table.names))) - used - taken):
        name = table.names[column]
        is_alike = name.lower() in channels or column in numbered
        is_inside = first < column < last
        is_doubtful = is_inside or (is_alike and not table.counts_rows(column))
        if is_doubtful and any_match(table.column(column), LIKE_A_NUMBER):
            raise InputError(
                f"{table.source}: is column {shown(name)} a time point? Name it like "
                f"{shown(table.names[first])}, or move it to one end and name it without digits."
            )
    return {stem or "value": _in_time_order(table, stem, run) for stem, run in channels.items()}


def _in_time_order(table: Table, stem: str, run: dict[int, str]) -> np.ndarray:
    columns, times = np.array(list(run)), list(run.values())
    if stem and all(time[0] == "-" for time in times) and times[0] in ("-0", "-1"):
        times = [time[1:] for time in times]  # att-1, att-2: a hyphen, not a minus
    order, _ = time_order(
        pa.array(times),
        np.zeros(len(times)),
        lambda at: f"{table.source}, header of column {columns[at] + 1}",
    )
    return columns[order[::-1] if stem == "lag" else order]


def _shortened(labels: np.ndarray) -> np.ndarray:
    """Return the archive's old labels, such as 1.0000000e+00, as whole numbers."""
    distinct, class_of = np.unique(labels, return_inverse=True)
    if all(re.fullmatch(r"-?\d\.\d+e\+\d\d", x) and float(x).is_integer() for x in distinct):
        return np.array([str(int(float(label))) for label in distinct])[class_of]
    return labels
