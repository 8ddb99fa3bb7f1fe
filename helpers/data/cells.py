"""Text to lines, cells and numbers. Cells stay in Arrow arrays, which hold millions cheaply."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.errors import InputError

Place = Callable[[int], str]  # a position in an array -> where that is in the user's file

MISSING = ["", "?", "NA", "N/A", "#N/A", "<NA>", "NaN", "NULL", "None"]
MISSING += [word.lower() for word in MISSING]
NUMBER = r"^[-+]?((\d+|[1-9]\d{{0,2}}(\{group}\d{{3}})+)(\{point}\d*)?|\{point}\d+)([eE][-+]?\d+)?$"
DECIMAL_POINT = NUMBER.format(point=".", group=",")
DECIMAL_COMMA = NUMBER.format(point=",", group=".")
IS_VALUE = re.compile("|".join([DECIMAL_POINT, DECIMAL_COMMA, *map(re.escape, MISSING)]))
WHOLE_WITH_DOTS = r"^-?(0|[1-9]\d{0,2}(\.\d{3})*)$"
BATCH_ROWS = 1000


def shown(text: object) -> str:
    """Quote a cell for a message, on one short line."""
    text = str(text)
    return repr(text if len(text) <= 40 else text[:37] + "...")


def read_lines(path: Path) -> pa.Array:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text. Save it as UTF-8 ('CSV UTF-8').") from None
    if not text or text.isspace():
        raise InputError(f"{path}: the file is empty.")
    text = unicodedata.normalize("NFC", text)  # so that labels that look alike are alike
    return pc.split_pattern(pa.array([text], pa.string()), "\n").flatten()


@dataclass(frozen=True)
class Rows:
    """Rows of any widths: row `r` is `cells[starts[r] : starts[r] + widths[r]]`."""

    cells: pa.Array
    starts: np.ndarray
    widths: np.ndarray

    @classmethod
    def from_lists(cls, lists: pa.Array) -> "Rows":
        widths = pc.list_value_length(lists).to_numpy()
        return cls(pc.utf8_trim_whitespace(lists.flatten()), widths.cumsum() - widths, widths)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: slice | np.ndarray) -> "Rows":
        return Rows(self.cells, self.starts[chosen], self.widths[chosen])

    def row(self, row: int, most: int | None = None) -> list[str]:
        return self.cells.slice(self.starts[row], self.widths[row])[:most].to_pylist()

    def take(self, rows: np.ndarray, columns: np.ndarray | int) -> pa.Array:
        """Return the cell at each row and column; past the end of its row, a cell is blank."""
        positions = pa.array(self.starts[rows] + columns, mask=columns >= self.widths[rows])
        return self.cells.take(positions).fill_null("")

    def row_of(self, position: int) -> int:
        return int(np.searchsorted(self.starts, position, side="right")) - 1


def split(lines: pa.Array, delimiter: str, place: Place, quote: str = '"') -> Rows:
    """Return one row a line. A space as delimiter stands for any run of white space."""
    if delimiter == " ":
        lines = pc.ascii_trim_whitespace(lines)
    rows = Rows.from_lists(
        pc.ascii_split_whitespace(lines) if delimiter == " " else pc.split_pattern(lines, delimiter)
    )
    quotes = np.count_nonzero(np.frombuffer(lines.buffers()[2], np.uint8) == ord(quote))
    if not quotes:
        return rows
    is_wrapped = pc.and_(pc.starts_with(rows.cells, quote), pc.ends_with(rows.cells, quote))
    if quotes == 2 * pc.and_(is_wrapped, pc.not_equal(rows.cells, quote)).true_count:
        return replace(rows, cells=pc.utf8_trim_whitespace(pc.ascii_trim(rows.cells, quote)))
    # Some quotes hide a delimiter, a quote or a line break.
    parsed = _quoted_rows(lines, delimiter, place, quote)
    batches = iter(lambda: list(islice(parsed, BATCH_ROWS)), [])
    lists = [pa.array(batch, pa.list_(pa.string())) for batch in batches]
    return Rows.from_lists(pa.concat_arrays(lists))


def _quoted_rows(lines: pa.Array, delimiter: str, place: Place, quote: str) -> Iterator[list[str]]:
    # The csv module, because Arrow's CSV reader takes no rows of unequal width.
    batches = (lines[at : at + BATCH_ROWS].to_pylist() for at in range(0, len(lines), BATCH_ROWS))
    texts = (line + "\n" for batch in batches for line in batch)
    reader = csv.reader(texts, delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    done = 0
    try:
        for row in reader:
            if reader.line_num == len(lines) > done + 1 and row[-1].endswith("\n"):
                raise csv.Error
            yield row
            # Blank rows for a cell that spans lines keep the line numbers true.
            yield from [[]] * (reader.line_num - done - 1)
            done = reader.line_num
    except csv.Error:
        raise InputError(f"{place(done)}: a quotation mark is never closed.") from None


def numbers(cells: pa.Array, place: Place, *, semicolons: bool = False) -> np.ndarray:
    """Return cells as floats, exactly, with NaN for missing ones.

    >>> numbers(pa.array(["1,5", "NA", "-2e3"]), str).tolist()
    [1.5, nan, -2000.0]
    """
    present = nulled(cells)
    if semicolons:
        _refuse_dotted_thousands(present, place)
    try:
        floats = present.cast(pa.float64())
    except pa.ArrowInvalid:
        floats = _plain_spelling(present, place, semicolons).cast(pa.float64())
    values = floats.to_numpy(zero_copy_only=False, writable=True)
    if np.isinf(values).any():
        at = int(np.isinf(values).argmax())
        raise InputError(f"{place(at)}: {shown(cells[at])} is infinite; leave such cells empty.")
    return values


def _refuse_dotted_thousands(cells: pa.Array, place: Place) -> None:
    """Where semicolons separate cells, 1.234 beside 987 may well be a thousand and more."""
    has_dot = pc.match_substring(cells, ".")
    if has_dot.true_count and has_dot.false_count and all_match(cells, WHOLE_WITH_DOTS):
        raise _ambiguous(cells, pc.index(has_dot, True).as_py(), place)


def _ambiguous(cells: pa.Array, at: int, place: Place) -> InputError:
    return InputError(
        f"{place(at)}: the mark in {shown(cells[at])} may stand for decimals or thousands. "
        "Save the file comma-separated, with decimal points and no thousands marks."
    )


def _plain_spelling(cells: pa.Array, place: Place, semicolons: bool) -> pa.Array:
    """Rewrite decimal commas and thousands marks, under the one convention that fits all cells."""
    cells = pc.replace_substring(cells, "−", "-")
    not_point, not_comma = (
        pc.indices_nonzero(pc.invert(pc.match_substring_regex(cells, pattern))).to_numpy()
        for pattern in (DECIMAL_POINT, DECIMAL_COMMA)
    )
    if len(not_point) and len(not_comma):
        at = int(min(not_point, not_comma, key=len)[0])
        raise InputError(f"{place(at)}: {shown(cells[at])} is not a number like the others.")
    if not len(not_point):
        at = pc.index(pc.match_substring(cells, ","), True).as_py()
        if len(not_comma) or at < 0:
            return pc.replace_substring(cells, ",", "")
        if not semicolons:
            raise _ambiguous(cells, at, place)
    return pc.replace_substring(pc.replace_substring(cells, ".", ""), ",", ".")


def all_match(cells: pa.Array, pattern: str) -> bool:
    return pc.match_substring_regex(cells, pattern).false_count == 0


def any_match(cells: pa.Array, pattern: str) -> bool:
    return pc.match_substring_regex(cells, pattern).true_count > 0


def nulled(cells: pa.Array, words: list[str] = MISSING) -> pa.Array:
    """Turn the words that mean "no value" into nulls."""
    return pc.if_else(pc.is_in(cells, pa.array(words)), None, cells)


def texts(cells: pa.Array) -> np.ndarray:
    return np.array(cells.to_pylist(), dtype=str)
