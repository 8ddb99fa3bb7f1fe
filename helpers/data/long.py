"""Long tables: a row is one time point of one series."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import all_match, encoded, nulled, share
from helpers.data.found import NONE, Found, Options, channel_names
from helpers.data.grid import grid_steps, lay_out, positions
from helpers.data.limits import check_limit
from helpers.data.table import ROLE_OF, Table, plain_name
from helpers.data.times import DATE_OR_CLOCK, TIME_OF_DAY, read_times
from helpers.data.windows import log_rows, unbroken_runs
from helpers.errors import InputError, shown

NEVER_CHANNELS = {"", "index", "idx", "row", "rowid", "rownumber", "id", "label", "class"}
LIKE_A_CLOCK = re.compile(r"time|elapsed|^(ms|millis|sample|frame)$")
NAMES_CHANNELS = r"(channel|sensor|signal|variable|axis|kind|metric|parameter)(name|id)?"
STARTS_LIKE_A_NUMBER = r"^[-+−$€£(<>]*[.,]?\d"
SAMPLE = 500  # cells that show whether a column holds numbers


def read_long(
    table: Table, roles: dict[str, int], ids: np.ndarray, owner: np.ndarray, options: Options
) -> Found:
    """Collect rows into series, or into unbroken runs. Row `r` belongs to `ids[owner[r]]`."""
    check_limit("series", len(ids), table.source)
    clocks = [] if options.time == NONE else _time_columns(table, roles)
    others = table.apart_from([*roles.values(), *clocks])
    check_limit("channels", len(others), table.source)
    kinds, kind = np.array([""]), np.zeros(len(owner), dtype=int)
    for column in [column for column in others if _names_channels(table, column, owner)][:1]:
        kinds, kind = encoded(table.filled(column, "channel"))
        others.remove(column)

    def place(series: int) -> str:
        return f"{table.source}, id {shown(ids[series])}" if ids[series] else table.source

    stamps, times = _times(table, clocks, owner * len(kinds) + kind)
    if options.window:
        recording, owner = unbroken_runs(table, roles, owner, times, len(kinds) > 1, options)
        ids = ids[recording]
    track = owner * len(kinds) + kind  # one channel of one series
    readable = [at for at in others if table.plain_names[at] not in NEVER_CHANNELS]
    order, clashes = _without_repeats([table.columns[at] for at in readable], times, track)
    for row in clashes:
        raise InputError(
            f"{table.place(row)}, id {shown(ids[owner[row]])}: time {shown(stamps[row])} occurs "
            "twice, with other values. To take the rows in the file's order, pass --time none."
        )
    columns, values = _measurements(table, readable, order, track, options, bool(clocks))
    position = positions(times, owner, place)
    found = Found(
        lay_out(values, position, owner, kind),
        _channel_names(table, columns, kinds.tolist()),
        roles={"id": ids},
        sources=table.sources(roles),
        ignored=tuple(table.names[column] for column in others if column not in columns),
        logs=log_rows(table, roles, owner, position, stamps) if options.window else [],
    )
    if repeats := len(table) - len(order):
        found.notes = (f"Rows dropped as exact repeats: {repeats}.",)
    for role in sorted({"label", "group", "split"} & set(roles)):
        cells = table.text(roles[role])
        found.roles[role], clashes = one_a_series(cells, owner)
        for row in [] if options.window else clashes:
            raise InputError(
                f"{place(owner[row])} has two {role}s, {shown(cells[row])} and "
                f"{shown(found.roles[role][owner[row]])}. Cut a running log with --window N."
            )
    for column in sorted(set(others) - set(columns)):
        chosen, clashes = one_a_series(table.text(column), owner)
        if not len(clashes):
            found.attributes[table.names[column]] = chosen
    return found


def _times(table: Table, clocks: list[int], track: np.ndarray) -> tuple[pa.Array, np.ndarray]:
    """Return each row's time as typed, and as a number. Without a clock, rows are counted."""
    if clocks:
        stamps = pc.binary_join_element_wise(*(table.filled(at, "time") for at in clocks), " ")
        return stamps, read_times(stamps, track, table.place, twice=True)
    order, times = np.argsort(track, kind="stable"), np.empty(len(track))
    times[order] = np.arange(len(track)) - np.searchsorted(track[order], track[order])
    return pa.array(np.arange(len(track)) + 1), times


def _without_repeats(
    columns: list[pa.Array], times: np.ndarray, track: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows in order, one for each time, and those that repeat a time but differ."""
    order = np.lexsort((times, track))
    is_repeat = np.r_[False, (np.diff(times[order]) == 0) & (np.diff(track[order]) == 0)]
    repeats, originals = order[is_repeat], order[np.roll(is_repeat, -1)]
    differs = np.zeros(len(repeats), dtype=bool)
    for cells in columns:
        differs |= _differ(cells.take(repeats), cells.take(originals))
    return order[~is_repeat], repeats[differs]


def _channel_names(table: Table, columns: list[int], kinds: list[str]) -> tuple[str, ...]:
    if len(kinds) > 1 == len(columns):
        return tuple(kinds)
    names = [f"{table.names[column]} {kind}".strip() for column in columns for kind in kinds]
    check_limit("channels", len(names), table.source)
    for name in {name for name in names if names.count(name) > 1}:
        raise InputError(f"{table.source}: two columns are named {shown(name)}.")
    return tuple(names) if table.has_header and names != ["0"] else channel_names(len(names))


def _time_columns(table: Table, roles: dict[str, int]) -> list[int]:
    """Return the columns that spell the time: none, one, or a date and a time of day."""
    found = [roles["time"]] if "time" in roles else []
    for column in [] if found else set(range(len(table.names))) - set(roles.values()):
        head = table.columns[column][:SAMPLE].cast(pa.string())
        if all_match(head, DATE_OR_CLOCK) and len(head[:2].unique()) == 2:
            found.append(column)
    if len(found) > 1:
        raise InputError(f"{table.source}: several columns hold times. Choose with --time.")
    if found and all_match(table.text(found[0]), TIME_OF_DAY):
        return [at for at, name in enumerate(table.plain_names) if name == "date"][:1] + found
    return found


def _names_channels(table: Table, column: int, owner: np.ndarray) -> bool:
    """Tell whether a column says which channel each row holds, so that a series has several."""
    if not re.fullmatch(NAMES_CHANNELS, name := table.plain_names[column]):
        return False
    cells, may_be_numbered = table.text(column), name == "channel" or name.endswith("id")
    is_names = all_match(cells, r"^(\pL|\d{1,3}$)" if may_be_numbered else r"^\pL")
    return is_names and len(one_a_series(cells, owner)[1]) > 0


def one_a_series(cells: pa.Array, owner: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each series' value, which need not be typed on every row, and rows that differ."""
    coded = nulled(cells, [""]).dictionary_encode()
    codes, chosen = coded.indices.fill_null(-1).to_numpy(), np.full(owner.max() + 1, -1, np.int32)
    np.maximum.at(chosen, owner, codes)
    values = coded.dictionary.take(pa.array(chosen, mask=chosen < 0)).fill_null("").to_pylist()
    return np.array(values, dtype=str), np.flatnonzero((codes >= 0) & (codes != chosen[owner]))


def _differ(cells: pa.Array, others: pa.Array) -> np.ndarray:
    return pc.not_equal(cells, others).fill_null(False).to_numpy(zero_copy_only=False)


def _measurements(
    table: Table,
    others: list[int],
    order: np.ndarray,
    track: np.ndarray,
    options: Options,
    timed: bool,
) -> tuple[list[int], np.ndarray]:
    """Tell channels from notes, facts about a whole series, row counters and second clocks."""
    expected = {plain_name(name) for name in ["value", *options.channels]}
    wanted, columns = {at for at in others if table.plain_names[at] in expected}, []
    for column in others:
        cells = nulled(table.columns[column].take(order))
        tracks, cells = track[order[cells.is_valid().to_numpy(False)]], cells.drop_null()
        sample = cells[:: len(cells) // SAMPLE + 1].cast(pa.string())
        if share(sample, STARTS_LIKE_A_NUMBER) > 0.5 and not all_match(sample, DATE_OR_CLOCK):
            varies = (_differ(cells[1:], cells[:-1]) & (np.diff(tracks) == 0)).any()
            if varies or column in wanted:
                columns.append(column)
    kept, values = [], table.numbers(columns) if columns else np.empty(0)
    for at, (column, own) in enumerate(zip(columns, values, strict=True)):
        name, rows = table.plain_names[column], order[~np.isnan(own[order])]
        steps = np.diff(own[rows])[np.diff(track[rows]) == 0]
        if name in ROLE_OF:
            is_clock = (steps > 0).all()  # "step" may count footsteps, unless it only ever rises
        elif LIKE_A_CLOCK.search(name):
            is_clock = (steps >= 0).all()
        else:
            is_clock = bool(timed or options.window) and grid_steps(steps) is not None
        is_counter = own[0] in (0, 1) and (np.diff(own) == 1).all()
        if column in wanted or not (is_clock or is_counter):
            kept.append(at)
    if not kept:
        raise InputError(f"{table.source}: no column holds numbers that vary within a series.")
    return [columns[at] for at in kept], values[kept]
