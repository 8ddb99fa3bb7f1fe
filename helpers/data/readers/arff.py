"""Weka's ARFF format: a plain table, or the archive's relational form for several channels."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from helpers.data.cells import refuse_cell, spread
from helpers.data.found import Found
from helpers.data.readers.text import read_sections, split
from helpers.data.readers.ts import read_channels
from helpers.data.table import Table
from helpers.errors import InputError

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
COMMENT = re.compile(rf"""^((?:{QUOTED}|[^%'"])*+)%[^\r\n]*""".encode())
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
RELATIONAL_ROW = re.compile(r"""(['"])(.*?)\1[\s,]+(.+)""")


def read_arff(content: bytes, source: str, missing: list[str]) -> Table | Found:
    header, lines, place = read_sections(content, source, ".arff", COMMENT)
    attributes = [match.groups() for match in map(ATTRIBUTE.match, header) if match]
    if lines[0].startswith("{"):
        raise InputError(f"{place(0)}: sparse ARFF is not read. Save it in the dense form.")
    if any(kind.lower() == "relational" for _, kind in attributes):
        fields, labels = [], []
        for row, line in enumerate(lines):
            if not (parts := RELATIONAL_ROW.fullmatch(line)):
                raise InputError(f"{place(row)}: expected quoted channels, then a label.")
            fields.append(parts[2].split("\\n"))
            labels.append("" if parts[3] == "?" else _unquoted(parts[3]))
        return read_channels(fields, labels, place, missing, timestamps=False)
    names = [_unquoted(name) for name, _ in attributes]
    quote = '"' if any(re.search(r'(^|[,\t])\s*"', x) for x in lines if '"' in x) else "'"
    delimiter = next((mark for mark in ",\t" if mark in re.sub(QUOTED, "", lines[0])), " ")
    rows = split(pa.array(lines), delimiter, place, quote, escape="\\")
    widths = rows.value_lengths().to_numpy()
    for row in np.flatnonzero(widths != len(names)):
        raise InputError(f"{place(row)}: {widths[row]} values for {len(names)} attributes.")
    columns = spread(rows, np.arange(len(rows)), len(names), "")
    nominal = [at for at, (_, kind) in enumerate(attributes) if kind.startswith("{")]
    for at in nominal:
        declared = set(map(_unquoted, re.findall(rf"\s*({QUOTED}|[^,{{}}]+)", attributes[at][1])))
        is_declared = pc.is_in(columns[at], pa.array([*declared, "?"]))
        refuse_cell(pc.invert(is_declared), columns[at], place, "{} is not a declared value.")
        columns[at] = pc.replace_substring_regex(columns[at], r"^\?$", "")
    roles = {"label": nominal[0]} if len(nominal) == 1 else {}
    return Table(source, names, columns, place, missing=missing, roles=roles)


def _unquoted(word: str) -> str:
    word = word.strip()
    return re.sub(r"\\(.)", r"\1", word[1:-1]).strip() if re.fullmatch(QUOTED, word) else word
