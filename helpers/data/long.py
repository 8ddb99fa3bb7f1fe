"""Long tables: a row is one time point of one series."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import any_match, nulled, shown, texts
from helpers.data.limits import check_limit
from helpers.data.recordings import Recordings
from helpers.data.table import ROLE_OF, Table, training_mask
from helpers.data.times import time_order
from helpers.errors import InputError

ROW_COUNTERS = {"", "index", "idx", "row", "rowid", "rownumber"}
STARTS_LIKE_A_NUMBER = r"^[-+−$€£(<>]*[.,]?\d"


def read_long(table: Table, roles: dict[str, int]) -> Recordings:
    ids = table.filled_column(roles["id"], "id").dictionary_encode()
    check_limit("series", len(ids.dictionary), table.source)
    return gather(table, roles, ids.indices.to_numpy(), texts(ids.dictionary))


def gather(table: Table, roles: dict[str, int], owner: np.ndarray, ids: np.ndarray) -> Recordings:
    """Collect rows into series. Row `r` belongs to the series named `ids[owner[r]]`."""
    lengths = np.bincount(owner)
    check_limit("points in one series", lengths.max(), table.source)
    fields = {
        role: _one_a_series(table, roles[role], role, owner, ids)
        for role in ("label", "group", "split")
        if role in roles
    }
    if "time" in roles:
        order, _ = time_order(
            table.filled_column(roles["time"], "time"),
            owner,
            lambda row: f"{table.place(row)}, id {shown(ids[owner[row]])}",
        )
    else:
        order = np.argsort(owner, kind="stable")
    others = [column for column in range(len(table.names)) if column not in roles.values()]
    check_limit("channels", len(others), table.source)
    columns = [column for column in others if _is_channel(table, column, order, owner)]
    names = tuple(table.names[column] for column in columns)
    if not names:
        raise InputError(f"{table.source}: no column holds numbers that vary within a series.")
    for name in {name for name in names if names.count(name) > 1}:
        raise InputError(f"{table.source}: two columns are named {shown(name)}.")
    values = table.numbers(np.tile(order, len(columns)), np.repeat(columns, len(order)))
    series = np.split(values.reshape(len(columns), -1), lengths.cumsum()[:-1], axis=1)
    found = Recordings(
        [np.ascontiguousarray(one) for one in series],
        fields.get("label", np.array([])),
        names if len(names) > 1 else ("value",),
        ids,
        fields.get("group"),
        ignored_columns=table.names_apart_from([*roles.values(), *columns]),
    )
    if "split" not in fields:
        return found
    is_train = training_mask(fields["split"], lambda at: f"{table.source}, id {shown(ids[at])}")
    return replace(found, is_train=is_train)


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


def _is_channel(table: Table, column: int, order: np.ndarray, owner: np.ndarray) -> bool:
    """Tell measurements from row counters, second clocks, notes and facts about a whole series."""
    name = table.plain_names[column]
    cells = table.rows.take(order, column)
    if name in ROW_COUNTERS or not any_match(cells, STARTS_LIKE_A_NUMBER):
        return False
    if name != "value" and _counts_rows(table, column):
        return False
    is_present = nulled(cells).is_valid().to_numpy(zero_copy_only=False)
    cells = cells.filter(is_present)
    same_series = np.diff(owner[order][is_present]) == 0
    changes = pc.not_equal(cells[1:], cells[:-1]).to_numpy(zero_copy_only=False)
    if not changes[same_series].any():
        return name == "value"
    if name in ROLE_OF or name in ("sample", "frame"):
        # Named like a clock or counter, yet T is a temperature unless it only ever rises.
        try:
            return not (np.diff(cells.cast(pa.float64()))[same_series] > 0).all()
        except pa.ArrowInvalid:
            return ROLE_OF.get(name) != "time" or name == "t"
    return True


def _counts_rows(table: Table, column: int) -> bool:
    cells = table.column(column)
    first = cells[0].as_py()
    return first in ("0", "1") and cells.equals(
        pa.array(np.arange(len(cells)) + int(first)).cast(pa.string())
    )
