"""Folders: a TRAIN and a TEST file, or one file a recording in a subfolder for each class."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from helpers.data.cells import Rows, shown
from helpers.data.files import SUFFIXES, TABLE_READERS, read_file
from helpers.data.limits import check_limit
from helpers.data.long import gather
from helpers.data.recordings import Found, channel_names
from helpers.data.table import SIDES, Options, Table
from helpers.errors import InputError

NOT_DATA = re.compile(
    r"\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$|readme|.*\.(md|pdf|png|jpe?g|json|ya?ml)$",
    re.IGNORECASE,
)
TRAIN = re.compile(r"(?<![a-z])train(?![a-z])", re.IGNORECASE)


def _entries(folder: Path) -> list[Path]:
    """List a folder with rec2 before rec10, and without notes, pictures and system files."""
    paths = [path for path in folder.iterdir() if not NOT_DATA.match(path.name)]
    return sorted(paths, key=lambda p: (re.sub(r"\d+", lambda n: n[0].zfill(20), p.name), p.name))


def find_pair(folder: Path, name: str | None = None) -> tuple[Path, Path] | None:
    """Return the folder's TRAIN and TEST file, if it has both. `name` is how they must start."""
    files = {path.name.lower(): path for path in _entries(folder) if path.is_file()}
    pairs: dict[str, tuple[Path, Path]] = {}
    for suffix in SUFFIXES:
        for key, train in files.items():
            test = files.get(TRAIN.sub("test", key), train)
            if key.endswith(suffix) and test != train:
                pairs.setdefault(train.stem.lower(), (train, test))
    own = pairs.get(f"{name or folder.resolve().name}_train".lower())
    if own or name:
        return own
    if len(pairs) > 1:
        first, second, *_ = (shown(train.name) for train, _ in pairs.values())
        raise InputError(f"{folder}: holds both {first} and {second}. Keep one dataset a folder.")
    return next(iter(pairs.values()), None)


def read_pair(train_file: Path, test_file: Path, options: Options) -> Found:
    train, test = read_file(train_file, options), read_file(test_file, options)
    if sorted(train.channels) != sorted(test.channels):
        raise InputError(f"{test_file}: its channels are not those of {train_file.name}.")
    order = [test.channels.index(channel) for channel in train.channels]
    tested = test.series if train.channels == test.channels else [one[order] for one in test.series]
    ids = groups = None
    if train.ids is not None and test.ids is not None:
        ids = np.concatenate([train.ids, test.ids])
        if len(np.unique(ids)) < len(ids):
            ids = np.concatenate(["train/" + train.ids, "test/" + test.ids])
    if train.groups is not None and test.groups is not None:
        groups = np.concatenate([train.groups, test.groups])
    labels = np.concatenate([train.labels, test.labels])
    is_train = np.arange(len(labels)) < len(train.labels)
    ignored = tuple(dict.fromkeys(train.ignored_columns + test.ignored_columns))
    return Found(train.series + tested, labels, train.channels, ids, groups, is_train, ignored)


def read_class_folders(folder: Path, options: Options) -> Found:
    """Read folder/<class>/<file>, or folder/train/<class>/<file> and the same under test."""
    options.refuse(folder, ("label", "id"))
    classes = [path for path in _entries(folder) if path.is_dir()]
    sided = [path for path in classes if path.name.lower() in SIDES]
    is_split = any(path.is_dir() for side in sided for path in _entries(side))
    if is_split:
        for path in sorted(set(classes) - set(sided)):
            raise InputError(f"{path}: only a train and a test folder are expected here.")
        classes = [path for side in classes for path in _entries(side) if path.is_dir()]
    files = [path for subfolder in classes for path in _entries(subfolder)]
    if not files:
        raise InputError(f"{folder}: expected a TRAIN and a TEST file, or a subfolder a class.")
    check_limit("series", len(files), str(folder))
    check_limit("bytes", sum(path.stat().st_size for path in files), str(folder))
    table, owner = _joined([_recording(path) for path in files], str(folder))
    roles = table.find_columns(options)
    roles = {role: roles[role] for role in ("time", "group") if role in roles}
    ids = np.array([path.relative_to(folder).with_suffix("").as_posix() for path in files])
    if len(np.unique(ids)) < len(ids):
        ids = np.array([path.relative_to(folder).as_posix() for path in files])
    if not table.has_header:
        _refuse_doubtful_shape(table, owner)
    found = gather(table, roles, owner, ids)
    if "time" not in roles and len(found.channels) > 1:
        _refuse_doubtful_channels(found, table)
    if not table.has_header:
        found = replace(found, channels=channel_names(len(found.channels)))
    sides = np.array([SIDES[path.parts[-3].lower()] for path in files]) if is_split else None
    return replace(found, labels=np.array([p.parent.name.strip() for p in files]), is_train=sides)


def _recording(path: Path) -> Table:
    if path.suffix.lower() not in TABLE_READERS or not path.is_file():
        raise InputError(f"{path}: a class folder may hold only {', '.join(TABLE_READERS)} files.")
    table = TABLE_READERS[path.suffix.lower()](path)
    if len(table.rows) > 1 or table.has_header:
        return table
    cells = table.rows.starts[0] + np.arange(table.rows.widths[0])  # one row: stand it upright
    rows = Rows(table.rows.cells, cells, np.ones_like(cells))
    return replace(table, names=["1"], rows=rows, place=lambda _: table.place(0))


def _joined(tables: list[Table], source: str) -> tuple[Table, np.ndarray]:
    """Return one long table, with columns matched by name, and the file of each row."""
    first, parts = tables[0], []
    for table in tables:
        columns = np.arange(len(table.names))
        if table.names != first.names:
            if sorted(table.plain_names) != sorted(set(first.plain_names)):
                raise InputError(f"{table.source}: its columns are not those of {first.source}.")
            columns = np.array([table.plain_names.index(name) for name in first.plain_names])
        rows = np.arange(len(table.rows))
        parts.append(table.rows.take(rows.repeat(len(columns)), np.tile(columns, len(rows))))
    owner = np.repeat(np.arange(len(tables)), [len(table.rows) for table in tables])
    width = len(first.names)
    joined = Rows(
        pa.concat_arrays(parts), np.arange(len(owner)) * width, np.full(len(owner), width)
    )

    def place(row: int) -> str:
        return tables[owner[row]].place(row - int(np.searchsorted(owner, owner[row])))

    return replace(first, source=source, rows=joined, place=place), owner


def _refuse_doubtful_shape(table: Table, owner: np.ndarray) -> None:
    """Refuse recordings without a header that may lie sideways, or have pandas' 0,1 as one."""
    width, lengths = len(table.names), np.bincount(owner)
    if width > lengths.max():
        raise InputError(
            f"{table.source}: the recordings have more columns than rows. "
            "Save them with a row for each time point, and a header."
        )
    firsts = (lengths.cumsum() - lengths)[lengths > 1]
    numbered = [str(column) for column in range(width)]
    if len(firsts) and all(
        table.rows.row(row) == numbered and all("." in cell for cell in table.rows.row(row + 1))
        for row in firsts
    ):
        raise InputError(
            f"{table.place(firsts[0])}: is {shown(','.join(numbered))} a header or data? "
            "Give the columns names with letters."
        )


def _refuse_doubtful_channels(found: Found, table: Table) -> None:
    signs = np.sign(np.hstack([np.diff(one) for one in found.series]))
    for name, own in zip(found.channels, signs, strict=True):
        if set(np.unique(own[~np.isnan(own)])) in ({1}, {-1}):
            raise InputError(
                f"{table.source}: column {shown(name)} only ever rises or only falls, as time "
                "does. Name the time column with --time."
            )
    is_unnamed_pair = not table.has_header and len(found.channels) == 2
    if is_unnamed_pair and all((one % 1 == 0).all() and one[1].min() >= 0 for one in found.series):
        raise InputError(f"{table.source}: two channels, or decimal commas? Add a header row.")
