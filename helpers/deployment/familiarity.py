"""Whether a series is like those that a model was trained on.

A ledger's scores saturate, so it is as sure of nonsense as of a typical series, and a short
one may never look at a series' size. This test therefore has measurements of its own. Stored
models rely on how they are computed: to change one, raise the file's format.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from helpers.models.ledger.features import Units, batches

# Each aspect of a channel, and the least difference in it that counts as one unit.
ASPECTS = {
    "level": 0.2,
    "amplitude": 0.2,
    "roughness": 0.05,
    "regularity": 0.15,
    "spikiness": 0.05,
    "slow variation": 0.1,
    "skew": 0.2,
}
LENGTH_UNIT = 0.1
# Among many aspects every series is far from its nearest, so these are also judged apart.
NARROW_VIEWS = (("level", "amplitude"), ("roughness", "regularity"))
MOST_EXAMPLES = 1000
USUAL_SHARE = 0.98
MARGIN, FEW_GROUPS_MARGIN = 1.1, 6.0
BLOCKS, LAGS = 8, 6


@dataclass(frozen=True, eq=False)
class Familiarity:
    """A series is unfamiliar if, in some view, each example has a weighted gap to it above 1."""

    examples: np.ndarray  # (columns of `profiles`, training series)
    weights: np.ndarray  # (views, those columns); 0 where a view does not look

    @classmethod
    def of(
        cls, series: np.ndarray, units: Units, labels: np.ndarray, groups: np.ndarray | None
    ) -> Self:
        """Set the limits by how far training series lie from those of other groups."""
        class_of = np.unique(labels, return_inverse=True)[1]
        rows = np.sort(_in_turns(class_of)[:MOST_EXAMPLES])
        table, class_of = profiles(list(series[rows]), units), class_of[rows]
        groups = np.unique(rows if groups is None else groups[rows], return_inverse=True)[1]
        # The next of n groups is the oddest yet once in n + 1 times, so few need a wide margin.
        margin = MARGIN + FEW_GROUPS_MARGIN / (groups.max() + 1)
        within = table.copy()
        for members in (class_of == code for code in np.unique(class_of)):
            within[members] -= table[members].mean(axis=0)
            if np.ptp(groups[members]) == 0:  # Its only neighbours would be of other classes.
                groups[members] = -1 - rows[members]
        places = _places(len(units))
        least = np.r_[np.repeat(list(ASPECTS.values()), places), LENGTH_UNIT]
        views = np.ones((1 + len(NARROW_VIEWS), len(least)))
        for view, aspects in zip(views[1:], NARROW_VIEWS, strict=True):
            view[:] = 0
            view[[list(ASPECTS).index(aspect) * places for aspect in aspects]] = 1
        weights = views / np.maximum(within.std(axis=0), least)
        for view in weights:
            scaled = np.ascontiguousarray((table * view).T[view > 0])
            nearest = [
                np.abs(scaled - one[:, None]).max(axis=0)[groups != group].min()
                for one, group in zip(scaled.T, groups, strict=True)
            ]
            view /= margin * max(np.quantile(nearest, USUAL_SHARE, method="higher"), 1)
        return cls(np.ascontiguousarray(table.T, np.float32), weights)

    def oddities(self, series: Sequence[np.ndarray], units: Units) -> np.ndarray:
        """Return the column in which each series is most unlike its nearest example, or -1."""
        views = [(np.flatnonzero(view), view[view > 0, None]) for view in self.weights]
        examples = [self.examples[columns] * weights for columns, weights in views]
        found = np.full(len(series), -1)
        for rows in batches(series):
            for row, one in zip(rows, profiles([series[row] for row in rows], units), strict=True):
                for (columns, weights), scaled in zip(views, examples, strict=True):
                    gaps = np.abs(scaled - one[columns, None] * weights)
                    nearest = gaps[:, gaps.max(axis=0).argmin()]
                    if nearest.max() > 1:
                        found[row] = columns[nearest.argmax()]
                        break
        return found


def aspect_names(channels: Sequence[str]) -> list[str]:
    """Name the columns of `profiles`."""
    where = ["", *(f" of {channel}" for channel in channels)][: _places(len(channels))]
    return [*(aspect + place for aspect in ASPECTS for place in where), "length"]


def profiles(series: Sequence[np.ndarray], units: Units) -> np.ndarray:
    """Return one row a series: each aspect over all channels and then in each, and the length."""
    places = _places(len(units))
    table = np.empty((len(series), len(ASPECTS) * places + 1))
    for rows in batches(series):
        values = units.standardise(np.stack([series[row] for row in rows]))
        aspects = _aspects(values)
        both = np.concatenate([aspects.mean(axis=-1, keepdims=True), aspects], axis=-1)
        table[rows, :-1] = both[..., :places].reshape(len(rows), -1)
        table[rows, -1] = np.log(values.shape[-1])
    return table


def _aspects(values: np.ndarray) -> np.ndarray:
    """Return an array shaped (series, aspects, channels). Logarithms turn ratios into gaps."""
    level, spread, length = values.mean(axis=-1), values.std(axis=-1), values.shape[-1]
    shape = (values - level[..., None]) / (spread[..., None] + 1e-6)
    echoes = [(shape[..., lag:] * shape[..., :-lag]).sum(axis=-1) for lag in range(1, LAGS + 1)]
    blocks = np.array_split(shape, min(BLOCKS, length), axis=-1)
    aspects = [
        np.arcsinh(level),
        np.log(spread + 1e-3),
        np.log(np.diff(shape, prepend=shape[..., :1]).std(axis=-1) + 0.3),
        np.log(np.square(echoes).mean(axis=0) / length**2 + 1 / length) / 2,
        np.abs(shape).mean(axis=-1),
        np.std([block.mean(axis=-1) for block in blocks], axis=0),
        np.arcsinh((shape * shape * shape).mean(axis=-1)),
    ]
    return np.stack(aspects, axis=1)


def _places(n_channels: int) -> int:
    return 1 if n_channels == 1 else 1 + n_channels


def _in_turns(class_of: np.ndarray) -> np.ndarray:
    """Shuffle the rows so that any first few hold every class, and then each in its share."""
    order = np.random.default_rng(0).permutation(len(class_of))
    firsts = np.unique(class_of[order], return_index=True)[1]
    return np.r_[order[firsts], np.delete(order, firsts)]
