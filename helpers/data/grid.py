"""Laying timed values out as series, with a gap for each row that a regular grid lacks."""

import numpy as np

from helpers.data.cells import Place
from helpers.data.limits import check_limit
from helpers.series import refuse_mostly_missing

USUAL_SHARE = 0.9
ROUNDING = 0.01  # of a step: files keep only so many digits


def grid_steps(steps: np.ndarray) -> np.ndarray | None:
    """Return steps as whole multiples of the usual one, or None if they are not plainly regular.

    >>> grid_steps(np.array([0.5] * 9 + [1.5])).tolist()[-2:], grid_steps(np.array([2, 2, 3]))
    ([1.0, 3.0], None)
    """
    if not len(steps) or not (steps > 0).all():
        return None
    is_usual = abs(steps / np.median(steps) - 1) <= ROUNDING
    if is_usual.mean() < USUAL_SHARE:
        return None
    multiples = steps / steps[is_usual].mean()
    whole = multiples.round().clip(1)
    return whole if (abs(multiples - whole) <= ROUNDING).all() else None


def positions(times: np.ndarray, owner: np.ndarray, place: Place) -> np.ndarray:
    """Return each row's time point in the series that owns it. `place` takes a series' number."""
    position = np.empty(len(times), dtype=int)
    by_series = np.split(np.argsort(owner, kind="stable"), np.bincount(owner).cumsum()[:-1])
    for series, rows in enumerate(by_series):
        moments, position[rows] = np.unique(times[rows], return_inverse=True)
        steps = grid_steps(np.diff(moments))
        if steps is not None and steps.max() > 1 and not _are_calendar_digits(moments):
            length, which = int(steps.sum()) + 1, f"{place(series)}, counting absent times,"
            refuse_mostly_missing(which, length - len(moments), length)
            position[rows] = np.r_[0, steps.cumsum()][position[rows]]
    return position


def lay_out(
    values: np.ndarray, position: np.ndarray, owner: np.ndarray, channel: np.ndarray
) -> list[np.ndarray]:
    """Return one array a series, with NaN where it has no value.

    `values` is shaped (columns, rows), and each column gives a set of channels.
    Row `r` is channel `channel[r]` of series `owner[r]` at time point `position[r]`.
    """
    lengths = np.zeros(owner.max() + 1, dtype=int)
    np.maximum.at(lengths, owner, position + 1)
    ends, count = lengths.cumsum(), int(channel.max()) + 1
    check_limit("cells", len(values) * count * ends[-1], "the series, with their gaps")
    joined = np.full((len(values), count, ends[-1]), np.nan)
    joined[:, channel, (ends - lengths)[owner] + position] = values
    return [one.copy() for one in np.split(joined.reshape(-1, ends[-1]), ends[:-1], axis=1)]


def _are_calendar_digits(times: np.ndarray) -> bool:
    """Tell numbers such as 20240131 or 1059, which leap to 20240201 or 1100 with no row absent."""
    step = np.median(np.diff(times))
    unit = 100 ** np.floor(np.log10(step) / 2 + ROUNDING)
    hundreds, rest = np.divmod((times / unit).round(), 100)
    return bool(step < 7 * unit and 12 <= rest.max() < 60 and hundreds[0] < hundreds[-1])
