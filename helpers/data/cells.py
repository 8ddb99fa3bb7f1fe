"""Cells of text and their numbers. They stay in Arrow arrays, which hold millions cheaply."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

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
NO_NUMBER = "{} is not a number like the others. If it means missing, pass it to --missing."
AMBIGUOUS = (
    "the mark in {} may stand for decimals or thousands. "
    "Save the file comma-separated, with decimal points and no thousands marks."
)


def refuse_cell(is_faulty: ArrayLike, cells: pa.Array, place: Place, cause: str) -> None:
    """Refuse the first faulty cell, if there is one. Its text takes the place of {} in `cause`."""
    if (at := pc.index(pa.array(is_faulty), True).as_py()) >= 0:
        raise InputError(f"{place(at)}: {cause.format(shown(cells[at]))}")


def numbers(
    cells: pa.Array, place: Place, missing: Sequence[str] = (), semicolons: bool = False
) -> np.ndarray:
    """Return cells as floats, exactly, with NaN for missing ones.

    >>> numbers(pa.array(["1,5", "NA", "-2e3"]), str).tolist()
    [1.5, nan, -2000.0]
    """
    cells = nulled(cells, [*MISSING, *missing])
    # Where semicolons separate cells, 1.234 beside 987 may well be a thousand and more.
    if semicolons and all_match(cells, WHOLE_WITH_DOTS) and share(cells, r"\.") < 1:
        refuse_cell(pc.match_substring(cells, "."), cells, place, AMBIGUOUS)
    try:
        floats = cells.cast(pa.float64(), safe=False)
    except pa.ArrowInvalid:
        floats = _plain_spelling(cells, place, semicolons).cast(pa.float64())
    refuse_cell(pc.is_inf(floats), cells, place, "{} is infinite; leave such cells empty.")
    return floats.to_numpy(zero_copy_only=False, writable=True)


def _plain_spelling(cells: pa.Array, place: Place, semicolons: bool) -> pa.Array:
    """Rewrite decimal commas and thousands marks, under the one convention that fits all cells."""
    cells = pc.replace_substring(cells, "−", "-")
    is_point, is_comma = all_match(cells, DECIMAL_POINT), all_match(cells, DECIMAL_COMMA)
    if not (is_point or is_comma):
        usual = max(DECIMAL_POINT, DECIMAL_COMMA, key=lambda pattern: share(cells, pattern))
        refuse_cell(pc.invert(pc.match_substring_regex(cells, usual)), cells, place, NO_NUMBER)
    if is_point and is_comma and not semicolons:
        refuse_cell(pc.match_substring(cells, ","), cells, place, AMBIGUOUS)
    if not is_point or (is_comma and share(cells, ",")):
        return pc.replace_substring(pc.replace_substring(cells, ".", ""), ",", ".")
    return pc.replace_substring(cells, ",", "")


def share(cells: pa.Array, pattern: str) -> float:
    """Return the share of the cells that match, nulls apart."""
    return pc.mean(pc.match_substring_regex(cells, pattern)).as_py() or 0.0


def all_match(cells: pa.Array, pattern: str) -> bool:
    return all(pc.match_substring_regex(c, pattern).false_count == 0 for c in (cells[:9], cells))


def words(cells: pa.Array) -> np.ndarray:
    return np.array(cells.cast(pa.string()).fill_null("").to_pylist(), dtype=str)


def nulled(cells: pa.Array, missing: list[str] = MISSING) -> pa.Array:
    """Turn the words that mean "no value" into nulls."""
    is_text = cells.type == pa.string()
    return pc.if_else(pc.is_in(cells, pa.array(missing)), None, cells) if is_text else cells


def encoded(cells: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct cells in order of appearance, and each cell's position among them."""
    coded = cells.dictionary_encode()
    return words(coded.dictionary), coded.indices.to_numpy().astype(int)


def extremes(cells: pa.Array, owner: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each owner's least and greatest cell, blanks apart, as text. Equal means constant."""
    groups = pa.table({"owner": owner, "cell": nulled(cells, [""])}).group_by("owner")
    ends = groups.aggregate([("cell", "min"), ("cell", "max")]).sort_by("owner")
    return words(ends["cell_min"]), words(ends["cell_max"])


def varies(cells: pa.Array, owner: np.ndarray) -> bool:
    return not np.array_equal(*extremes(cells, owner))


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
