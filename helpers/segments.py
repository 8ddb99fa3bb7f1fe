"""Score a detector against the truth by points, by segments or by overlap.

Either side is a label array or a list of half-open (start, end) intervals. The timeline is cut
wherever either side changes, and every method counts from the stretches between the cuts.
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from helpers.errors import InputError

METHODS = ("point", "segment", "overlap")
# A stretch's state has one bit for the detection and one for the truth.
TN, FP, FN, TP = range(4)
OUTCOMES = ("tn", "fp", "fn", "tp")

Cuts = tuple[np.ndarray, np.ndarray, np.ndarray]  # the start, end and state of each stretch


@dataclass(frozen=True)
class Confusion:
    """Counts (or durations) of the outcomes. A ratio with a zero denominator is NaN."""

    tp: float
    fp: float
    fn: float
    tn: float | None  # None by overlap, and for intervals on a timeline of unknown extent

    @property
    def precision(self) -> float:
        return _ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        return _ratio(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> float:
        return _ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def accuracy(self) -> float | None:
        if self.tn is None:
            return None
        return _ratio(self.tp + self.tn, self.tp + self.fp + self.fn + self.tn)


class Stretches(NamedTuple):
    """The longest half-open stretches over which neither side changes, in order."""

    start: np.ndarray
    end: np.ndarray
    outcome: np.ndarray  # "tp", "fp", "fn" or "tn"


def confusion(
    truth: Any,
    detected: Any,
    method: str = "point",
    *,
    timestamps: Any = None,
    length: int | None = None,
) -> Confusion:
    """Count each point, each stretch ("segment") or each event ("overlap") once.

    `timestamps` has one time for each point. With it, "point" and "segment" both add up
    durations (seconds, for datetimes), and intervals are read as times rather than positions.
    `length` is the number of points, which two lists of intervals need for `tn`.

    >>> confusion([0, 0, 1, 1, 0, 0, 0, 1], [0, 0, 0, 1, 0, 1, 0, 1], "segment")
    Confusion(tp=2, fp=1, fn=1, tn=3)
    >>> confusion([(2, 4), (7, 8)], [(3, 4), (5, 6), (7, 8)], "overlap").recall
    1.0
    """
    if method not in METHODS:
        raise InputError(f"Unknown method {method!r}; choose from {', '.join(METHODS)}.")
    (start, end, state), extent = _read(truth, detected, timestamps, length)
    if method == "overlap":
        # Without its missed parts, a touched event is one run of TP. Likewise a detection.
        found = _count_runs(state[state != FN] == TP)
        correct = _count_runs(state[state != FP] == TP)
        n_true, n_detected = _count_runs(state & FN > 0), _count_runs(state & FP > 0)
        return Confusion(found, n_detected - correct, n_true - found, None)
    if method == "segment" and timestamps is None:
        totals = np.bincount(state, minlength=len(OUTCOMES))
    else:
        durations = end - start
        totals = np.zeros(len(OUTCOMES), durations.dtype)
        np.add.at(totals, state, durations)
        if totals.dtype.kind == "m":
            totals = np.divide(totals, np.timedelta64(1, "s"))
    tn, fp, fn, tp = totals.tolist()
    return Confusion(tp, fp, fn, None if extent is None else tn)


def stretches(
    truth: Any, detected: Any, *, timestamps: Any = None, length: int | None = None
) -> Stretches:
    """Return the stretches that `confusion` counts, for the same inputs.

    >>> [part.tolist() for part in stretches([0, 1, 1, 1], [0, 0, 1, 1])]
    [[0, 1, 2], [1, 2, 4], ['tn', 'fn', 'tp']]
    """
    (start, end, state), _ = _read(truth, detected, timestamps, length)
    return Stretches(start, end, np.array(OUTCOMES)[state])


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def _count_runs(flags: np.ndarray) -> int:
    return int(np.count_nonzero(np.diff(flags, prepend=False, append=False))) // 2


def _cut_labels(truth: np.ndarray, detected: np.ndarray, edges: np.ndarray | None) -> Cuts:
    """Cut two label arrays. They need no merging, which saves most of the time and memory."""
    state = truth * np.int8(FN) + detected
    changes = np.flatnonzero(np.diff(state, prepend=np.int8(-1), append=np.int8(-1)))
    times = changes if edges is None else edges[changes]
    return times[:-1], times[1:], state[changes[:-1]]


def _cut_bounds(
    true_bounds: np.ndarray, detected_bounds: np.ndarray, extent: np.ndarray | None
) -> Cuts:
    """Cut at each side's bounds: the start, end, start, end... of its events."""
    parts = [true_bounds, detected_bounds, true_bounds[:0] if extent is None else extent]
    times = np.concatenate([part for part in parts if len(part)] or parts)
    flips = np.repeat(np.array([FN, FP, TN], dtype=np.uint8), [len(part) for part in parts])
    # The stable sort merges runs that are already in order, so it takes linear time here.
    state = np.bitwise_xor.accumulate(flips[np.argsort(times, kind="stable")])
    times.sort(kind="stable")
    lasting = np.flatnonzero(times[1:] > times[:-1])
    return times[lasting], times[1:][lasting], state[lasting]


def _read(
    truth: Any, detected: Any, timestamps: Any, length: int | None
) -> tuple[Cuts, np.ndarray | None]:
    """Return the stretches, and the timeline's first and last time if they are known."""
    sides = {"truth": _as_array(truth, "truth"), "detected": _as_array(detected, "detected")}
    sizes = {name: len(side) for name, side in sides.items() if side.ndim == 1}
    clocks, edges, extent = {}, None, None
    if length is not None:
        if not isinstance(length, int | np.integer) or length < 0:
            raise InputError(f"length must be a number of points, not {length!r}.")
        sizes["length"] = int(length)
    if timestamps is not None:
        times, clocks["timestamps"] = _as_times(timestamps, "timestamps")
        edges, sizes["timestamps"] = _edges(times), len(times)
        extent = edges[[0, -1]]
    elif sizes:
        extent, clocks["positions"] = np.array([0, max(sizes.values())]), "numbers"
    if len(set(sizes.values())) > 1:
        raise InputError(f"Unequal lengths: {_listed(sizes)}.")

    if all(side.ndim == 1 for side in sides.values()):
        true_flags, detected_flags = (_as_flags(side, name) for name, side in sides.items())
        return _cut_labels(true_flags, detected_flags, edges), extent
    bounds = {}
    for name, side in sides.items():
        if side.ndim == 1 or not len(side):
            changes = np.flatnonzero(np.diff(_as_flags(side, name), prepend=False, append=False))
            bounds[name] = changes if edges is None else edges[changes]
            continue
        times, clocks[name] = _as_times(side.ravel(), f"{name} intervals")
        if len(set(clocks.values())) > 1:
            raise InputError(f"Times must be of one kind. Got {_listed(clocks)}.")
        bounds[name] = _merge(times[::2], times[1::2], extent, name)
    return _cut_bounds(bounds["truth"], bounds["detected"], extent), extent


def _listed(facts: dict[str, Any]) -> str:
    return ", ".join(f"{name}: {fact}" for name, fact in facts.items())


def _as_array(side: Any, name: str) -> np.ndarray:
    """Return labels shaped (points,) or intervals shaped (intervals, 2)."""
    if isinstance(side, list | tuple) and not side:
        return np.empty((0, 2))
    expected = f"{name} must be one label a point or a list of (start, end) pairs"
    try:
        values = np.asarray(side)
    except ValueError as error:
        raise InputError(f"{expected}, but its entries differ in size.") from error
    if not values.ndim or values.shape[1:] not in ((), (1,), (2,)):
        raise InputError(f"{expected}, but has shape {values.shape}.")
    if np.ma.is_masked(side):
        raise InputError(f"{name} has missing (masked) values.")
    return values[:, 0] if values.shape[1:] == (1,) else values


def _as_flags(labels: np.ndarray, name: str) -> np.ndarray:
    labels = labels.ravel()
    if labels.dtype == object:
        import pandas as pd

        labels = np.where(pd.isna(labels), np.nan, labels)  # pd.NA cannot be compared
    flags = labels == 1
    wrong = np.flatnonzero(~flags & (labels != 0))
    if len(wrong):
        label = labels.item(wrong[0])
        fault = "a missing label" if label != label else f"the label {label!r}"
        raise InputError(f"{name} has {fault} at position {wrong[0]}; labels must be 0 or 1.")
    return flags


def _as_times(values: Any, name: str) -> tuple[np.ndarray, str]:
    """Return 64-bit times, and their kind in words. Zoned datetimes become UTC."""
    import pandas as pd

    if np.ndim(values) != 1:
        raise InputError(f"{name} must be a flat list, but have shape {np.shape(values)}.")
    index = pd.Index(values).infer_objects()
    if index.hasnans or (index.dtype.kind == "f" and np.isinf(index).any()):
        raise InputError(f"{name} have a missing or infinite value.")
    if index.dtype.kind in "iuf" or index.empty:
        return index.to_numpy(np.float64 if index.dtype.kind == "f" else np.int64), "numbers"
    if index.dtype.kind == "m":
        return index.to_numpy("timedelta64[ns]"), "durations"
    if index.inferred_type not in ("datetime64", "datetime", "date"):
        raise InputError(f"{name} must be numbers or datetimes.")
    kind = "zoned datetimes" if getattr(index[0], "tzinfo", None) else "datetimes with no zone"
    return pd.to_datetime(index, utc=True, cache=False).to_numpy("datetime64[ns]"), kind


def _edges(times: np.ndarray) -> np.ndarray:
    """Return when each point begins, and when the last ends: one median step later."""
    if len(times) < 2:
        raise InputError(f"Durations need at least 2 timestamps, got {len(times)}.")
    unsorted = np.flatnonzero(times[1:] <= times[:-1]) + 1
    if len(unsorted):
        raise InputError(f"timestamps must increase, but do not at position {unsorted[0]}.")
    steps = np.diff(times)
    middle = (len(steps) - 1) // 2  # the lower median keeps whole numbers whole
    steps.partition(middle)
    return np.append(times, times[-1] + steps[middle])


def _merge(start: np.ndarray, end: np.ndarray, extent: np.ndarray | None, name: str) -> np.ndarray:
    """Return the bounds of the intervals' union: those that overlap or adjoin are one event."""
    faults = {"is reversed": end < start, "is empty, as its end is excluded": end == start}
    if extent is not None:
        outside = (start < extent[0]) | (end > extent[1])
        faults[f"leaves the timeline ({extent[0]}, {extent[1]})"] = outside
    for fault, wrong in faults.items():
        if wrong.any():
            first = wrong.argmax()
            raise InputError(f"The {name} interval ({start[first]}, {end[first]}) {fault}.")
    order = np.argsort(start, kind="stable")
    start, reach = start[order], np.maximum.accumulate(end[order])
    gap = start[1:] > reach[:-1]
    return np.column_stack([start[np.append(True, gap)], reach[np.append(gap, True)]]).ravel()
