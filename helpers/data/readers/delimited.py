"""CSV, TSV and space-separated text: finding the delimiter and the header."""

import re
from statistics import median_high

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import ANY_NUMBER, MISSING, spread
from helpers.data.limits import check_limit
from helpers.data.readers.text import decoded, split
from helpers.data.table import ROLE_OF, Table, plain_name
from helpers.errors import InputError
from helpers.series import MIN_LENGTH

# Semicolons and tabs must win over the decimal commas that come with them.
DELIMITER_WEIGHTS = {"\t": 2.5, ";": 2.5, ",": 1, "|": 1}
IS_VALUE = re.compile("|".join([ANY_NUMBER, *map(re.escape, filter(None, MISSING))]))
HEAD_ROWS, HEAD_CELLS = 100, 50  # the header is looked for in these
TYPICAL_ROWS = 7  # the last few rows of the head show what a data row is like


def read_delimited(content: bytes, source: str, *, of_words: bool = False) -> Table:
    """Return the table. In one `of_words`, no numbers tell the header, so it stays a row."""
    raw = pc.split_pattern(pa.array([decoded(content, source)], pa.string()), "\n").values
    delimiter, closing = _delimiter(raw, "\t" if of_words else " ")
    lines = pc.ascii_rtrim(raw, delimiter + closing + " \t")
    if delimiter == " ":
        lines = pc.replace_substring_regex(lines, "^# ", "")  # numpy's mark before a header
    if pc.ends_with(lines, '""').true_count:
        lines = pc.replace_substring_regex(lines, f'(^|[{delimiter}])(""|[{delimiter}])*$', "")
    rows = split(lines, delimiter, lambda row: f"{source}, line {row + 1}")
    widths, firsts = rows.value_lengths().to_numpy(), pc.list_element(rows, 0)
    kept = np.flatnonzero((widths > 1) | (pc.binary_length(firsts).to_numpy() > 0))
    if len(kept) > 1 and widths.max() == 1 and np.median(np.diff(kept)) == 1:
        kept = np.arange(kept[0], kept[-1] + 1)  # in a lone column, a blank line is a gap
    top = pc.binary_join(pc.list_slice(rows.take(kept[:HEAD_ROWS]), 0, HEAD_CELLS), "\0")
    head = [row.split("\0") for row in top.to_numpy(zero_copy_only=False)]
    header, start = (None, 0) if of_words or not head else _find_header(head)
    body = kept[start:] if start < len(head) else kept[:0]
    if header is not None:  # files that were joined end to end repeat it
        body = body[pc.not_equal(lines, lines[kept[header]]).to_numpy(zero_copy_only=False)[body]]
    if not len(body):
        raise InputError(f"{source}: no rows of numbers were found.")

    def place(row: int) -> str:
        return f"{source}, line {body[row] + 1}"

    widths = widths[body]
    width = int(widths.max())
    check_limit("cells", width * len(body), source)
    names = [str(at + 1) for at in range(width)] if header is None else rows[kept[header]].as_py()
    is_quoted = widths.min() == len(names) + 1 and lines[body[0]].as_py().startswith('"')
    if is_quoted and len(firsts.take(body).unique()) == len(body):
        names = ["", *names]  # R's write.table gives row names no heading
    if width > len(names):
        raise InputError(f"{place(widths.argmax())}: {width} cells, but {len(names)} headings.")
    is_only_short_row = len(body) > 2 and widths[-1] < widths[:-1].min() == width
    if is_only_short_row and raw[-1].as_py().count(delimiter) in range(1, width - 1):
        raise InputError(f"{place(-1)}: the file stops in mid-row. Is it cut off?")
    columns = spread(rows, body, len(names), "")
    return Table(source, names, columns, place, header is not None, delimiter == ";")


def _delimiter(lines: pa.Array, otherwise: str) -> tuple[str, str]:
    """Return the mark between cells, and the semicolon with which some loggers close a row."""
    head = pc.utf8_slice_codeunits(lines[: 2 * HEAD_ROWS], 0, 1000).to_numpy(zero_copy_only=False)
    sample = [line for line in head if line.strip(' \t,;"')][-TYPICAL_ROWS:] or [""]
    sample = [re.sub(r'"[^"]*"', "x", line).strip() for line in sample]
    closing = ";" if all(x.find(";") == len(x) - 1 and x.count(",") > 1 for x in sample) else ""
    scores = {
        mark: weight * median_high(line.removesuffix(closing).count(mark) for line in sample)
        for mark, weight in DELIMITER_WEIGHTS.items()
    }
    return max(scores, key=scores.__getitem__) if any(scores.values()) else otherwise, closing


def _find_header(rows: list[list[str]]) -> tuple[int | None, int]:
    """Return the header's row, if there is one, and the first row of data.

    Data starts at the first row of numbers. Of the rows above it that are about as
    full, the header is the one with most usual names, or else the last. The rest are titles.
    """
    usual_width = median_high(map(len, rows[-TYPICAL_ROWS:]))
    headers: list[tuple[int, int]] = []  # (how many usual names it has, row)
    named_at = next((at for at, row in enumerate(rows) if _names_time(row)), 0)
    for at, row in enumerate(rows):
        cells = [cell for cell in row if cell]
        values = [cell for cell in cells if IS_VALUE.fullmatch(cell)]
        if at < named_at and len(values) < 3 and row[0] not in values:
            continue  # a logger's settings, such as Rate,100
        is_full = len(cells) > usual_width / 2 or len(cells) >= max(usual_width - 1, 1)
        recurs = any(other[0] == row[0] and other != row for other in rows[at + 1 :])
        known = sum(plain_name(cell) in ROLE_OF for cell in cells)
        if len(values) >= 3 or (values and (is_full or recurs)):
            may_be_header = at + 1 < len(rows) and not any(known for known, _ in headers)
            if may_be_header and _numbers_are_header(row, rows[at + 1], known > 0, recurs):
                return at, at + 1
            break
        if is_full:
            headers.append((known, at))
        elif recurs and not headers and any(x[0] == row[0] for x in rows[len(rows) // 2 :]):
            break  # a labelled row with no values is no title
    else:
        return None, len(rows)
    if not headers:
        return None, at
    header = max(headers)[1]
    # Units are words that stand where the data has numbers.
    below = [a for a, b in zip(rows[header + 1], row, strict=False) if a and IS_VALUE.fullmatch(b)]
    has_units = header + 1 < at and bool(below) and not any(map(IS_VALUE.fullmatch, below))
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
    is_from_pandas = (len(cells) > 2 or not row[0]) and cells == list(map(str, range(len(cells))))
    return (is_from_pandas or (_counts_steps(cells) and not recurs)) and not _counts_steps(below)


def _counts_steps(cells: list[str]) -> bool:
    plain = [cell.replace(",", ".") for cell in cells[1:]]
    steps = np.diff([float(c) for c in plain if re.fullmatch(r"-?\d+\.?\d*(e[-+]?\d+)?", c)])
    return len(steps) >= MIN_LENGTH - 2 and bool((steps > 0).all() or (steps < 0).all())
