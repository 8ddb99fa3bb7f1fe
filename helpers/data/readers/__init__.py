"""One parser a format. Each takes a file's bytes and its name for messages."""

import gzip
import zlib
from pathlib import Path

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
    if suffix == ".ts":
        return read_ts(content, source, options.missing_words)
    if suffix == ".arff":
        return read_arff(content, source, options.missing_words)
    is_text = suffix != ".parquet"
    table = read_delimited(content, source, of_words) if is_text else read_parquet(content, source)
    table.missing = options.missing_words
    return table


def _gunzipped(path: Path) -> bytes:
    with gzip.open(path) as file:
        check_limit("bytes", len(content := file.read(MOST["bytes"] + 1)), str(path))
    return content
