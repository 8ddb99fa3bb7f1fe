"""Telling how a file is laid out, or refusing with the option for each way to read it."""

import re
from pathlib import Path

import numpy as np

from helpers.data import headerless
from helpers.data.cells import encoded, varies
from helpers.data.found import NONE, Found, Options
from helpers.data.long import read_long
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
    table.find_roles(options)
    if not table.has_header:
        table.roles |= headerless.plain_roles(table, path, options)
    roles, runs = table.roles, numbered_runs(table) if table.has_header else {}
    if _is_wide(table, runs, options):
        options.refuse(f"{path}, where a row is a series", "window")
        roles.pop("time", None)
        if roles.get("id") == roles.get("group"):
            roles.pop("id", None)
        return read_wide(table, runs, options)
    if "id" in roles:
        ids, owner = encoded(table.filled(roles["id"], "id"))
        if not ("time" in roles or options.time or options.window):
            roles["time"] = _counter(table, owner)
        return read_long(table, ids, owner, options)
    if not (options.window or options.predicting or options.labels):
        raise _no_series(table)
    name = "" if options.window else unpacked(path).stem
    found = read_long(table, np.array([name]), np.zeros(len(table), int), options)
    if options.window or not _columns_are_series(found.channels, options):
        return found
    series, ids = list(found.series[0][:, None]), np.array(found.channels)
    return Found(series, ("value",), {"id": ids}, ignored=found.ignored, notes=found.notes)


def _is_wide(table: Table, runs: Runs, options: Options) -> bool:
    roles, is_timed = table.roles, any(re.fullmatch(TIME_WORD, stem) for stem in runs)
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


def _counter(table: Table, owner: np.ndarray) -> int:
    """Return a column that counts the rows of each series, to serve as its time."""
    order = np.argsort(owner, kind="stable")
    for column in table.free:
        steps = table.steps(column, order)
        if set(steps[np.diff(owner[order])[: len(steps)] == 0]) == {1}:
            return column
    raise InputError(
        f"{table.source}: ids repeat, but there is no time column. Name it with --time, from "
        f"{listed([table.names[at] for at in table.free])}, or keep their order with --time none."
    )


def _no_series(table: Table) -> InputError:
    """Refuse a table that is not wide, and whose rows nothing gathers."""
    ids = listed([table.names[at] for at in table.free if _could_be_id(table, at)])
    needed = "--id" if "time" in table.roles else "--id and --time"
    needed += f" (ids: {ids}?)" if ids else ""
    can_work = {
        f"gather rows into series with {needed}": ids or "time" not in table.roles,
        "read one series a column with --labels FILE": "label" not in table.roles,
        "cut a running log with --window N": True,
    }
    return InputError(
        f"{table.source}: no id column, and no {MIN_LENGTH} or more time points (t1, t2, ...) in "
        f"a row. You can {', or '.join(filter(can_work.get, can_work))}."
    )


def _could_be_id(table: Table, column: int) -> bool:
    distinct, owner = encoded(table.text(column))
    labels = table.text(table.roles.get("label", column))
    return 1 < len(distinct) <= len(table) / MIN_LENGTH and not varies(labels, owner)
