"""CSV, TSV and space-separated text: finding the delimiter and the header."""

import re
from pathlib import Path
from statistics import median_high

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import IS_VALUE, Rows, read_lines, split
from helpers.data.limits import check_limit
from helpers.data.table import ROLE_OF, Table, plain_name
from helpers.errors import InputError
from helpers.series import MIN_LENGTH

# Semicolons and tabs must win over the decimal commas that come with them.
DELIMITER_WEIGHTS = {"\t": 2.5, ";": 2.5, ",": 1, "|": 1}
HEAD_ROWS = 100  # the header is looked for in these
HEAD_CELLS = 50
TYPICAL_ROWS = 7  # the last few rows of the head show what a data row is like


def read_delimited(path: Path) -> Table:
    lines = read_lines(path)
    delimiter = _delimiter(lines)
    if delimiter == " ":
        lines = pc.replace_substring_regex(lines, "^# ", "")  # numpy's mark before a header
    rows = split(lines, delimiter, lambda row: f"{path}, line {row + 1}")
    check_limit("cells", len(rows.cells), str(path))
    kept, rows = _without_blanks(rows)
    header, start = _find_header(rows)
    is_data = np.arange(len(rows)) >= start
    if header is not None:  # files that were joined end to end repeat it
        is_data &= pc.not_equal(lines, lines[kept[header]]).to_numpy(zero_copy_only=False)[kept]
    if not is_data.any():
        raise InputError(f"{path}: no rows of numbers were found.")
    kept, body = kept[is_data], rows[is_data]

    def place(row: int) -> str:
        return f"{path}, line {kept[row] + 1}"

    width = body.widths.max()
    names = [str(at + 1) for at in range(width)] if header is None else rows.row(header)
    if body.widths.min() == len(names) + 1 and lines[kept[0]].as_py().startswith('"'):
        row_names = body.take(np.arange(len(body)), 0)
        if len(row_names.unique()) == len(body):
            names = ["", *names]  # R's write.table gives row names no heading
    if width > len(names):
        row = int(body.widths.argmax())
        raise InputError(f"{place(row)}: {width} cells, but the header names {len(names)}.")
    is_only_short_row = len(body) > 2 and body.widths[-1] < body.widths[:-1].min() == width
    if is_only_short_row and lines[-1].as_py().count(delimiter) in range(1, width - 1):
        raise InputError(f"{place(-1)}: the file stops in mid-row. Is it cut off?")
    return Table(str(path), names, body, place, header is not None, delimiter == ";")


def _delimiter(lines: pa.Array) -> str:
    head = pc.utf8_slice_codeunits(lines[: 2 * HEAD_ROWS], 0, 1000).to_pylist()
    sample = [line for line in head if line.strip(' \t,;"')][-TYPICAL_ROWS:] or [""]
    sample = [re.sub(r'"[^"]*"', "x", line) for line in sample]
    scores = {
        mark: weight * median_high(line.strip().count(mark) for line in sample)
        for mark, weight in DELIMITER_WEIGHTS.items()
    }
    return max(scores, key=scores.__getitem__) if any(scores.values()) else " "


def _without_blanks(rows: Rows) -> tuple[np.ndarray, Rows]:
    """Drop blank rows and trailing blank cells. Also return which rows are left."""
    lengths = pc.binary_length(rows.cells).to_numpy()
    positions = np.arange(len(lengths) + 1, dtype=np.int32)
    positions[1:] *= lengths > 0
    last_filled = np.maximum.accumulate(positions, out=positions)
    widths = (last_filled[rows.starts + rows.widths] - rows.starts).clip(0)
    kept = np.flatnonzero(widths)
    if len(kept) > 1 and widths.max() == 1 and np.median(np.diff(kept)) == 1:
        kept = np.arange(kept[0], kept[-1] + 1)  # in a lone column, a blank line is a gap
    return kept, Rows(rows.cells, rows.starts, widths)[kept]


def _find_header(rows: Rows) -> tuple[int | None, int]:
    """Return the header's row, if there is one, and the first row of data.

    Data starts at the first row of numbers. Of the rows above it that are about as
    full, the header is the one with most usual names, or else the last. The rest are titles.
    """
    count = min(len(rows), HEAD_ROWS)
    if not count:
        return None, 0
    usual_width = min(median_high(rows.widths[:count][-TYPICAL_ROWS:]), HEAD_CELLS)
    first_cells = rows.take(np.arange(count), 0).to_pylist()
    headers: list[tuple[int, int]] = []  # (how many usual names it has, row)
    named_at = next((at for at in range(count) if _names_time(rows.row(at, HEAD_CELLS))), 0)
    for at in range(count):
        cells = [cell for cell in rows.row(at, HEAD_CELLS) if cell]
        values = [cell for cell in cells if IS_VALUE.fullmatch(cell)]
        if at < named_at and len(values) < 3 and first_cells[at] not in values:
            continue  # a logger's settings, such as Rate,100
        is_full = len(cells) > usual_width / 2 or len(cells) >= max(usual_width - 1, 1)
        alike = (row for row in range(at + 1, count) if first_cells[row] == first_cells[at])
        recurs = any(rows.row(row, HEAD_CELLS) != rows.row(at, HEAD_CELLS) for row in alike)
        known = sum(plain_name(cell) in ROLE_OF for cell in cells)
        if len(values) >= 3 or (values and (is_full or recurs)):
            is_last = at + 1 == len(rows)
            if not (is_last or any(known for known, _ in headers)) and _numbers_are_header(
                rows.row(at, HEAD_CELLS), rows.row(at + 1, HEAD_CELLS), known > 0, recurs
            ):
                return at, at + 1
            break
        if is_full:
            headers.append((known, at))
        elif recurs and not headers and first_cells[at] in first_cells[count // 2 :]:
            break  # a labelled row with no values is no title
    else:
        return None, len(rows)
    if not headers:
        return None, at
    header = max(headers)[1]
    below = rows.row(header + 1, HEAD_CELLS)
    has_units = headers[-1][1] == header + 1 and not any(c[:1].isdigit() for c in below)
    return header, header + 1 + has_units


def _names_time(row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    is_words = len(cells) > 1 and not any(cell[0].isdigit() or cell[0] == "-" for cell in cells)
    return is_words and any(ROLE_OF.get(plain_name(cell)) == "time" for cell in cells)


def _numbers_are_header(row: list[str], below: list[str], known: bool, recurs: bool) -> bool:
    """Tell whether a row of numbers, such as label,0,1,2 or kind,400.5,401.0, names the columns."""
    cells = [cell for cell in row if cell]
    if known and not recurs:
        return _counts_steps(cells) or sum(map(str.isdigit, set(cells))) >= MIN_LENGTH
    is_pandas_default = (len(cells) > 2 or not row[0]) and cells == [
        str(n) for n in range(len(cells))
    ]
    return (is_pandas_default or (_counts_steps(cells) and not recurs)) and not _counts_steps(below)


def _counts_steps(cells: list[str]) -> bool:
    plain = [cell.replace(",", ".") for cell in cells[1:]]
    steps = np.diff([float(c) for c in plain if re.fullmatch(r"-?\d+\.?\d*(e[-+]?\d+)?", c)])
    return len(steps) >= MIN_LENGTH - 2 and bool((steps > 0).all() or (steps < 0).all())
