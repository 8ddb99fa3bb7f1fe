"""Parquet files. Cells become text, so that one set of rules serves every kind of table."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import Rows, shown
from helpers.data.limits import check_limit
from helpers.data.table import ROLE_OF, Table, plain_name
from helpers.errors import InputError

LISTS = (pa.ListType, pa.LargeListType, pa.FixedSizeListType)


def read_parquet(path: Path) -> Table:
    """Return the table, with a column of lists spread over numbered columns."""
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path) as file:
            height, width = file.metadata.num_rows, file.metadata.num_columns
            check_limit("cells", height * width, str(path))
            if not height * width:
                raise InputError(f"{path}: the file is empty.")
            columns = file.read()
        names: list[str] = []
        parts = []
        for name, column in zip(columns.column_names, columns.columns, strict=True):
            name, values = name.strip(), column.combine_chunks()
            if isinstance(values.type, LISTS) and ROLE_OF.get(plain_name(name)) != "time":
                length = pc.max(values.value_lengths()).as_py() or 1
                check_limit("cells", height * (len(names) + length), str(path))
                lists = values.cast(pa.list_(values.type.value_type))
                padded = pc.list_slice(lists.fill_null([]), 0, length, return_fixed_size_list=True)
                by_column = np.arange(height * length).reshape(height, length).T.ravel()
                values = padded.flatten().take(by_column)
                names += [f"{name}_{step}" for step in range(length)]
            else:
                names.append(name)
            if pa.types.is_nested(values.type):
                raise InputError(f"{path}: column {shown(name)} must hold one value a cell.")
            parts.append(_as_text(values))
        cells, width = pa.concat_arrays(parts), len(names)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path}: not readable as Parquet ({shown(error)}).") from None
    row_by_row = cells.take(np.arange(len(cells), dtype=np.int32).reshape(width, -1).T.ravel())
    rows = Rows(row_by_row, np.arange(height) * width, np.full(height, width))
    return Table(str(path), names, rows, lambda row: f"{path}, row {row + 1}")


def _as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_floating(column.type):
        column = column.cast(pa.float64())  # whose shortest spelling reads back exactly
        column = pc.if_else(pc.is_nan(column), None, column)
    return pc.utf8_trim_whitespace(column.cast(pa.string())).fill_null("")
