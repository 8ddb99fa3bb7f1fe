"""Reading one file, whatever its format and layout."""

from dataclasses import replace
from pathlib import Path

from helpers.data.arff import read_arff
from helpers.data.cells import all_match, any_match, nulled
from helpers.data.delimited import read_delimited
from helpers.data.limits import check_limit
from helpers.data.long import read_long
from helpers.data.parquet import read_parquet
from helpers.data.recordings import Found
from helpers.data.table import Options, Table
from helpers.data.ts import read_ts
from helpers.data.wide import read_wide
from helpers.errors import InputError

TABLE_READERS = {
    ".tsv": read_delimited,
    ".csv": read_delimited,
    ".txt": read_delimited,
    ".parquet": read_parquet,
}
SUFFIXES = [".ts", *TABLE_READERS, ".arff"]  # in order of preference
FRACTION = r"[.,]\d*[1-9]"
TEXT_OR_WHOLE = r"^(\pL.*|-?\d+([.,]0*)?|-?\d\.\d?0+e\+0[01])$"


def read_file(path: Path, options: Options) -> Found:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"{path}: unknown file type. Use one of {', '.join(SUFFIXES)}.")
    check_limit("bytes", path.stat().st_size, str(path))
    if suffix == ".ts":
        options.refuse(path)
        return read_ts(path)
    if suffix == ".arff":
        content, label = read_arff(path, options)
        if isinstance(content, Found):
            return content
        return _read_table(content, replace(options, label=label))
    return _read_table(TABLE_READERS[suffix](path), options)


def _read_table(table: Table, options: Options) -> Found:
    roles = table.find_columns(options)
    if "label" not in roles:
        if table.has_header or 0 in roles.values():
            raise table.missing("label")
        if not table.source.endswith(("_TRAIN.tsv", "_TEST.tsv")):
            _refuse_label_last(table)
        roles["label"] = 0  # the archive's convention
    if "time" in roles and (options.time or not _is_date_of_series(table, roles)):
        if "id" not in roles:
            raise table.missing("id")
        return read_long(table, roles)
    if "id" in roles and roles["id"] == roles.get("group"):
        del roles["id"]
    return read_wide(table, roles)


def _is_date_of_series(table: Table, roles: dict[str, int]) -> bool:
    """Tell whether the time column only says when each row's whole series was recorded."""
    if "id" in roles:
        return len(table.column(roles["id"]).unique()) == len(table.rows)
    return table.plain_names[roles["time"]] == "date" or {"t1", "t2"} <= set(table.names)


def _refuse_label_last(table: Table) -> None:
    """Refuse a table without a header whose last column looks as much like labels as its first."""
    width = len(table.names)
    last = nulled(table.column(width - 1))
    is_like_labels = last.null_count == 0 and 1 < len(last.unique()) <= len(last) / 2
    middle = table.column(width // 2)
    is_unlike_values = any_match(middle, FRACTION) or len(middle.unique()) > 3 * len(last.unique())
    if is_like_labels and all_match(last, TEXT_OR_WHOLE) and is_unlike_values:
        raise InputError(
            f"{table.source}: there is no header, and the last column looks like labels. "
            f"Choose with --label 1 or --label {width}."
        )
