"""One parser a format. Each takes a file's bytes and its name for messages."""

import gzip
import zlib
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.found import Found, Options
from helpers.data.limits import MOST, check_limit
from helpers.data.readers.arff import read_arff
from helpers.data.readers.delimited import read_delimited
from helpers.data.readers.parquet import read_parquet
from helpers.data.readers.ts import read_ts
from helpers.data.readers.xlsx import as_csv
from helpers.data.table import Table
from helpers.errors import InputError

SUFFIXES = [".ts", ".tsv", ".csv", ".txt", ".parquet", ".arff", ".xlsx"]  # in order of preference


def unpacked(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def parse(path: Path, options: Options, *, of_words: bool = False) -> Table | Found:
    """Return a table or, from formats that say what a series is, the series."""
    suffix, source = unpacked(path).suffix.lower(), str(path)
    if suffix not in SUFFIXES or not path.is_file():
        cause = f"unknown file type. Use {', '.join(SUFFIXES)}" if path.exists() else "no such file"
        raise InputError(f"{path}: {cause}.")
    check_limit("bytes", path.stat().st_size, source)
    try:
        content = path.read_bytes() if path == unpacked(path) else _gunzipped(path)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{path}: not readable as gzip. Is it cut off?") from None
    if suffix == ".xlsx":
        content = as_csv(content, source, options.sheet)
    own = {".ts": read_ts, ".arff": read_arff, ".parquet": read_parquet}.get(suffix)
    parsed = own(content, source) if own else read_delimited(content, source, of_words=of_words)
    if isinstance(parsed, Table) and options.missing_words:
        words = pa.array([word for word in options.missing_words if not word[-1:].isdigit()], "str")
        for at, cells in enumerate(parsed.columns):
            if cells.type == pa.string():
                parsed.columns[at] = pc.if_else(pc.is_in(cells, words), "", cells)
    return parsed


def _gunzipped(path: Path) -> bytes:
    with gzip.open(path) as file:
        check_limit("bytes", len(content := file.read(MOST["bytes"] + 1)), str(path))
    return content
