"""From a name or a path to a Dataset."""

import os
from pathlib import Path
from typing import Any

from helpers.data.archive import (
    as_archived,
    data_folder,
    is_wafer,
    known_name,
    locate,
    zenodo_records,
)
from helpers.data.assemble import assemble
from helpers.data.dataset import Dataset, Recordings
from helpers.data.download import DownloadError
from helpers.data.files import read_file
from helpers.data.folders import find_pair, read_class_folders, read_pair
from helpers.data.table import Options
from helpers.errors import InputError


def load(
    data: str | os.PathLike,
    *,
    label: str | None = None,
    id: str | None = None,
    time: str | None = None,
    group: str | None = None,
    labels: str | os.PathLike | None = None,
    missing: str | float | None = None,
    window: int | None = None,
    step: int | None = None,
    seed: int = 0,
) -> Dataset:
    """Read an archive dataset by name, a folder or a file, as docs/data.md describes.

    `label`, `id`, `time` and `group` name columns. `seed` fixes the split where none is given.

    >>> load("gunpoint").series[0].shape
    (1, 150)
    """
    if (labels, missing, window, step) != (None,) * 4:
        raise InputError("--labels, --missing, --window and --step are not read yet.")
    options = Options(label, id, time, None if group == "none" else group)
    path = Path(data)
    try:
        if not (os.fspath(data) and path.exists()):
            name = known_name(os.fspath(data))
            if name in zenodo_records():
                options.refuse(name)
                return _load_archived(name)
            path = data_folder() / name
        return _load_path(path, options, seed)
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror or error}.") from None


def load_recordings(data: str | os.PathLike, **options: Any) -> Recordings:
    """Read series to predict on: as `load`, but with no need of labels, two classes or a split."""
    return load(data, **options)


def load_default() -> tuple[Dataset, str | None]:
    """Return Wafer and None or, where Wafer cannot be had, GunPoint and the reason."""
    try:
        return _load_archived("Wafer"), None
    except DownloadError as error:
        reason = f"Wafer is not on this computer and could not be downloaded: {error.reason}."
        return _load_archived("GunPoint"), reason


def _load_archived(name: str) -> Dataset:
    pair = locate(name)
    source = str(pair[0].parent)
    dataset = assemble(read_pair(*pair, Options()), name=name, source=source, seed=0, archive=True)
    if name == "Wafer" and not is_wafer(dataset):
        raise InputError(
            f"{source}: not the archive's Wafer, which has 903 + 97 training and 5499 + 665 test "
            "series of 152 values.\nReplace the files, or delete them to have them downloaded."
        )
    return as_archived(dataset, name)


def _load_path(path: Path, options: Options, seed: int) -> Dataset:
    pair = None
    if not path.is_dir():
        name, found = path.stem, read_file(path, options)
    else:
        name, pair = path.resolve().name, find_pair(path)
        found = read_pair(*pair, options) if pair else read_class_folders(path, options)
    dataset = assemble(found, name=name, source=str(path), seed=seed, archive=False)
    if pair and pair[0].stem.lower() == "wafer_train" and is_wafer(dataset):
        return as_archived(dataset, "Wafer")
    return dataset
