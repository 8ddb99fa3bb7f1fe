"""Labels and subjects that are kept in a file of their own."""

import re
import shlex
from pathlib import Path

import numpy as np

from helpers.data.found import NONE, Found, Options
from helpers.data.readers import SUFFIXES, parse, unpacked
from helpers.data.table import ROLE_OF, SUBJECTS, Table, matches, plain_name
from helpers.errors import InputError, listed, shown
from helpers.series import natural

LABELS = "y|labels?|targets?|classes"
SUBJECT = "|".join(SUBJECTS)
# An id may name a file, or be a whole number that was saved as a float.
ENDING = re.compile(rf"(?i)({'|'.join(map(re.escape, SUFFIXES))})(\.gz)?$|(?<=\d)\.0$")
SIDE = r"(?i)(?<![a-z])(train|test)(?![a-z])"


def is_named(path: Path, kind: str = f"{LABELS}|{SUBJECT}") -> bool:
    """Tell whether a file is named for labels or subjects, as y_train.txt and labels.csv are."""
    name = plain_name(re.sub(SIDE, "", unpacked(path).stem))
    return unpacked(path).suffix.lower() in SUFFIXES and bool(re.fullmatch(kind, name))


def files_beside(path: Path, kind: str = LABELS, *, own: bool = False) -> list[Path]:
    """Return the files of labels for a file's side or, unless `own`, those for all the data."""
    folder = path if path.is_dir() else path.parent
    sides = {f: re.findall(SIDE, f.name.lower()) for f in folder.glob("*") if is_named(f, kind)}
    side = [] if path.is_dir() else re.findall(SIDE, path.name.lower())
    files = sorted(file for file in sides if file != path and sides[file] in (side, []))
    return [file for file in files if sides[file]] or ([] if own else files)


def join(found: Found, path: Path, options: Options, *, as_labels: bool = True) -> str:
    """Give the series a file's labels, or subjects, and its other columns as attributes.

    Return the option that names the column of labels, if the file has names.
    """
    table = _read(path, len(found.series), options)
    label = options.label if as_labels else NONE
    id = options.id if table.has_header and matches(table.names, options.id or NONE) else None
    roles = table.find_roles(Options(label=label, id=id, time=NONE))
    key, rows = _rows(table, roles, found)
    free = [at for at in table.apart_from(roles.values()) if at != key]
    likely = [at for at in free if not re.fullmatch(SUBJECT, table.plain_names[at])]
    likely = likely if as_labels else free
    if "label" not in roles and (len(likely) != 1 or (options.label and as_labels)):
        names = listed([table.names[at] for at in table.apart_from([])])
        raise InputError(f"{path}: name the column of labels with --label, from {names}.")
    chosen = roles["label"] if "label" in roles else likely[0]
    extra = {table.names[at]: table.words(at)[rows] for at in free if at != chosen}
    if as_labels:
        found.give("label", table.words(chosen)[rows], shown(path.name))
    else:
        extra[re.sub(SIDE, "", unpacked(path).stem).strip("_-. ")] = table.words(chosen)[rows]
    if "split" in roles:
        found.roles.setdefault("split", table.words(roles["split"])[rows])
    found.attributes |= extra
    found.ignored += tuple(extra)
    return f" --label {shlex.quote(table.names[chosen])}" if table.has_header else ""


def _rows(table: Table, roles: dict[str, int], found: Found) -> tuple[int | None, np.ndarray]:
    """Return the table's column of ids, if it has one, and its row for each series."""
    wanted = [ENDING.sub("", id) for id in found.roles.get("id", [])]
    free = table.apart_from(roles.values()) if len(table.names) > 1 else []
    unique = [at for at in free if len(table.columns[at].unique()) == len(table)]
    candidates = [roles["id"]] if "id" in roles else unique
    keys = {at: [ENDING.sub("", cell) for cell in table.words(at)] for at in candidates}
    overlap = {at: len(set(ids) & set(wanted)) for at, ids in keys.items()}
    key = max(keys, key=overlap.__getitem__) if keys else None
    if key is not None and wanted:
        row_of = {id: row for row, id in enumerate(keys[key])}
        for row in (row for row, id in enumerate(keys[key]) if row_of[id] != row):
            raise InputError(f"{table.place(row)}: id {shown(keys[key][row])} occurs twice.")
        if absent := [id for id in wanted if id not in row_of]:
            raise InputError(f"{table.source}: no row has the id {listed(absent, most=3)}.")
        return key, np.array([row_of[id] for id in wanted])
    if len(table) != len(found.series):
        raise InputError(f"{table.source}: {len(table)} rows, for {len(found.series)} series.")
    if key is not None and keys[key] != sorted(keys[key], key=natural):
        raise InputError(f"{table.source}: its ids are out of order, and the series have none.")
    return key, np.arange(len(table))


def _read(path: Path, count: int, options: Options) -> Table:
    """Return the table. A header is words that no row repeats, usual names or one row too many."""
    table = parse(path, Options(), of_words=True)
    if not isinstance(table, Table):
        raise InputError(f"{path}: expected a table of labels.")
    if table.has_header:
        return table
    columns = [cells.to_pylist() for cells in table.columns]
    top = next((at for at, cell in enumerate(columns[-1]) if cell), 0)  # titles are narrower
    row = [cells[top] for cells in columns]
    is_alone = all(cells.count(x) == 1 for x, cells in zip(row, columns, strict=True) if x)
    is_known = any(plain_name(x) in ROLE_OF or x == options.label for x in row)
    is_words = not any(x[:1].isdigit() for x in row)
    if len(table) == top + 1 or not (is_words and is_alone and (is_known or len(table) != count)):
        return table
    body = [cells[top + 1 :] for cells in table.columns]
    return Table(table.source, row, body, lambda at: table.place(at + top + 1))
