"""Cells of text and their numbers. They stay in Arrow arrays, which hold millions cheaply."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.errors import InputError, shown

Place = Callable[[int], str]  # a position in an array -> where that is in the user's file

MISSING = ["", "?", "NA", "N/A", "#N/A", "<NA>", "NaN", "NULL", "None"]
MISSING += [word.lower() for word in MISSING]
NUMBER = r"^[-+]?((\d+|[1-9]\d{{0,2}}(\{group}\d{{3}})+)(\{point}\d*)?|\{point}\d+)([eE][-+]?\d+)?$"
DECIMAL_POINT = NUMBER.format(point=".", group=",")
DECIMAL_COMMA = NUMBER.format(point=",", group=".")
ANY_NUMBER = f"{DECIMAL_POINT}|{DECIMAL_COMMA}"
WHOLE_WITH_DOTS = r"^-?(0|[1-9]\d{0,2}(\.\d{3})*)$"
FRACTION = r"^[-+]?\d*[.,]\d*[1-9]\d*$|^[-+]?\d[.,]\d+[eE]-|[.,]\d\d+[1-9]\d*[eE]"


def numbers(cells: pa.Array, place: Place, *, semicolons: bool = False) -> np.ndarray:
    """Return cells as floats, exactly, with NaN for missing ones.

    >>> numbers(pa.array(["1,5", "NA", "-2e3"]), str).tolist()
    [1.5, nan, -2000.0]
    """
    cells = nulled(cells)
    # Where semicolons separate cells, 1.234 beside 987 may well be a thousand and more.
    if semicolons and all_match(cells, WHOLE_WITH_DOTS) and 0 < share(cells, r"\.") < 1:
        raise _ambiguous(cells, ".", place)
    try:
        floats = cells.cast(pa.float64(), safe=False)
    except pa.ArrowInvalid:
        floats = _plain_spelling(cells, place, semicolons).cast(pa.float64())
    values = floats.to_numpy(zero_copy_only=False, writable=True)
    for at in np.flatnonzero(np.isinf(values)):
        raise InputError(f"{place(at)}: {shown(cells[at])} is infinite; leave such cells empty.")
    return values


def _ambiguous(cells: pa.Array, mark: str, place: Place) -> InputError:
    at = pc.index(pc.match_substring(cells, mark), True).as_py()
    return InputError(
        f"{place(at)}: the mark in {shown(cells[at])} may stand for decimals or thousands. "
        "Save the file comma-separated, with decimal points and no thousands marks."
    )


def _plain_spelling(cells: pa.Array, place: Place, semicolons: bool) -> pa.Array:
    """Rewrite decimal commas and thousands marks, under the one convention that fits all cells."""
    cells = pc.replace_substring(cells, "−", "-")
    is_point, is_comma = all_match(cells, DECIMAL_POINT), all_match(cells, DECIMAL_COMMA)
    if not (is_point or is_comma):
        usual = max(DECIMAL_POINT, DECIMAL_COMMA, key=lambda pattern: share(cells, pattern))
        at = pc.index(pc.match_substring_regex(cells, usual), False).as_py()
        raise InputError(
            f"{place(at)}: {shown(cells[at])} is not a number like the others. "
            "If it stands for a missing value, pass it to --missing."
        )
    if is_point and not (is_comma and share(cells, ",")):
        return pc.replace_substring(cells, ",", "")
    if is_point and not semicolons:
        raise _ambiguous(cells, ",", place)
    return pc.replace_substring(pc.replace_substring(cells, ".", ""), ",", ".")


def share(cells: pa.Array, pattern: str) -> float:
    """Return the share of the cells that match, nulls apart."""
    return pc.mean(pc.match_substring_regex(cells, pattern)).as_py() or 0.0


def all_match(cells: pa.Array, pattern: str) -> bool:
    return all(pc.match_substring_regex(c, pattern).false_count == 0 for c in (cells[:9], cells))


def nulled(cells: pa.Array, words: list[str] = MISSING) -> pa.Array:
    """Turn the words that mean "no value" into nulls."""
    is_text = cells.type == pa.string()
    return pc.if_else(pc.is_in(cells, pa.array(words)), None, cells) if is_text else cells


def encoded(cells: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct cells in order of appearance, and each cell's position among them."""
    coded = cells.dictionary_encode()
    return np.array(coded.dictionary.to_pylist(), dtype=str), coded.indices.to_numpy().astype(int)


def concatenated(parts: list[pa.Array]) -> pa.Array:
    if len(kinds := {part.type.id for part in parts}) > 1:
        common = pa.string() if pa.string().id in kinds else pa.float64()
        parts = [part.cast(common, safe=False) for part in parts]
    return pa.concat_arrays(parts)


def spread(lists: pa.Array, rows: np.ndarray, width: int, blank: object) -> list[pa.Array]:
    """Return the chosen rows of a list array as columns, with `blank` past the end of a row."""
    offsets = lists.offsets.to_numpy()
    at = offsets[rows] + np.arange(width, dtype=offsets.dtype)[:, None]
    cells = lists.values.take(pa.array(at.ravel(), mask=(at >= offsets[rows + 1]).ravel()))
    cells = cells.fill_null(blank) if cells.null_count else cells
    return [cells.slice(column * len(rows), len(rows)) for column in range(width)]
