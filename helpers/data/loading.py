"""From a name or a path to a Dataset."""

import os
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from helpers.data import archive, labels
from helpers.data.assemble import assemble
from helpers.data.dataset import Dataset, Recordings
from helpers.data.download import DownloadError
from helpers.data.folders import entries, find_pair, read_pair, read_recordings
from helpers.data.found import NONE, Found, Options
from helpers.data.layouts import read_file
from helpers.data.limits import check_limit
from helpers.data.readers import unpacked
from helpers.errors import InputError, listed, shown
from helpers.series import MIN_LENGTH


def load(data: str | os.PathLike, *, seed: int = 0, **options: Any) -> Dataset:
    """Read an archive dataset by name, a folder or a file, as docs/data.md describes.

    The options are the command line's: `label`, `id`, `time`, `group`, `labels`, `missing`,
    `window`, `step` and `sheet`. `seed` fixes the split where none is given.

    >>> load("gunpoint").series[0].shape
    (1, 150)
    """
    return cast(Dataset, _load(os.fspath(data), Options(**options), seed))


def load_recordings(data: str | os.PathLike, *, seed: int = 0, **options: Any) -> Recordings:
    """Read series to predict on: as `load`, but with no need of labels, two classes or a split.

    `channels` may name those that a model expects, so that they are read even if constant.
    """
    return _load(os.fspath(data), Options(**options, predicting=True), seed)


def load_default() -> tuple[Dataset, str | None]:
    """Return Wafer and None or, where Wafer cannot be had, GunPoint and the reason."""
    try:
        return cast(Dataset, _load_archived("Wafer", Options())), None
    except DownloadError as error:
        reason = f"Wafer is not on this computer and could not be downloaded: {error.reason}."
        return cast(Dataset, _load_archived("GunPoint", Options())), reason


def _load(data: str, options: Options, seed: int) -> Recordings:
    if options.window is not None and options.window < MIN_LENGTH:
        raise InputError(f"--window must be at least {MIN_LENGTH}.")
    if options.step is not None and not (options.window and options.step > 0):
        raise InputError("--step must be at least 1, and needs --window.")
    path = Path(data)
    try:
        if not (data and path.exists()):
            if (name := archive.known_name(data)) in archive.zenodo_records():
                return _load_archived(name, options)
            path = archive.data_folder() / name
        is_zip = path.suffix.lower() == ".zip" and path.is_file()
        return (_load_zip if is_zip else _load_path)(path, options, seed)
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror or error}.") from None


def _load_archived(name: str, options: Options) -> Recordings:
    options.refuse(name, "label", "id", "time", "group", "labels", "missing", "window")
    pair = archive.locate(name)
    found = read_pair(pair, Options(time=NONE, label="1" if pair[0].suffix == ".txt" else None))
    found.sources["label"] = "the archive"
    folder = pair[0].parent
    dataset = _assembled(found, folder, Options(predicting=options.predicting), 0, archived=True)
    if name == "Wafer" and not options.predicting and not archive.has_wafer_counts(dataset):
        raise InputError(
            f"{folder}: not the archive's Wafer, which has 903 + 97 training and 5499 + 665 test "
            "series of 152 values.\nReplace the files, or delete them to have them downloaded."
        )
    return archive.as_archived(dataset, name)


def _load_zip(path: Path, options: Options, seed: int) -> Recordings:
    with TemporaryDirectory() as scratch:
        folder = inner = Path(scratch) / path.stem
        try:
            with zipfile.ZipFile(path) as file:
                check_limit("bytes", sum(member.file_size for member in file.infolist()), str(path))
                file.extractall(folder)
            while len(inside := entries(inner) if inner.is_dir() else []) == 1:
                inner = inside[0]
            return _load_path(inner, options, seed)
        except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise InputError(f"{path}: not readable as a zip file ({shown(error)}).") from None
        except InputError as error:
            raise InputError(str(error).replace(str(folder), str(path))) from None


def _load_path(path: Path, options: Options, seed: int) -> Recordings:
    pair = find_pair(path) if path.is_dir() else None
    if pair:
        found = read_pair(pair, options)
    else:
        found = (read_recordings if path.is_dir() else read_file)(path, options)
    beside = labels.files_beside(path)
    is_wanted = "label" not in found.roles and options.label != NONE
    if options.labels or (is_wanted and beside and path.is_dir()):
        labels.join(found, Path(options.labels or beside[0]), options)
    if "label" not in found.roles and not options.predicting:
        cause = "no label column"
        if options.label:
            cause = f"--label {shown(options.label)} matches no columns"
        ways = f"Give a file of labels with --labels {beside[0] if beside else 'FILE'}"
        if names := found.ignored + found.channels if found.logs else tuple(found.attributes):
            ways += f", or name the column with --label, from {listed(names)}"
        raise InputError(f"{path}: {cause}. {ways}.")
    dataset = _assembled(found, path, options, seed, archived=False)
    if pair and pair[0].stem.lower() == "wafer_train" and archive.has_wafer_counts(dataset):
        return archive.as_archived(dataset, "Wafer")
    return dataset


def _assembled(found: Found, path: Path, options: Options, seed: int, archived: bool) -> Recordings:
    name = path.resolve().name if path.is_dir() else unpacked(path).stem
    try:
        return assemble(found, options, name, seed, archive=archived)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
