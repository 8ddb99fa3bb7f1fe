"""Long tables: a row is one time point of one series."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import all_match, encoded, extremes, share, varies
from helpers.data.found import Found, Options, channel_names
from helpers.data.grid import grid_steps, lay_out, positions
from helpers.data.limits import check_limit
from helpers.data.table import ROLE_OF, Table, plain_name
from helpers.data.times import DATE_OR_CLOCK, TIME_OF_DAY, read_times
from helpers.data.windows import log_rows, unbroken_runs
from helpers.errors import InputError, shown

NEVER_CHANNELS = {"index", "idx", "row", "rowid", "rownumber", "id", "label", "class"}
LIKE_A_CLOCK = re.compile(r"time|elapsed|^(ms|millis|sample|frame)$")
NAMES_CHANNELS = r"(channel|sensor|signal|variable|axis|kind|metric|parameter)(name|id)?"
STARTS_LIKE_A_NUMBER = r"^[-+−$€£(<>]*[.,]?\d"
SAMPLE = 500  # cells that show what a column holds


def read_long(table: Table, ids: np.ndarray, owner: np.ndarray, options: Options) -> Found:
    """Collect rows into series, or into unbroken runs. Row `r` belongs to `ids[owner[r]]`."""
    check_limit("series", len(ids), table.source)
    check_limit("channels", len(table.free), table.source)
    kinds, kind = _channel_of_rows(table, owner)
    stamps, times = _times(table, owner * len(kinds) + kind, options)
    if options.window:
        recording, owner = unbroken_runs(table, owner, times, len(kinds) > 1, options)
        ids = ids[recording]
    track = owner * len(kinds) + kind  # one channel of one series

    def place(series: int) -> str:
        return f"{table.source}, id {shown(ids[series])}" if ids[series] else table.source

    readable = [at for at in table.free if table.plain_names[at] not in NEVER_CHANNELS]
    rows = table.frame(readable, track=track, time=times)
    is_repeat = rows.duplicated(["track", "time"]).to_numpy()
    for row in np.flatnonzero(is_repeat & ~rows.duplicated()) if is_repeat.any() else []:
        whose = f", id {shown(ids[owner[row]])}" if ids[owner[row]] else ""
        raise InputError(
            f"{table.place(row)}{whose}: time {shown(stamps[row])} occurs "
            "twice, with other values. To take the rows in the file's order, pass --time none."
        )
    order = np.lexsort((times, track))
    values = _measurements(table, readable, order[~is_repeat[order]], track, options)
    position = positions(times, owner, place)
    series = lay_out(np.array(list(values.values())), position, owner, kind)
    channels = _channel_names(table, list(values), kinds.tolist())
    found = Found(series, channels, {"id": ids}, table.sources)
    if options.window:
        found.logs = log_rows(table, owner, position, stamps)
    if repeats := is_repeat.sum():
        found.notes = (f"Rows dropped as exact repeats: {repeats}.",)
    for role in sorted({"label", "group", "split"} & set(table.roles)):
        found.roles[role], other = extremes(table.text(table.roles[role]), owner)
        for at in [] if options.window else np.flatnonzero(found.roles[role] != other):
            both = f"two {role}s, {shown(found.roles[role][at])} and {shown(other[at])}"
            raise InputError(f"{place(at)} has {both}. Cut a running log with --window N.")
    for column in (column for column in table.free if column not in values):
        found.ignored += (table.names[column],)
        if not varies(table.text(column), owner):
            found.attributes[table.names[column]] = extremes(table.text(column), owner)[0]
    return found


def _channel_of_rows(table: Table, owner: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the names of the channels that lie in rows, and each row's number among them."""
    for column in sorted(set(table.named(NAMES_CHANNELS)) & set(table.free)):
        cells, name = table.text(column), table.plain_names[column]
        may_be_numbered = name == "channel" or name.endswith("id")
        is_names = all_match(cells, r"^(\pL|\d{1,3}$)" if may_be_numbered else r"^\pL")
        if is_names and varies(cells, owner):
            table.roles["channel"] = column
            return encoded(table.filled(column, "channel"))
    return np.array([""]), np.zeros(len(owner), dtype=int)


def _times(table: Table, track: np.ndarray, options: Options) -> tuple[pa.Array, np.ndarray]:
    """Return each row's time as typed, and as a number. Without a clock, rows are counted."""
    for column in [] if "time" in table.roles or options.time else _like_times(table):
        if table.roles.setdefault("time", column) != column:
            raise InputError(f"{table.source}: several columns hold times. Choose with --time.")
    if "time" not in table.roles:
        counts = table.frame([], track=track).groupby("track").cumcount()
        return pa.array(np.arange(len(track)) + 1), counts.to_numpy(float)
    stamps = table.filled(table.roles["time"], "time")
    for column in table.named("date")[:1] if all_match(stamps, TIME_OF_DAY) else []:
        table.roles["date"] = column
        stamps = pc.binary_join_element_wise(table.filled(column, "time"), stamps, " ")
    return stamps, read_times(stamps, track, table.place, twice=True)


def _like_times(table: Table) -> list[int]:
    """Return the columns without a role, an unnamed index included, whose dates or clocks run."""
    others = [at for at in range(len(table.names)) if at not in table.roles.values()]
    heads = {at: table.columns[at][:SAMPLE].cast(pa.string()) for at in others}
    running = [at for at in others if len(heads[at][:2].unique()) == 2]
    return [at for at in running if all_match(heads[at], DATE_OR_CLOCK)]


def _channel_names(table: Table, columns: list[int], kinds: list[str]) -> tuple[str, ...]:
    if len(kinds) > 1 == len(columns):
        return tuple(kinds)
    names = [f"{table.names[column]} {kind}".strip() for column in columns for kind in kinds]
    check_limit("channels", len(names), table.source)
    for name in {name for name in names if names.count(name) > 1}:
        raise InputError(f"{table.source}: two columns are named {shown(name)}.")
    return tuple(names) if table.has_header and names != ["0"] else channel_names(len(names))


def _measurements(
    table: Table, columns: list[int], order: np.ndarray, track: np.ndarray, options: Options
) -> dict[int, np.ndarray]:
    """Tell channels from notes, facts about a whole series, row counters and second clocks."""
    expected = {plain_name(name) for name in ["value", *options.channels]}
    wanted = {at for at in columns if table.plain_names[at] in expected}
    columns = [at for at in columns if _holds_numbers(table.measured(at).drop_null())]
    columns = [at for at in columns if at in wanted or varies(table.measured(at), track)]
    is_timed, kept = bool("time" in table.roles or options.window), {}
    for column, values in zip(columns, table.numbers(columns) if columns else [], strict=True):
        name, rows = table.plain_names[column], order[~np.isnan(values[order])]
        steps = np.diff(values[rows])[np.diff(track[rows]) == 0]
        if name in ROLE_OF:
            is_clock = (steps > 0).all()  # "step" may count footsteps, unless it only ever rises
        elif LIKE_A_CLOCK.search(name):
            is_clock = (steps >= 0).all()
        else:
            is_clock = is_timed and grid_steps(steps) is not None
        is_counter = values[0] in (0, 1) and (np.diff(values) == 1).all()
        if column in wanted or not (is_clock or is_counter):
            kept[column] = values
    if not kept:
        raise InputError(f"{table.source}: no column holds numbers that vary within a series.")
    return kept


def _holds_numbers(cells: pa.Array) -> bool:
    sample = cells[:: len(cells) // SAMPLE + 1].cast(pa.string())
    return share(sample, STARTS_LIKE_A_NUMBER) > 0.5 and not all_match(sample, DATE_OR_CLOCK)
