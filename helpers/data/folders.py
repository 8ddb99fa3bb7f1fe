"""Folders: a TRAIN and a TEST file, or one file a recording."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from helpers.data import labels
from helpers.data.cells import concatenated
from helpers.data.found import NONE, Found, Options
from helpers.data.layouts import read_file
from helpers.data.limits import check_limit
from helpers.data.long import read_long
from helpers.data.readers import SUFFIXES, parse, unpacked
from helpers.data.table import SIDES, Table
from helpers.errors import InputError, listed, shown
from helpers.series import natural

NOT_DATA = re.compile(
    r"(?i)\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$|readme|.*\.(md|pdf|png|jpe?g|json|ya?ml)$"
)
TRAIN = re.compile(r"(?<![a-z])train(?![a-z])", re.IGNORECASE)


def entries(folder: Path) -> list[Path]:
    """List a folder with rec2 before rec10, and without notes, pictures and system files."""
    paths = [path for path in folder.iterdir() if not NOT_DATA.match(path.name)]
    return sorted(paths, key=lambda path: natural(path.name))


def find_pair(folder: Path, name: str | None = None) -> tuple[Path, Path] | None:
    """Return the folder's TRAIN and TEST file, if it has both. `name` is how they must start."""
    paths = [path for path in entries(folder) if path.is_file() and not labels.is_named(path)]
    files = {unpacked(path).name.lower(): path for path in paths}
    pairs: dict[str, tuple[Path, Path]] = {}
    for suffix in SUFFIXES:
        for key, train in files.items():
            test = files.get(TRAIN.sub("test", key), train)
            if key.endswith(suffix) and test != train:
                pairs.setdefault(key.removesuffix(suffix), (train, test))
    own = pairs.get(f"{name or folder.resolve().name}_train".lower())
    if len(pairs) > 1 and not (own or name):
        trains = listed([train.name for train, _ in pairs.values()])
        raise InputError(f"{folder}: holds {trains}. Keep one dataset a folder.")
    return own if own or name else next(iter(pairs.values()), None)


def read_pair(pair: tuple[Path, Path], options: Options) -> Found:
    """Read both files, with any labels and subjects that lie in files beside them."""
    train, test = sides = [read_file(path, options) for path in pair]
    keys = [[name.casefold() for name in side.channels] for side in sides]
    if len(keys[0]) == len(keys[1]) == 1 and ["value"] in keys:
        keys[1] = keys[0]
    if sorted(keys[0]) != sorted(keys[1]):
        both = f"{listed(test.channels)}, but in {pair[0].name} they are {listed(train.channels)}"
        raise InputError(f"{pair[1]}: the channels that vary are {both}.")
    if keys[0] != keys[1]:
        test.series = [one[[keys[1].index(key) for key in keys[0]]] for one in test.series]
    clash = set(train.roles.get("id", [])) & set(test.roles.get("id", []))
    for side, path, name in zip(sides, pair, ("train", "test"), strict=True):
        side.roles["split"] = np.full(len(side.series), name)
        for file in labels.files_beside(path, labels.SUBJECT, own=True)[:1]:
            labels.join(side, file, options, as_labels=False)
        if "label" not in side.roles and not options.labels and options.label != NONE:
            for file in labels.files_beside(path, own=True)[:1]:
                call = f"{path} --labels {file}{labels.join(side, file, options)}"
                if not (labels.files_beside(pair[1], own=True) or options.predicting):
                    raise InputError(f"{pair[1]} has no labels. To leave it out, read {call}.")
        if clash:
            side.roles["id"] = f"{name}/" + side.roles["id"]
    return replace(
        train,
        series=train.series + test.series,
        roles=_joined(train.roles, test.roles),
        attributes=_joined(train.attributes, test.attributes),
        ignored=tuple(dict.fromkeys(train.ignored + test.ignored)),
        notes=train.notes + test.notes,
        logs=train.logs + test.logs,
    )


def _joined(first: dict[str, np.ndarray], second: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {key: np.concatenate([first[key], second[key]]) for key in first if key in second}


def read_recordings(folder: Path, options: Options) -> Found:
    """Read folder/[train or test/][class/]recording."""
    options.refuse(folder, "id")
    paths, is_split = _recording_paths(folder, options)
    check_limit("series", len(paths), str(folder))
    check_limit("bytes", sum((folder / path).stat().st_size for path in paths), str(folder))
    table, owner = _stacked([_recording(folder / path, options) for path in paths], str(folder))
    if not table.has_header and len(table.names) > np.bincount(owner).max():
        raise InputError(f"{folder}: the recordings have more columns than rows. Transpose them.")
    by_class = len(paths[0].parts) > 1 + is_split
    roles = table.find_roles(options)
    roles = {role: roles[role] for role in ("time", "group", "label") if role in roles}
    if by_class and not (options.label or options.window):
        roles.pop("label", None)
    ids = np.array([unpacked(path).with_suffix("").as_posix() for path in paths])
    ids = ids if len(set(ids)) == len(ids) else np.array([path.as_posix() for path in paths])
    found = read_long(table, roles, ids, owner, options)
    if "time" not in roles and not options.time:
        _refuse_doubtful(found, table)
    path_of = dict(zip(ids, paths, strict=True))
    paths = [path_of[id] for id in found.roles["id"]]
    if is_split:
        found.give("split", [path.parts[0] for path in paths], "the folder names")
    if "label" in roles or options.label == NONE:
        return found
    if by_class and (options.predicting or not options.label):
        found.give("label", [path.parent.name.strip() for path in paths], "the folder names")
    elif not (options.label or labels.files_beside(folder)) and (
        classes := _classes_in_names(paths, options)
    ):
        found.give("label", classes, "the file names")
    return found


def _recording_paths(folder: Path, options: Options) -> tuple[list[Path], bool]:
    """Return the recordings' paths within the folder, and whether they start with their side."""
    subfolders, inside = [path for path in entries(folder) if path.is_dir()], entries(folder)
    sided = [path for path in subfolders if path.name.lower() in SIDES]
    if is_split := len(sided) > 1 or any(path.is_dir() for side in sided for path in entries(side)):
        for path in sorted(set(subfolders) - set(sided)):
            raise InputError(f"{path}: only a train and a test folder are expected here.")
        inside = [path for side in sided for path in entries(side)]
    by_class = [path for subfolder in inside if subfolder.is_dir() for path in entries(subfolder)]
    given = Path(options.labels or folder).resolve()
    loose = [p for p in inside if p.is_file() and not labels.is_named(p) and p.resolve() != given]
    if not (by_class or loose):
        raise InputError(f"{folder}: expected a TRAIN and a TEST file, or a file a recording.")
    return [path.relative_to(folder) for path in by_class or loose], is_split


def _classes_in_names(paths: list[Path], options: Options) -> list[str]:
    """Read idle.3a2e.csv as class idle and, where there have to be classes, idle_07.csv too."""
    ending = r"\..+" if options.predicting else r"\..+|[-_ ]*\d+"
    names = [re.fullmatch(rf"([^\W\d].*?)({ending})", unpacked(path).stem) for path in paths]
    classes = [name[1] for name in names if name]
    return classes if 1 < len(set(classes)) < len(classes) == len(paths) else []


def _recording(path: Path, options: Options) -> Table:
    if not isinstance(table := parse(path, options), Table):
        raise InputError(f"{path}: a recording must be a table. Give this file alone.")
    if len(table) > 1 or table.has_header:
        return table
    upright = [pa.concat_arrays(table.columns)]
    return replace(table, names=["1"], columns=upright, place=lambda _: table.place(0))


def _stacked(tables: list[Table], source: str) -> tuple[Table, np.ndarray]:
    """Return one long table, with columns matched by name, and the file of each row."""
    first, parts = tables[0], []
    for table in tables:
        order = list(range(len(table.names)))
        if table.names != first.names:
            if sorted(table.plain_names) != sorted(set(first.plain_names)):
                raise InputError(f"{table.source}: its columns are not those of {first.source}.")
            order = [table.plain_names.index(name) for name in first.plain_names]
        parts.append([table.columns[at] for at in order])
    owner = np.repeat(np.arange(len(tables)), [len(table) for table in tables])

    def place(row: int) -> str:
        return tables[owner[row]].place(row - int(np.searchsorted(owner, owner[row])))

    columns = [concatenated(list(cells)) for cells in zip(*parts, strict=True)]
    return replace(first, source=source, columns=columns, place=place), owner


def _refuse_doubtful(found: Found, table: Table) -> None:
    """Refuse recordings that may hide a time, a header or decimal commas among their values."""
    signs = np.sign(np.hstack([np.diff(one) for one in found.series]))
    names = found.channels if table.has_header else table.names
    for name, own in zip(names, signs, strict=False):
        if len(signs) > 1 and set(np.unique(own[~np.isnan(own)])) in ({1}, {-1}):
            raise InputError(
                f"{table.source}: column {shown(name)} only ever rises or only falls, as time "
                "does. Name the time column with --time, or pass --time none."
            )
    if table.has_header:
        return
    numbered = np.arange(len(signs))
    if all((one[:, 0] == numbered).all() and (one[:, 1:2] % 1).all() for one in found.series):
        first = shown(",".join(map(str, numbered)))
        raise InputError(f"{table.place(0)}: is {first} a header or data? Name the columns.")
    if len(signs) == 2 and all((one % 1 == 0).all() and one[1].min() >= 0 for one in found.series):
        raise InputError(f"{table.source}: two channels, or decimal commas? Add a header row.")
