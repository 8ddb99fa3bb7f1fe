"""Bytes to lines, and lines to cells."""

import csv
import re
import unicodedata
from contextlib import suppress
from itertools import takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import Place
from helpers.errors import InputError


def decoded(content: bytes, source: str) -> str:
    from bs4.dammit import UnicodeDammit

    # It heeds a byte-order mark, and then takes the first of these that fits the whole file.
    text = UnicodeDammit(content or b" ", user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if not text or text.isspace():
        raise InputError(f"{source}: the file is empty.")
    if "\0" in text[:1000]:
        raise InputError(f"{source}: not text. Save it as UTF-8 ('CSV UTF-8').")
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    return unicodedata.normalize("NFC", text)  # so that labels that look alike are alike


def read_sections(
    content: bytes, source: str, kind: str, comment: re.Pattern[bytes]
) -> tuple[list[str], list[str], Place]:
    """Return the header of a .ts or .arff file, its data lines, and their places."""
    # Comments go before decoding, so that a stray byte in one cannot spoil the labels.
    raw = content.splitlines(keepends=True)
    content = b"".join(comment.sub(rb"\1", x) if b"%" in x or b"#" in x else x for x in raw)
    numbered = enumerate(map(str.strip, decoded(content, source).split("\n")), start=1)
    lines = [(number, line) for number, line in numbered if line and line[0] not in "#%"]
    end = next((at for at, (_, line) in enumerate(lines) if line.lower() == "@data"), None)
    if end is None:
        raise InputError(f"{source}: not a {kind} file; it has no @data line.")
    if not (data := lines[end + 1 :]):
        raise InputError(f"{source}: no series follow @data.")
    header = [line for _, line in lines[:end]]
    return header, [line for _, line in data], lambda row: f"{source}, line {data[row][0]}"


def split(
    lines: pa.Array, delimiter: str, place: Place, quote: str = '"', escape: str | None = None
) -> pa.Array:
    """Return a list of cells for each line. A space as delimiter stands for any white space."""
    if delimiter == " ":
        rows = pc.ascii_split_whitespace(lines := pc.ascii_trim_whitespace(lines))
    else:
        rows = pc.split_pattern(lines, delimiter)
    cells = pc.utf8_trim_whitespace(rows.values)
    if quotes := np.count_nonzero(np.frombuffer(lines.buffers()[2], np.uint8) == ord(quote)):
        is_wrapped = pc.and_(pc.starts_with(cells, quote), pc.ends_with(cells, quote))
        if quotes == 2 * pc.and_(is_wrapped, pc.not_equal(cells, quote)).true_count:
            cells = pc.utf8_trim_whitespace(pc.ascii_trim(cells, quote))
        else:  # Some quotes hide a delimiter, a quote or a line break.
            rows = _quoted_rows(lines.to_pylist(), delimiter, place, quote, escape)
            cells = pc.utf8_trim_whitespace(rows.values)
    return pa.ListArray.from_arrays(rows.offsets, cells)


def _quoted_rows(
    lines: list[str], delimiter: str, place: Place, quote: str, escape: str | None
) -> pa.Array:
    # The csv module, because Arrow's CSV reader takes no rows of unequal width.
    texts = (line + "\n" for line in [*lines, ""])
    reader = csv.reader(
        texts, delimiter=delimiter, quotechar=quote, escapechar=escape, skipinitialspace=True
    )
    rows: list[str] = []
    with suppress(csv.Error):
        for row in takewhile(lambda _: reader.line_num <= len(lines), reader):
            # Blank rows for a cell that spans lines keep the line numbers true.
            rows += ["\0".join(row)] + [""] * (reader.line_num - len(rows) - 1)
    if len(rows) < len(lines):
        raise InputError(f"{place(len(rows))}: a quotation mark is never closed.")
    return pc.split_pattern(pa.array(rows), "\0")
