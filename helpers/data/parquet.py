"""Parquet files. Cells become text, so that one set of rules serves every kind of table."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import Rows, shown
from helpers.data.limits import check_limit
from helpers.data.table import Table
from helpers.errors import InputError


def read_parquet(path: Path) -> Table:
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path) as file:
            height, width = file.metadata.num_rows, file.metadata.num_columns
            check_limit("cells", height * width, str(path))
            if not height * width:
                raise InputError(f"{path}: the file is empty.")
            for field in file.schema_arrow:
                if pa.types.is_nested(field.type):
                    raise InputError(
                        f"{path}: column {shown(field.name)} must hold one value a cell."
                    )
            columns = file.read()
        cells = pa.concat_arrays([chunk for one in columns for chunk in _as_text(one).chunks])
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path}: not readable as Parquet ({shown(error)}).") from None
    row_by_row = cells.take(np.arange(len(cells), dtype=np.int32).reshape(width, -1).T.ravel())
    rows = Rows(row_by_row, np.arange(height) * width, np.full(height, width))
    names = [name.strip() for name in columns.column_names]
    return Table(str(path), names, rows, lambda row: f"{path}, row {row + 1}")


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_floating(column.type):
        column = column.cast(pa.float64())  # whose shortest spelling reads back exactly
        column = pc.if_else(pc.is_nan(column), None, column)
    return pc.utf8_trim_whitespace(column.cast(pa.string())).fill_null("")
