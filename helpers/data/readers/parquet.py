"""Parquet files. Numbers stay numbers, and other cells become text."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import spread
from helpers.data.limits import check_limit
from helpers.data.table import ROLE_OF, Table, plain_name
from helpers.errors import InputError, shown

LISTS = (pa.ListType, pa.LargeListType, pa.FixedSizeListType)


def read_parquet(content: bytes, source: str) -> Table:
    """Return the table, with a column of lists spread over numbered columns."""
    from pyarrow.parquet import ParquetFile

    names: list[str] = []
    columns = []
    try:
        file = ParquetFile(pa.BufferReader(content))
        parts = map(file.metadata.row_group, range(file.num_row_groups))
        cells = sum(part.column(at).num_values for part in parts for at in range(part.num_columns))
        check_limit("cells", cells, source)
        if not cells:
            raise InputError(f"{source}: the file is empty.")
        table = file.read()
        for name, column in zip(map(str.strip, table.column_names), table.columns, strict=True):
            values = column.combine_chunks()
            if isinstance(values.type, LISTS) and ROLE_OF.get(plain_name(name)) != "time":
                lists = values.cast(pa.list_(pa.float64()))
                length = pc.max(lists.value_lengths()).as_py() or 1
                check_limit("cells", len(table) * (len(names) + length), source)
                names += [f"{name}_{step}" for step in range(length)]
                columns += spread(lists, np.arange(len(table)), length, np.nan)
            elif pa.types.is_nested(values.type):
                raise InputError(f"{source}: column {shown(name)} must hold one value a cell.")
            else:
                names.append(name)
                columns.append(_plain(values))
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{source}: not readable as Parquet ({shown(error)}).") from None
    return Table(source, names, columns, lambda row: f"{source}, row {row + 1}")


def _plain(column: pa.Array) -> pa.Array:
    if pa.types.is_floating(column.type):
        return pa.array(column.cast(pa.float64()).to_numpy(zero_copy_only=False), from_pandas=True)
    if pa.types.is_integer(column.type):
        return column
    return pc.utf8_trim_whitespace(column.cast(pa.string())).fill_null("")
