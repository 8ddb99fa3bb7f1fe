"""Running logs: finding their unbroken runs, and cutting those into windows."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa

from helpers.data.cells import FRACTION, encoded, share
from helpers.data.dataset import Windows
from helpers.data.found import Found, Options
from helpers.data.limits import check_limit
from helpers.data.table import SUBJECTS, Table
from helpers.errors import InputError, shown
from helpers.series import MIN_LENGTH

BREAK = 5  # a step of more than this many usual ones is a break in time
NAMES_RECORDINGS = "|".join([*SUBJECTS, "(session|trial|run)(id|no|number)?"])


def unbroken_runs(
    table: Table,
    roles: dict[str, int],
    owner: np.ndarray,
    times: np.ndarray,
    has_kinds: bool,
    options: Options,
) -> tuple[np.ndarray, np.ndarray]:
    """Return each run's owner, and each row's run. In predicting, labels must not end a run."""
    keys = [at for at, name in enumerate(table.plain_names) if re.fullmatch(NAMES_RECORDINGS, name)]
    keys = [at for at in keys if at != roles.get("label") and not share(table.text(at), FRACTION)]
    track = owner
    for column in keys + [roles[role] for role in ("group", "split") if role in roles]:
        track = encoded(pa.array(track * len(track) + encoded(table.text(column))[1]))[1]
    # Where rows are in order but for a few, a step back in time is a clock that was started again.
    order = np.argsort(track, kind="stable")
    if (np.diff(times[order]) < 0).sum() > len(order) / MIN_LENGTH or has_kinds:
        order = np.lexsort((times, track))
    steps, ends = np.diff(times[order]), np.diff(track[order]) != 0
    forward = steps[(steps > 0) & ~ends]
    ends |= (steps < 0) | (steps > BREAK * (np.median(forward) if len(forward) else 0))
    if "label" in roles and not options.predicting:
        ends |= np.diff(encoded(table.text(roles["label"]))[1][order]) != 0
    run = np.empty_like(owner)
    run[order] = np.r_[0, ends.cumsum()]
    return owner[order[np.r_[True, ends]]], run


def log_rows(
    table: Table, roles: dict[str, int], run: np.ndarray, position: np.ndarray, stamps: pa.Array
) -> list[np.ndarray]:
    """Return, for each run, its rows in time order."""
    labels = table.text(roles["label"]) if "label" in roles else pa.repeat("", len(run))
    texts = [cells.cast(pa.string()).to_numpy(zero_copy_only=False) for cells in (stamps, labels)]
    log = np.empty(len(run), [("row", int), ("point", int), ("time", object), ("label", object)])
    log["row"], log["point"] = np.arange(len(run)), position
    log["time"], log["label"] = texts
    return np.split(log[np.lexsort((position, run))], np.bincount(run).cumsum()[:-1])


def cut(found: Found, size: int, options: Options) -> Windows:
    """Replace each run by its windows, and return where they lie."""
    step, labels = options.step or size, found.roles.get("label")
    windows: list[np.ndarray] = []
    spans, offset = [], 0
    for run, (one, log) in enumerate(zip(found.series, found.logs, strict=True)):
        last = one.shape[1] - size
        starts = list(range(0, last + 1, step))
        if options.predicting and last > 0 and last % step:
            starts.append(last)  # so that the end of the run gets a prediction too
        check_limit("cells", (len(windows) + len(starts)) * size * len(one), "its windows")
        if labels is not None and not any(log["label"]):
            log["label"] = str(labels[run])  # from a folder's name, or a file of labels
        points = log["point"].copy()
        for start in starts if options.predicting or any(log["label"]) else []:
            window = one[:, start : start + size]
            if np.isnan(window).sum(axis=1).max() <= size / 2:
                windows.append(window.copy())
                spans.append((run, *points.searchsorted([start, start + size]) + offset))
        offset += len(log)
    runs, first, stop = np.array(spans, dtype=int).reshape(-1, 3).T
    _refuse_lost_classes(found, runs, size, options.predicting)
    log, lengths = np.concatenate(found.logs), [len(log) for log in found.logs]
    if outside := len(log) - (stop - np.maximum(first, np.r_[0, stop[:-1]])).sum():
        found.notes += (f"{outside} of {len(log)} rows lie in no window.",)
    found.select(runs)
    found.series = windows
    ids = [f"{id.rstrip('/')}/{n}".lstrip("/") for n, id in enumerate(found.roles["id"], start=1)]
    found.roles["id"] = np.array(ids)
    if labels is not None and options.predicting:
        commonest = (Counter(log["label"][a:b]).most_common(1) for _, a, b in spans)
        found.roles["label"] = np.array([label for [(label, _)] in commonest])
    by_row = log["label"].astype(str) if any(log["label"]) else None
    run_of = np.repeat(np.arange(len(lengths)), lengths)
    return Windows(size, step, first, stop, log["row"], log["time"], run_of, by_row)


def _refuse_lost_classes(found: Found, runs: np.ndarray, size: int, predicting: bool) -> None:
    lengths = np.array([one.shape[1] for one in found.series])
    labels = np.full(len(lengths), "") if predicting else found.roles["label"]
    if not (predicting or any(labels)):
        raise InputError("no row has a label.")
    if not len(runs):
        raise InputError(
            f"no window of {size} fits; the longest unbroken run has {lengths.max()} rows."
        )
    for label in sorted(set(labels) - {"", *labels[runs]}):
        raise InputError(
            f"class {shown(label)} gets no window of {size}: its longest unbroken run has "
            f"{lengths[labels == label].max()} rows. Use a smaller --window, or correct or blank "
            "those labels."
        )
