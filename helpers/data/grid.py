"""Laying timed values out as series, with a gap for each row that a regular grid lacks."""

from collections.abc import Callable

import numpy as np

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


def lay_out(
    values: np.ndarray,
    times: np.ndarray,
    owner: np.ndarray,
    channel: np.ndarray,
    name: Callable[[int], str],
) -> list[np.ndarray]:
    """Return one array a series, with NaN where it has no value.

    `values` is shaped (columns, rows). Row `r` is channel `channel[r]` of series `owner[r]`
    at `times[r]`. Each column gives a set of channels. `name` says where a series is.
    """
    count = int(channel.max()) + 1
    series: list[np.ndarray] = []
    for rows in np.split(np.argsort(owner, kind="stable"), np.bincount(owner).cumsum()[:-1]):
        moments, moment_of = np.unique(times[rows], return_inverse=True)
        steps = grid_steps(np.diff(moments))
        if steps is None or _are_calendar_digits(moments):
            steps = np.ones(len(moments) - 1)
        length, where = int(steps.sum()) + 1, name(len(series))
        size = count * length
        refuse_mostly_missing(f"{where}, counting absent times,", size - len(rows), size)
        check_limit("points in one series", length, where)
        one = np.full((len(values), count, length), np.nan)
        one[:, channel[rows], np.r_[0, steps.cumsum()].astype(int)[moment_of]] = values[:, rows]
        series.append(one.reshape(-1, length))
    return series


def _are_calendar_digits(times: np.ndarray) -> bool:
    """Tell numbers such as 20240131 or 1059, which leap to 20240201 or 1100 with no row absent."""
    step = np.median(np.diff(times))
    unit = 100 ** np.floor(np.log10(step) / 2 + ROUNDING)
    hundreds, rest = np.divmod((times / unit).round(), 100)
    return bool(step < 7 * unit and 12 <= rest.max() < 60 and hundreds[0] < hundreds[-1])
