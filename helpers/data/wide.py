"""Wide tables: a row is a series."""

import re
from collections import defaultdict

import numpy as np
import pyarrow as pa

from helpers.data.cells import encoded, share
from helpers.data.found import Found, Options
from helpers.data.limits import check_limit
from helpers.data.table import Table
from helpers.data.times import read_times
from helpers.errors import InputError, shown
from helpers.series import MIN_LENGTH

Runs = dict[str, dict[int, str]]  # a name without its number -> column -> time

MONTH = r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
DATE = re.compile(rf"^\d+([-/:]\d|\.\d+\.\d)|{MONTH}[a-z]*\W+\d|\d\W+{MONTH}", re.IGNORECASE)
SENSOR = r"(?:ch|chan|channel|sensor|electrode)"  # numbered, but not by time
NUMBERED = re.compile(rf"(?is)(.*?)([-+]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)(\D*|_{SENSOR}\d+)")
UNIT = r"(?:[yqmwdh]|year|quarter|month|week|wk|day|hour|hr|min|minute)"
# One time in two or three numbers: X2024.01.31, 2024M01, 2018Q1, d1_h0
NESTED = re.compile(
    rf"(?i)((?:19|20)\d\d(?=[-_. qmw])|(?<![a-z]){UNIT}_?\d+(?=[-_ ]?{UNIT}))"
    rf"[-_. ]?(?:{UNIT}_?)?(\d\d?)(?:[-_.](\d\d))?$"
)
TIME_WORD = rf"t|time|timestep|step|lag|date|{UNIT}"
LONGEST_NAME = 100


def numbered_runs(table: Table, roles: dict[str, int]) -> Runs:
    """Return the longest runs of numbered or dated columns, if long enough to be series."""
    runs: Runs = defaultdict(dict)
    for column in table.apart_from(roles.values()):
        name = table.names[column][:LONGEST_NAME]
        if DATE.search(name):
            runs["date"][column] = name
            continue
        name = re.sub(r"(?i)^(q[1-4])\W?_?(\d{4})$", r"\2\1", name)
        if parts := NUMBERED.fullmatch(NESTED.sub(_as_one_number, name)):
            runs[(parts[1] + parts[3]).strip(" _.").lower()][column] = parts[2]
    longest = max((len(runs[stem]) for stem in runs if not re.fullmatch(SENSOR, stem)), default=0)
    chosen = {stem: run for stem, run in runs.items() if len(run) == longest >= MIN_LENGTH}
    for column, name in enumerate(map(str.lower, table.names)):
        run = chosen.get(name, {})
        if "-1" in run.values() and "0" not in run.values() and re.search(r"(\b|_)t\)?$", name):
            run[column] = "0"  # t follows t-1
    return chosen


def _as_one_number(parts: re.Match[str]) -> str:
    return "".join(re.sub(r"\D", "", part).zfill(2) for part in parts.groups(""))


def read_wide(table: Table, roles: dict[str, int], runs: Runs, options: Options) -> Found:
    check_limit("series", len(table), table.source)
    check_limit("points in one series", len(table.names), table.source)
    check_limit("channels", len(runs), table.source)
    found = Found([], tuple(runs), sources=table.sources(roles))
    for role, column in roles.items():
        cells = table.text(column) if options.predicting else table.filled(column, role)
        distinct, codes = encoded(cells)
        found.roles[role] = distinct[codes]
        if role == "id" and len(distinct) < len(codes):
            row = int(np.argmax(codes != np.arange(len(codes))))
            raise InputError(
                f"{table.place(row)}: id {shown(cells[row])} occurs twice. If a row is one time "
                "point, name the time column with --time; if ids are subjects, use --group."
            )
    if table.has_header:
        columns = [at for stem, run in runs.items() for at in _in_time_order(table, stem, run)]
        left_out = table.apart_from([*roles.values(), *columns])
        _refuse_strays(table, left_out, columns, runs)
        found.attributes = {table.names[at]: table.words(at) for at in left_out}
        found.ignored = tuple(found.attributes)
    else:
        columns = table.apart_from(roles.values())
        if not columns:
            raise InputError(f"{table.source}: no column is left for the values.")
        if columns[-1] - columns[0] >= len(columns):
            raise InputError(
                f"{table.source}: there is no header, and column {columns[0] + 1} stands apart "
                "from the other values. Name it with --id or --group, or add a header."
            )
    if len(runs) < 2 and re.fullmatch(rf".{{0,3}}|{TIME_WORD}|.*lag.*", "".join(runs)):
        found.channels = ("value",)
    values = np.ascontiguousarray(table.numbers(columns).T)
    found.series = list(values.reshape(len(table), len(found.channels), -1))
    return found


def _refuse_strays(table: Table, left_out: list[int], used: list[int], runs: Runs) -> None:
    """Refuse a column of numbers that lies among the time points, or is named much like them."""
    first, last = min(used), max(used)
    for column in left_out:
        name = table.names[column]
        is_alike = name.lower() in runs or re.search(r"\d", name)
        is_doubtful = first < column < last or (is_alike and not table.counts_rows(column))
        if is_doubtful and share(table.text(column), r"^[-+.,]*\d[-+.,\deE]*$"):
            raise InputError(
                f"{table.source}: is column {shown(name)} a time point? Name it like "
                f"{shown(table.names[first])}, or move it to one end and name it without digits."
            )


def _in_time_order(table: Table, stem: str, run: dict[int, str]) -> list[int]:
    columns, times = np.array(list(run)), list(run.values())
    is_hyphen = stem and all(time[0] == "-" for time in times) and times[0] in ("-0", "-1")
    if is_hyphen and stem == "t":
        raise InputError(f"{table.source}: does t-2 come before t-1? If so, write lag2; else t2.")
    is_lag = re.search(r"(?<![a-z])lag(?![a-z])|(?<![a-z])ago$|minus$", stem)
    if is_lag or (is_hyphen and not stem.endswith("(t)")):
        times = [time.lstrip("-") for time in times]  # att-1, att-2: a hyphen, not a minus
    order = read_times(
        pa.array(times),
        np.zeros(len(times)),
        lambda at: f"{table.source}, header of column {columns[at] + 1}",
    ).argsort()
    return columns[order[::-1] if is_lag else order].tolist()
