"""Long tables: a row is one time point of one series."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import all_match, any_match, nulled, shown, texts
from helpers.data.grid import grid_steps, lay_out
from helpers.data.limits import check_limit
from helpers.data.recordings import Found
from helpers.data.table import ROLE_OF, Table, training_mask
from helpers.data.times import DATE_OR_CLOCK, TIME_OF_DAY, time_order
from helpers.errors import InputError

NEVER_CHANNELS = {"", "index", "idx", "row", "rowid", "rownumber", "id", "label", "class"}
LIKE_A_CLOCK = re.compile(r"time|elapsed|^(ms|millis|sample|frame)$")
NAMES_CHANNELS = re.compile(
    r"(channel|sensor|signal|variable|axis|kind|metric|parameter)(name|id)?"
)
STARTS_LIKE_A_NUMBER = r"^[-+−$€£(<>]*[.,]?\d"


def read_long(table: Table, roles: dict[str, int]) -> Found:
    ids = table.filled_column(roles["id"], "id").dictionary_encode()
    check_limit("series", len(ids.dictionary), table.source)
    return gather(table, roles, ids.indices.to_numpy(), texts(ids.dictionary))


def gather(table: Table, roles: dict[str, int], owner: np.ndarray, ids: np.ndarray) -> Found:
    """Collect rows into series. Row `r` belongs to the series named `ids[owner[r]]`."""
    check_limit("points in one series", np.bincount(owner).max(), table.source)
    fields = {
        role: _one_a_series(table, roles[role], role, owner, ids)
        for role in ("label", "group", "split")
        if role in roles
    }
    others = [column for column in range(len(table.names)) if column not in roles.values()]
    check_limit("channels", len(others), table.source)
    naming = [column for column in others if _names_channels(table, column, owner)][:1]
    channel, kinds = np.zeros(len(owner), dtype=int), [""]
    if naming:
        encoded = table.filled_column(naming[0], "channel").dictionary_encode()
        channel, kinds = encoded.indices.to_numpy(), encoded.dictionary.to_pylist()
    track = owner.astype(int) * len(kinds) + channel  # one channel of one series
    clocks = _time_columns(table, roles)
    if clocks:
        order, times = time_order(
            pc.binary_join_element_wise(*(table.filled_column(at, "time") for at in clocks), " "),
            track,
            lambda row: f"{table.place(row)}, id {shown(ids[owner[row]])}",
        )
    else:
        order, times = np.argsort(track, kind="stable"), np.empty(len(track))
        times[order] = np.arange(len(track)) - np.searchsorted(track[order], track[order])
    others = [column for column in others if column not in naming + clocks]
    columns = [at for at in others if _is_channel(table, at, order, track, timed=bool(clocks))]
    names = [f"{table.names[column]} {kind}".strip() for column in columns for kind in kinds]
    check_limit("channels", len(names), table.source)
    if not names:
        raise InputError(f"{table.source}: no column holds numbers that vary within a series.")
    for name in {name for name in names if names.count(name) > 1}:
        raise InputError(f"{table.source}: two columns are named {shown(name)}.")
    rows = np.arange(len(owner))
    values = table.numbers(np.tile(rows, len(columns)), np.repeat(columns, len(rows)))

    def place(series: int) -> str:
        return f"{table.source}, id {shown(ids[series])}"

    found = Found(
        lay_out(values.reshape(len(columns), -1), times, owner, channel, place),
        fields.get("label", np.array([])),
        ("value",) if len(names) == 1 else tuple(kinds if len(columns) == 1 else names),
        ids,
        fields.get("group"),
        ignored_columns=table.names_apart_from([*roles.values(), *naming, *clocks, *columns]),
    )
    if "split" not in fields:
        return found
    return replace(found, is_train=training_mask(fields["split"], place))


def _time_columns(table: Table, roles: dict[str, int]) -> list[int]:
    """Return the columns that spell the time: none, one, or a date and a time of day."""
    if "time" in roles:
        found = [roles["time"]]
    else:
        free = (column for column in range(len(table.names)) if column not in roles.values())
        found = [column for column in free if all_match(table.column(column), DATE_OR_CLOCK)]
        found = [column for column in found if len(table.column(column)[:2].unique()) == 2]
        if len(found) > 1:
            raise table.missing("time")
    if found and all_match(table.column(found[0]), TIME_OF_DAY):
        return [at for at, name in enumerate(table.plain_names) if name == "date"][:1] + found
    return found


def _names_channels(table: Table, column: int, owner: np.ndarray) -> bool:
    """Tell whether a column says which channel each row holds, so that a series has several."""
    name = table.plain_names[column]
    if not NAMES_CHANNELS.fullmatch(name):
        return False
    cells = table.column(column)
    may_be_numbered = name == "channel" or name.endswith("id")
    if not all_match(cells, r"^(\pL|\d{1,3}$)" if may_be_numbered else r"^\pL"):
        return False
    codes = cells.dictionary_encode().indices.to_numpy()
    return len(np.unique(owner.astype(int) * len(codes) + codes)) > owner.max() + 1


def _one_a_series(
    table: Table, column: int, role: str, owner: np.ndarray, ids: np.ndarray
) -> np.ndarray:
    """Return each series' one value in a column. It need not be typed on every row."""
    encoded = nulled(table.column(column), [""]).dictionary_encode()
    codes, distinct = encoded.indices.fill_null(-1).to_numpy(), encoded.dictionary
    chosen = np.full(len(ids), -1, dtype=codes.dtype)
    np.maximum.at(chosen, owner, codes)
    for row in np.flatnonzero((codes >= 0) & (codes != chosen[owner])):
        both = f"{shown(distinct[codes[row]])} and {shown(distinct[chosen[owner[row]]])}"
        raise InputError(f"{table.source}: id {shown(ids[owner[row]])} has two {role}s, {both}.")
    for id in ids[chosen < 0]:
        raise InputError(f"{table.source}: id {shown(id)} has no {role}.")
    return texts(distinct)[chosen]


def _is_channel(
    table: Table, column: int, order: np.ndarray, track: np.ndarray, *, timed: bool
) -> bool:
    """Tell measurements from row counters, second clocks, notes and facts about a whole series."""
    name = table.plain_names[column]
    cells = table.rows.take(order, column)
    if name in NEVER_CHANNELS or not any_match(cells, STARTS_LIKE_A_NUMBER):
        return False
    if name == "value":
        return True
    is_present = nulled(cells).is_valid().to_numpy(zero_copy_only=False)
    cells = cells.filter(is_present)
    same_track = np.diff(track[order][is_present]) == 0
    changes = pc.not_equal(cells[1:], cells[:-1]).to_numpy(zero_copy_only=False)
    if not changes[same_track].any() or table.counts_rows(column):
        return False
    try:
        steps = np.diff(pc.replace_substring(cells, ",", ".").cast(pa.float64()))[same_track]
    except pa.ArrowInvalid:
        return not all_match(cells, DATE_OR_CLOCK)
    if name in ROLE_OF:
        return not (steps > 0).all()  # "step" may count footsteps, unless it only ever rises
    if LIKE_A_CLOCK.search(name):
        return bool((steps < 0).any())
    return not timed or grid_steps(steps) is None
