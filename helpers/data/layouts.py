"""Telling how a file is laid out, or refusing with the option for each way to read it."""

import re
from pathlib import Path

import numpy as np

from helpers.data import headerless
from helpers.data.cells import encoded
from helpers.data.found import NONE, Found, Options
from helpers.data.long import one_a_series, read_long
from helpers.data.readers import parse, unpacked
from helpers.data.table import Table
from helpers.data.wide import SENSOR, TIME_WORD, Runs, numbered_runs, read_wide
from helpers.errors import InputError, listed
from helpers.series import MIN_LENGTH

RECORDINGS = {"rec", "recording", "series"}  # numbered columns that are whole series


def read_file(path: Path, options: Options) -> Found:
    table = parse(path, options)
    if isinstance(table, Found):
        options.refuse(path, "window", *([] if options.labels else ["label", "id", "time"]))
        return table
    roles = table.find_roles(options)
    if not table.has_header:
        roles = headerless.complete(table, roles, path, options)
    runs = numbered_runs(table, roles) if table.has_header else {}
    if _is_wide(table, roles, runs, options):
        options.refuse(f"{path}, where a row is a series", "window")
        roles.pop("time", None)
        if roles.get("id") == roles.get("group"):
            roles.pop("id", None)
        return read_wide(table, roles, runs, options)
    if "id" in roles:
        ids, owner = encoded(table.filled(roles["id"], "id"))
        if not ("time" in roles or options.time or options.window):
            roles["time"] = _counter(table, roles, owner)
        return read_long(table, roles, ids, owner, options)
    if not (options.window or options.predicting or options.labels):
        raise _no_series(table, roles)
    name = "" if options.window else unpacked(path).stem
    found = read_long(table, roles, np.array([name]), np.zeros(len(table), int), options)
    if options.window or not _columns_are_series(found.channels, options):
        return found
    series, ids = list(found.series[0][:, None]), np.array(found.channels)
    return Found(series, ("value",), {"id": ids}, ignored=found.ignored, notes=found.notes)


def _is_wide(table: Table, roles: dict[str, int], runs: Runs, options: Options) -> bool:
    is_timed = any(re.fullmatch(TIME_WORD, stem) for stem in runs)
    if options.time not in (None, NONE) or (options.window and ("time" in roles or not is_timed)):
        return False
    if not table.has_header:
        is_recording = len(table.names) < MIN_LENGTH or len(options.channels) > 1 < len(table)
        return not (options.predicting and is_recording)
    if "time" not in roles or not runs:
        may_be_turned = "label" not in roles and not table.source.endswith(".parquet")
        return bool(set(runs) - RECORDINGS if may_be_turned else runs)
    # The time column may only say when each row's whole series was recorded.
    if "id" in roles:
        return len(table.columns[roles["id"]].unique()) == len(table)
    is_date = table.plain_names[roles["time"]] == "date"
    return is_timed or (is_date and ("label" in roles or "" in runs))


def _columns_are_series(names: tuple[str, ...], options: Options) -> bool:
    """Tell one series a column from one recording of several channels."""
    if options.channels:
        return len(options.channels) == 1 < len(names) and options.channels[0] not in names
    stem, *others = {re.sub(r"[\W_]*\d+$", "", name.lower()) for name in names}
    is_numbered = len(names) >= MIN_LENGTH or stem in RECORDINGS
    return len(names) > 1 and bool(
        options.labels or (is_numbered and not others and not re.fullmatch(f"{SENSOR}|lead", stem))
    )


def _counter(table: Table, roles: dict[str, int], owner: np.ndarray) -> int:
    """Return a column that counts the rows of each series, to serve as its time."""
    order = np.argsort(owner, kind="stable")
    for column in table.apart_from(roles.values()):
        steps = table.steps(column, order)
        steps = steps[np.diff(owner[order])[: len(steps)] == 0]
        if len(steps) and (steps == 1).all():
            return column
    raise _no_series(table, roles)


def _no_series(table: Table, roles: dict[str, int]) -> InputError:
    """Refuse a table that is not wide, and whose rows nothing gathers or orders."""
    free = table.apart_from(roles.values())
    if "id" in roles:
        names = listed([table.names[at] for at in free])
        return InputError(
            f"{table.source}: ids repeat, but there is no time column. Name it with --time, from "
            f"{names}, or keep the order of the rows with --time none."
        )
    ids = listed([table.names[at] for at in free if _could_be_id(table, at, roles.get("label"))])
    ways = ["cut a running log with --window N"]
    if "label" not in roles:
        ways.insert(0, "read one series a column with --labels FILE")
    if ids or "time" not in roles:
        needed = "--id" if "time" in roles else "--id and --time"
        ways.insert(0, f"gather rows into series with {needed}" + f" (ids: {ids}?)" * bool(ids))
    return InputError(
        f"{table.source}: no id column, and no {MIN_LENGTH} or more time points (t1, t2, ...) in "
        f"a row. You can {', or '.join(ways)}."
    )


def _could_be_id(table: Table, column: int, label: int | None) -> bool:
    distinct, owner = encoded(table.text(column))
    has_one_label = label is None or not len(one_a_series(table.text(label), owner)[1])
    return has_one_label and 1 < len(distinct) <= len(table) / MIN_LENGTH
