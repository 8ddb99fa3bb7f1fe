"""From what the files hold to a checked Dataset: gaps filled, and a split made or verified."""

import unicodedata

import numpy as np

from helpers.data.cells import shown
from helpers.data.dataset import Dataset
from helpers.data.limits import MIN_LENGTH, check_limit
from helpers.data.recordings import Recordings
from helpers.errors import InputError
from helpers.resampling import group_split
from helpers.series import as_series

TRAIN_SHARE = 0.7


def assemble(found: Recordings, *, name: str, source: str, seed: int, archive: bool) -> Dataset:
    """Return the dataset. `source` names the file or folder in messages."""
    check_limit("series", len(found.series), source)
    check_limit("channels", len(found.channels), source)
    check_limit("points in one series", max(one.shape[1] for one in found.series), source)
    check_limit("classes", len(np.unique(found.labels)), source)
    ids = found.ids
    if ids is None:
        ids = np.array([str(row + 1) for row in range(len(found.series))])
    series = as_series(found.series)
    try:
        # The archive's few short or patchy series stay, or published scores would not compare.
        interpolated = sum(
            _fill_gaps(one, id, strict=not archive) for one, id in zip(series, ids, strict=True)
        )
        _check_classes(found.labels)
        if found.is_train is None:
            is_train, order = _make_split(found.labels, found.groups, seed), np.arange(len(ids))
        else:
            _check_split(found.labels, found.groups, found.is_train)
            is_train, order = found.is_train, np.argsort(~found.is_train, kind="stable")
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    return Dataset(
        name=name,
        series=series[order],
        labels=found.labels[order],
        ids=ids[order],
        is_train=is_train[order],
        channels=found.channels,
        groups=None if found.groups is None else found.groups[order],
        given_split=found.is_train is not None,
        from_archive=archive,
        interpolated=interpolated,
    )


def _fill_gaps(series: np.ndarray, id: str, *, strict: bool) -> int:
    """Interpolate missing values in place, and return how many there were."""
    length = series.shape[1]
    if length < (MIN_LENGTH if strict else 1):
        raise InputError(f"series {shown(id)} has length {length}; the least is {MIN_LENGTH}.")
    missing = np.isnan(series)
    if not missing.any():
        return 0
    for channel, gaps in zip(series, missing, strict=True):
        if gaps.all() or (strict and gaps.mean() > 0.5):
            raise InputError(
                f"series {shown(id)} is mostly missing ({gaps.sum()} of {length} values)."
            )
        channel[gaps] = np.interp(np.flatnonzero(gaps), np.flatnonzero(~gaps), channel[~gaps])
    return int(missing.sum())


def _check_classes(labels: np.ndarray) -> None:
    spellings: dict[str, str] = {}
    for label in dict.fromkeys(labels.tolist()):
        first = spellings.setdefault(unicodedata.normalize("NFC", label).casefold(), label)
        if first != label:
            raise InputError(
                f"labels {shown(first)} and {shown(label)} differ only in case or in how accents "
                "are stored. Spell each class one way."
            )
    if len(spellings) < 2:
        raise InputError(f"every series has label {shown(labels[0])}; two classes are needed.")


def _make_split(labels: np.ndarray, groups: np.ndarray | None, seed: int) -> np.ndarray:
    """Return a stratified training mask. It does not depend on how the classes are spelled."""
    generator = np.random.default_rng(seed)
    is_train = np.zeros(len(labels), dtype=bool)
    _, firsts, class_of = np.unique(labels, return_index=True, return_inverse=True)
    for first in np.sort(firsts):
        members = np.flatnonzero(class_of == class_of[first])
        if len(members) < 2:
            raise InputError(f"class {shown(labels[first])} has one series, too few to split.")
        is_train[generator.permutation(members)[: round(TRAIN_SHARE * len(members))]] = True
    return is_train if groups is None else group_split(labels, groups, TRAIN_SHARE, seed=seed)


def _check_split(labels: np.ndarray, groups: np.ndarray | None, is_train: np.ndarray) -> None:
    if is_train.all():
        raise InputError("the given split has no test series.")
    for label in np.setdiff1d(labels[~is_train], labels[is_train]):
        raise InputError(f"class {shown(label)} has test series but no training series.")
    if groups is not None:
        for group in np.intersect1d(groups[is_train], groups[~is_train]):
            raise InputError(f"the given split puts group {shown(group)} on both sides.")
