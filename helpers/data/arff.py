"""Weka's ARFF format: a plain table, or the archive's relational form for several channels."""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa

from helpers.data.cells import shown, split
from helpers.data.recordings import Found, channel_names
from helpers.data.table import ROLE_OF, Options, Table, plain_name
from helpers.data.ts import read_channels, read_sections
from helpers.errors import InputError

ATTRIBUTE = re.compile(r"""@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.IGNORECASE)
RELATIONAL_ROW = re.compile(r"""(['"])(.*?)\1\s*,\s*(['"]?)(.+)\3""")


def read_arff(path: Path, options: Options) -> tuple[Table | Found, str | None]:
    """Return the content, and the name of its label column where that is not a usual one."""
    header, lines, place = read_sections(path, ".arff")
    attributes = [match.groups() for match in map(ATTRIBUTE.match, header) if match]
    if lines[0].startswith("{"):
        raise InputError(f"{place(0)}: sparse ARFF is not read. Save it in the dense form.")
    if any(kind.lower() == "relational" for _, kind in attributes):
        options.refuse(path)
        fields, labels = [], []
        for row, line in enumerate(lines):
            if not (parts := RELATIONAL_ROW.fullmatch(line)) or parts[4] == "?":
                raise InputError(f"{place(row)}: expected quoted channels, then a label.")
            fields.append(parts[2].split("\\n"))
            labels.append(parts[4].strip())
        series = read_channels(fields, place, timestamps=False)
        return Found(series, np.array(labels), channel_names(len(series[0]))), None
    names = [name.strip("'\"") for name, _ in attributes]
    quote = '"' if any(re.search(r'(^|,)\s*"', line) for line in lines if '"' in line) else "'"
    rows = split(pa.array(lines), ",", place, quote)
    for row in np.flatnonzero(rows.widths != len(names)):
        raise InputError(f"{place(row)}: {rows.widths[row]} values for {len(names)} attributes.")
    table = Table(str(path), names, rows, place)
    nominal = [at for at, (_, kind) in enumerate(attributes) if kind.startswith("{")]
    for column in nominal:
        declared = {word.strip(" \t'\"") for word in attributes[column][1].strip("{}").split(",")}
        for row, word in enumerate(table.column(column).to_pylist()):
            if not declared.issuperset(part.strip() for part in word.split(",")):
                raise InputError(f"{place(row)}: {shown(word)} is not a declared {names[column]}.")
    has_label = options.label or any(ROLE_OF.get(plain_name(name)) == "label" for name in names)
    return table, options.label if has_label or len(nominal) != 1 else names[nominal[0]]
