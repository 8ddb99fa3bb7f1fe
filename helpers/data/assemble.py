"""From what the files hold to a checked Dataset: gaps filled, and a split made or verified."""

import re
import unicodedata

import numpy as np

from helpers.data.cells import shown
from helpers.data.dataset import Dataset, first_copies
from helpers.data.limits import check_limit
from helpers.data.recordings import Found
from helpers.data.splits import group_split
from helpers.errors import InputError
from helpers.series import MIN_LENGTH, as_series, fill_gaps

TRAIN_SHARE = 0.7


def assemble(found: Found, *, name: str, source: str, seed: int, archive: bool) -> Dataset:
    """Return the dataset. `source` names the file or folder in messages."""
    check_limit("series", len(found.series), source)
    check_limit("channels", len(found.channels), source)
    check_limit("points in one series", max(one.shape[1] for one in found.series), source)
    check_limit("classes", len(np.unique(found.labels)), source)
    ids = found.ids
    if ids is None:
        ids = np.array([str(row + 1) for row in range(len(found.series))])
    series = as_series(found.series)
    filled = np.array([np.isnan(one).sum(axis=1) for one in series])
    padding = np.array([a.shape[1] - b.shape[1] for a, b in zip(found.series, series, strict=True)])
    try:
        # The archive's few short or patchy series stay, or published scores would not compare.
        for row, one in enumerate(series):
            which, length = f"series {shown(ids[row])}", one.shape[1]
            if length < (1 if archive else MIN_LENGTH):
                raise InputError(f"{which} has length {length}; the least is {MIN_LENGTH}.")
            for at in np.flatnonzero(np.isnan(one).any(axis=1)):
                part = f"channel {shown(found.channels[at])} of " if len(one) > 1 else ""
                one[at] = fill_gaps(one[[at]], part + which, strict=not archive)[0]
        _check_classes(found.labels)
        groups = found.groups
        if groups is None and not archive:
            groups = _groups_of_copies(series, found.labels)
        if found.is_train is None:
            is_train, order = _make_split(found.labels, groups, seed), np.arange(len(ids))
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
        groups=None if groups is None else groups[order],
        grouped_by_copies=groups is not found.groups,
        given_split=found.is_train is not None,
        from_archive=archive,
        filled=filled[order],
        padding=padding[order],
        ignored_columns=found.ignored_columns,
    )


def _check_classes(labels: np.ndarray) -> None:
    spellings: dict[str, str] = {}
    for label in dict.fromkeys(labels.tolist()):
        key = re.sub(r"^(-?\d+)\.0$", r"\1", unicodedata.normalize("NFC", label).casefold())
        first = spellings.setdefault(key, label)
        if first != label:
            raise InputError(
                f"labels {shown(first)} and {shown(label)} differ only in case, a final .0 or how "
                "accents are stored. Spell each class one way."
            )
    if len(spellings) < 2:
        raise InputError(f"every series has label {shown(labels[0])}; two classes are needed.")


def _groups_of_copies(series: np.ndarray, labels: np.ndarray) -> np.ndarray | None:
    """Tie identical series together, unless there are none or a class could not then be split."""
    firsts = first_copies(series)
    if len(set(firsts)) == len(series):
        return None
    splittable = all(len(set(firsts[labels == label])) > 1 for label in np.unique(labels))
    return firsts.astype(str) if splittable else None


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
