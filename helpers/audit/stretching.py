"""Series that were stretched along straight lines from over half their present length.

No three of their points need lie on one line. But for the right former length, the points
so far fix each former value, and every so often they predict the next point exactly.
"""

import numpy as np

POINTS = 64  # from the start of a series
MOST_TRIED = 500_000  # pairs of a series and a rate, at a time
MOST_FITTING = 4  # A series that begins flat or straight fits many rates, which shows nothing.


def find(series: list[np.ndarray], precision: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each series' likeliest rate of old steps to new, and the chance of so good a fit.

    `precision` is that of its written values.

    >>> short = np.random.default_rng(0).normal(size=31)
    >>> stretched = np.interp(np.linspace(0, 30, 41), np.arange(31), short)
    >>> rate, chance = find([stretched, short], np.full(2, 1e-12))
    >>> rate, chance.round(9)
    (array([0.75, 1.  ]), array([0., 1.]))
    """
    lengths = np.array([len(one) for one in series])
    heads = np.array([np.append(one, np.full(POINTS, np.nan))[:POINTS] for one in series])
    rate, chance = np.ones((2, len(series)))
    for rows in np.array_split(np.arange(len(series)), lengths.sum() // MOST_TRIED + 1):
        tried = [_rates(length) for length in lengths[rows]]
        owners, rates = np.repeat(rows, list(map(len, tried))), np.concatenate([[], *tried])
        fitting, chances = _fitting(heads, precision, owners, rates)
        chances *= lengths[owners[fitting]]
        fitting, chances = fitting[chances < 1], chances[chances < 1]
        few = np.bincount(owners[fitting])[owners[fitting]] <= MOST_FITTING
        for pair, own in zip(fitting[few], chances[few], strict=True):
            if own < chance[owners[pair]]:
                rate[owners[pair]], chance[owners[pair]] = rates[pair], own
    return rate, chance


def _rates(length: int) -> np.ndarray:
    """Both usual conventions: the last points line up, or the whole spans do."""
    former = np.arange(length // 2 + 1, length)
    return np.concatenate([(former - 1) / max(length - 1, 1), former / length])


def _fitting(
    heads: np.ndarray, precision: np.ndarray, owners: np.ndarray, rates: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the pairs of a series and a rate that predict rightly, and the chance of each."""
    bends = np.ma.median(np.ma.masked_invalid(np.abs(np.diff(heads, 2))), axis=1).filled(0)
    alive = np.flatnonzero(bends[owners] > 0)
    # The former values on either side of the latest point, with bounds on their errors.
    right, right_error = heads[owners[alive], 0], precision[owners[alive]]
    left, left_error = right, right_error
    segment, chance = np.full(len(alive), -1), np.ones(len(alive))
    for point in range(1, POINTS):
        own, place = owners[alive], point * rates[alive]
        value, error = heads[own, point], precision[own]
        now = np.ceil(place - 1e-9).astype(int) - 1
        weight, entered = place - now, now > segment
        left = np.where(entered, right, left)
        left_error = np.where(entered, right_error, left_error)
        allowed = error + (1 - weight) * left_error + weight * right_error
        miss = np.abs(value - (1 - weight) * left - weight * right)
        tested = ~entered & ~np.isnan(value)
        chance = np.where(tested, chance * np.minimum(1, allowed / bends[own]), chance)
        right = (value - (1 - weight) * left) / weight
        right_error = (error + (1 - weight) * left_error) / weight
        kept = ~tested | (miss <= allowed)
        alive, segment, chance, left, left_error, right, right_error = (
            one[kept] for one in (alive, now, chance, left, left_error, right, right_error)
        )
    return alive, chance
