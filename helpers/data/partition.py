"""Classes, groups and the split: choosing them, and checking that they fit together."""

import re
import unicodedata
from dataclasses import replace

import numpy as np

from helpers.data.dataset import Dataset, Recordings, first_copies
from helpers.data.found import NONE, Found, Options
from helpers.data.limits import check_limit
from helpers.data.splits import group_split
from helpers.data.table import SUBJECTS, matches, plain_name
from helpers.errors import InputError, listed, shown

TRAIN_SHARE = 0.7
RUNS = "unbroken runs"


def choose_groups(found: Found, options: Options) -> str | None:
    """Group by the named column, or else by one named like a subject. Return its name."""
    if options.group == NONE:
        return None
    if "group" in found.roles:
        return options.group
    names = list(found.attributes)
    tiers = ([name for name in names if re.fullmatch(kind, plain_name(name))] for kind in SUBJECTS)
    chosen = next(filter(None, tiers), [])
    if options.group:
        chosen = [names[at] for at in matches(names, options.group)]
    elif len(chosen) == 1 and len(set(found.attributes[chosen[0]])) == len(found.series):
        return None  # it ties no two series together
    if len(chosen) == 1:
        found.give("group", found.attributes.pop(chosen[0]), f"column {shown(chosen[0])}")
        return chosen[0]
    if (chosen or options.group) and not options.predicting:
        cause = "several columns may be" if chosen else f"no column {shown(options.group)} can be"
        raise InputError(f"{cause} the group. Give --group {listed([*(chosen or names), NONE])}.")
    return None


def with_split(read: Recordings, labels: np.ndarray, seed: int, *, archive: bool) -> Dataset:
    """Return the dataset, with its classes checked and a split made or verified."""
    _check_classes(labels, read.ids)
    is_train = _stratified(labels, seed) if read.is_train is None else read.is_train
    if is_train.all():
        raise InputError("the given split has no test series.")
    for label in np.setdiff1d(labels[~is_train], labels[is_train]):
        raise InputError(f"class {shown(label)} has test series but no training series.")
    if not (archive or read.windows) and (read.groups is None or read.is_train is None):
        read = _tied_by_copies(read, labels)
    if read.groups is not None:
        is_train = _split_of_groups(read, labels, read.groups, seed)
    return Dataset(**vars(read) | {"is_train": is_train})


def without_split(read: Recordings, labels: np.ndarray) -> Dataset:
    """Return the dataset for a final fit, which may have a class in a single group."""
    _check_classes(labels, read.ids)
    if read.groups is None:
        read = _tied_by_copies(read, labels)
    return Dataset(**vars(read) | {"is_train": np.ones(len(labels), dtype=bool)})


def _check_classes(labels: np.ndarray, ids: np.ndarray) -> None:
    for id in ids[labels == ""]:
        raise InputError(f"series {shown(id)} has no label.")
    spellings: dict[str, str] = {}
    for label in dict.fromkeys(labels.tolist()):
        key = re.sub(r"^(-?\d+)\.0$", r"\1", unicodedata.normalize("NFC", label).casefold())
        if (first := spellings.setdefault(key, label)) != label:
            raise InputError(
                f"labels {shown(first)} and {shown(label)} differ only in case, a final .0 or how "
                "accents are stored. Spell each class one way."
            )
    check_limit("classes", len(spellings))
    if len(spellings) < 2:
        raise InputError(f"every series has label {shown(labels[0])}; two classes are needed.")


def _stratified(labels: np.ndarray, seed: int) -> np.ndarray:
    """Return a training mask. It does not depend on how the classes are spelled."""
    generator = np.random.default_rng(seed)
    is_train = np.zeros(len(labels), dtype=bool)
    for label in dict.fromkeys(labels.tolist()):
        if len(members := np.flatnonzero(labels == label)) < 2:
            raise InputError(f"class {shown(label)} has one series, too few to split.")
        is_train[generator.permutation(members)[: round(TRAIN_SHARE * len(members))]] = True
    return is_train


def _tied_by_copies(read: Recordings, labels: np.ndarray) -> Recordings:
    """Put identical series, or their groups, in one group, unless a class could not be split."""
    firsts = first_copies(read.series)
    if read.groups is None:
        before, after = np.arange(len(firsts)).astype(str), firsts.astype(str)
        tied = replace(read, groups=after, grouped_by_copies=True, group_source="identical series")
    else:
        before, after = read.groups, read.groups.copy()
        for row in np.flatnonzero(before != before[firsts]):
            after[after == after[row]] = after[firsts[row]]
        note = "Groups that hold identical series were joined."
        tied = replace(read, groups=after, notes=(*read.notes, note))
    if (before == after).all() or "" in before:
        return read
    return tied if all(len(set(after[labels == label])) > 1 for label in set(labels)) else read


def _split_of_groups(
    read: Recordings, labels: np.ndarray, groups: np.ndarray, seed: int
) -> np.ndarray:
    try:
        for id in read.ids[groups == ""]:
            raise InputError(f"series {shown(id)} has no group.")
        if read.is_train is None:
            return group_split(labels, groups, TRAIN_SHARE, seed=seed)
        shared = np.intersect1d(groups[read.is_train], groups[~read.is_train])
        if len(shared) and not read.grouped_by_copies:
            raise InputError(f"the given split puts group {shown(shared[0])} on both sides.")
        return read.is_train
    except InputError as error:
        ways = (
            "To score on new groups, give each class other groups for testing than for training, "
            "or name another column with --group. To score on groups that were seen in training, "
            "pass --group none."
        )
        if read.group_source == RUNS:
            ways = "Record each class in two runs, or add a split column of train and test."
        raise InputError(f"{error} The groups are from {read.group_source}.\n{ways}") from None
