"""Labelled time series with a train/test split."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True, eq=False)
class Windows:
    """Where series were cut from a running log.

    The log is in order of recording, then time. Series `i` covers its rows `start[i]:stop[i]`.
    """

    size: int
    step: int
    start: np.ndarray  # one entry a series
    stop: np.ndarray
    rows: np.ndarray  # from here on, one entry a row of the log: its place in the file, from 0
    times: np.ndarray  # str, as typed; the row's number where there is no time column
    runs: np.ndarray  # the number of its unbroken run; no window spans two
    labels: np.ndarray | None  # str


@dataclass(frozen=True, eq=False)
class Recordings:
    """Series that need have no labels and no split. Every array has one entry a series."""

    name: str
    series: np.ndarray  # 1-D, of objects: finite float64 arrays shaped (channels, length)
    labels: np.ndarray | None  # str, as typed
    ids: np.ndarray  # str
    is_train: np.ndarray | None  # bool
    channels: tuple[str, ...] = ("value",)
    groups: np.ndarray | None = None  # str; no split made here divides a group
    grouped_by_copies: bool = False  # the groups are sets of identical series, not the user's
    given_split: bool = True
    # True for an archive dataset with the archive's split, so published scores apply.
    from_archive: bool = False
    ignored_columns: tuple[str, ...] = ()  # named columns of a table that were left out
    class_names: Mapping[str, str] = field(default_factory=dict)  # label -> name to display
    label_source: str = ""  # such as "column 'state'" or "the folder names"; never a path
    group_source: str = ""  # such as "column 'subject'", "unbroken runs" or "identical series"
    group_column: str | None = None
    # Left-out columns that are constant within each series: name -> str values.
    attributes: Mapping[str, np.ndarray] = field(default_factory=dict)
    filled: np.ndarray | None = None  # values interpolated, shaped (series, channels)
    padding: np.ndarray | None = None  # time points that were missing at the end, and cut
    windows: Windows | None = None
    notes: tuple[str, ...] = ()  # sentences on what else was done in reading

    @property
    def interpolated(self) -> int:
        return 0 if self.filled is None else int(self.filled.sum())


@dataclass(frozen=True, eq=False)
class Dataset(Recordings):
    """Labelled series and their split. If the files gave it, training rows come first."""

    labels: np.ndarray
    is_train: np.ndarray


def checksum(dataset: Dataset) -> str:
    """Return the SHA-256 of the values, labels, split and groups."""
    columns = (dataset.labels, dataset.is_train, dataset.groups)
    shapes = [one.shape for one in dataset.series]
    layout = (dataset.channels, shapes, [c if c is None else c.tolist() for c in columns])
    digest = hashlib.sha256(repr(layout).encode())
    for one in dataset.series:
        digest.update(one.tobytes())
    return digest.hexdigest()


def first_copies(series: np.ndarray) -> np.ndarray:
    """Return, for each series, the row of the first one with the same values."""
    firsts: dict[bytes, int] = {}
    # Adding zero turns -0.0 into 0.0, so that equal values have equal bytes.
    keys = (hashlib.sha256((one + 0.0).tobytes()).digest() for one in series)
    return np.array([firsts.setdefault(key, row) for row, key in enumerate(keys)])


def count_copies(dataset: Recordings) -> int:
    """Count the series that repeat an earlier one."""
    return len(dataset.series) - len(set(first_copies(dataset.series)))


def on_both_sides(dataset: Dataset) -> list[tuple[str, str]]:
    """Return (training id, test id) for each test series that equals a training series."""
    keys, ids = first_copies(dataset.series), dataset.ids.tolist()
    first_trained = {keys[row]: ids[row] for row in np.flatnonzero(dataset.is_train)[::-1]}
    tested = np.flatnonzero(~dataset.is_train)
    return [(first_trained[keys[row]], ids[row]) for row in tested if keys[row] in first_trained]
