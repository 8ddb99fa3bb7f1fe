"""Writing tables as CSV."""

import csv
import io
import re
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from helpers.system.files import replacing

FORMULA = re.compile(r"\s*[=+\-@]")
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def as_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    >>> as_text("=A1"), as_text("-1")
    ("'=A1", '-1')
    """
    return f"'{cell}" if FORMULA.match(cell) and not NUMBER.fullmatch(cell) else cell


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Write the whole file or none of it."""
    text = table.select_dtypes("str")
    table = table.assign(**{name: text[name].map(as_text, na_action="ignore") for name in text})
    header = io.StringIO()
    csv.writer(header, lineterminator="\n").writerow(table.columns)
    with replacing(path) as file:
        file.write(header.getvalue().encode())
        rows = pa.Table.from_pandas(table, preserve_index=False)
        pyarrow.csv.write_csv(rows, file, pyarrow.csv.WriteOptions(include_header=False))
