"""Finding the UCR and UEA archives' datasets by name."""

import difflib
import os
import runpy
from collections import Counter
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from helpers.data.dataset import Recordings
from helpers.data.download import download
from helpers.data.folders import find_pair
from helpers.errors import InputError

CLASS_NAMES = {"Wafer": {"1": "Normal", "-1": "Abnormal"}, "GunPoint": {"1": "Gun", "2": "Point"}}
WAFER_SHAPE = (1, 152)
# Series by (is in training, label), in the 2018 edition of the archive.
WAFER_COUNTS = {(True, "1"): 903, (True, "-1"): 97, (False, "1"): 5499, (False, "-1"): 665}


def data_folder() -> Path:
    if folder := os.environ.get("FEATUREBOOK_DATA"):
        return Path(folder).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("featurebook") / "data"


@cache
def _aeon_datasets() -> Path:
    spec = find_spec("aeon")  # importing aeon would take over a second
    if spec is None or spec.origin is None:
        raise InputError("Archive names need the aeon package, which is not installed.")
    return Path(spec.origin).parent / "datasets"


@cache
def zenodo_records() -> dict[str, int]:
    """Return the record number of each archive dataset, as aeon lists them."""
    return runpy.run_path(str(_aeon_datasets() / "tsc_datasets.py"))["tsc_zenodo"]


def known_name(typed: str) -> str:
    """Return the right spelling of a dataset in the archive or in the data folder."""
    kept = [path.name for path in data_folder().glob("[!.]*/")]
    names = {name.lower(): name for name in [*kept, *zenodo_records()]}
    if typed.lower() not in names:
        close = difflib.get_close_matches(typed.lower(), names, n=1)
        hint = f" Did you mean {names[close[0]]}?" if close else ""
        raise InputError(f"{typed}: no such file, folder or archive dataset.{hint}")
    return names[typed.lower()]


def locate(name: str) -> tuple[Path, Path]:
    """Return an archive dataset's TRAIN and TEST file, downloading them if need be."""
    for folder in (data_folder() / name, _aeon_datasets() / "data" / name):
        if folder.is_dir() and (pair := find_pair(folder, name)):
            return pair
    return download(name, zenodo_records()[name], data_folder() / name)


def has_wafer_counts(dataset: Recordings) -> bool:
    if dataset.is_train is None or dataset.labels is None:
        return False
    counts = Counter(zip(dataset.is_train.tolist(), dataset.labels.tolist(), strict=True))
    shapes = {one.shape for one in dataset.series}
    return counts == WAFER_COUNTS and shapes == {WAFER_SHAPE} and not dataset.interpolated


def as_archived(dataset: Recordings, name: str) -> Recordings:
    return replace(dataset, name=name, from_archive=True, class_names=CLASS_NAMES.get(name, {}))
