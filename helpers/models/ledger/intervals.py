"""Quantiles of fixed intervals of a series, after QUANT (Dempster et al., 2024).

An interval is a share of the length, so it stretches with the series.
"""

from dataclasses import dataclass

import numpy as np

from helpers.features.jit import kernel
from helpers.models.ledger.columns import Columns, runs

VALUES, SLOPES, CURVATURES, SPECTRUM = range(4)
DEPTH = 6  # the finest intervals are 1/32 of the series
MOST_QUANTILES = 16  # of one interval
MOST_INTERVAL_FEATURES = 16_000
SMOOTHING = 5  # steps over which a slope is taken


@dataclass(frozen=True, eq=False)
class Intervals(Columns):
    """One row a feature. Rows with the same settings are neighbours."""

    settings: np.ndarray  # channel, view, parts, and 1 if shifted by half a part
    part: np.ndarray
    quantile: np.ndarray
    centred: np.ndarray  # whether the interval's mean is subtracted

    def measure(self, batch: np.ndarray) -> np.ndarray:
        """Return every feature for an array shaped (series, channels, length)."""
        out = np.empty((len(batch), len(self)), np.float32)
        for rows in runs(self.settings[:, :2]):
            channel, view = self.settings[rows.start, :2]
            values = view_of(batch[:, channel], view)
            out[:, rows] = quantiles(
                values,
                np.argsort(values, axis=1),
                self.settings[rows],
                self.part[rows],
                self.quantile[rows],
                self.centred[rows],
            )
        return out

    def shares(self) -> np.ndarray:
        """Return where each interval starts and ends, from 0 to 1."""
        start = self.part + self.settings[:, 3] / 2
        return np.column_stack([start, start + 1]) / self.settings[:, [2]]

    def steps(self, length: int) -> np.ndarray:
        """Return each interval's first and last step in a series of this length."""
        first, stop = (self.shares() * length).astype(int).T
        return np.column_stack([first, np.maximum(stop - 1, first)])


def view_of(x: np.ndarray, view: int) -> np.ndarray:
    """Return one view of each row of `x`. All but the spectrum keep its length."""
    length = x.shape[1]

    def moved(by: int) -> np.ndarray:
        return x.take(np.arange(length) + by, axis=1, mode="clip")

    if view == SLOPES:
        return (moved(SMOOTHING - SMOOTHING // 2) - moved(-(SMOOTHING // 2))) / SMOOTHING
    if view == CURVATURES:
        return moved(1) - 2 * x + moved(-1)
    if view == SPECTRUM:
        return np.ascontiguousarray(np.abs(np.fft.rfft(x, axis=1, norm="ortho")))
    return np.ascontiguousarray(x)


def plan_intervals(n_channels: int, length: int, generator: np.random.Generator) -> Intervals:
    """Halve the series again and again, and take a quantile for every four values."""
    blocks = []
    for view in (VALUES, SLOPES, CURVATURES, SPECTRUM):
        size = length // 2 + 1 if view == SPECTRUM else length
        for parts in (2**level for level in range(min(DEPTH, size.bit_length()))):
            count = min(1 + (size // parts - 1) // 4, MOST_QUANTILES)
            levels = np.linspace(0, 1, count) if count > 1 else np.array([0.5])
            for shifted in (0, 1) if size >= 2 * parts else (0,):
                part, rank = np.divmod(np.arange((parts - shifted) * count), count)
                settings = np.tile([0, view, parts, shifted], (len(part), 1))
                blocks.append((settings, part, levels[rank], rank % 2 == 1))
    one = Intervals(*map(np.concatenate, zip(*blocks, strict=True)))
    total = len(one) * n_channels
    kept = np.sort(generator.choice(total, min(total, MOST_INTERVAL_FEATURES), replace=False))
    intervals = one.take(kept % len(one))
    intervals.settings[:, 0] = kept // len(one)
    return intervals


def _quantiles(
    values: np.ndarray,
    order: np.ndarray,
    settings: np.ndarray,
    part: np.ndarray,
    quantile: np.ndarray,
    centred: np.ndarray,
) -> np.ndarray:
    """Dealing the sorted values out to their intervals sorts them all in one pass."""
    n_series, length = values.shape
    out = np.empty((n_series, len(part)), np.float32)
    dealt, owner, first = np.empty(length), np.empty(length, np.uint32), 0
    while first < len(part):
        parts, shifted = settings[first, 2:]
        stop = first
        while stop < len(part) and settings[stop, 2] == parts and settings[stop, 3] == shifted:
            stop += 1
        # Interval i is pile i + 1. The first pile holds what a shift leaves over.
        halves = 2 * np.arange(-1, parts + 1) + shifted
        edges = np.minimum(np.maximum(halves * length // (2 * parts), 0), length)
        for pile in range(parts + 1):
            owner[edges[pile] : edges[pile + 1]] = pile
        sizes = np.maximum(edges[1:] - edges[:-1], 1)  # an empty interval reads the next value
        piles = part[first:stop] + 1
        at = edges[piles] + (quantile[first:stop] * (sizes[piles] - 1) + 0.5).astype(np.int64)
        free, means = np.empty(parts + 1, np.uint32), np.empty(parts + 1)
        for row in range(n_series):
            x, found = values[row], out[row, first:stop]
            for pile in range(parts + 1):
                free[pile], total = edges[pile], 0.0
                for t in range(edges[pile], edges[pile] + sizes[pile]):
                    total += x[np.uint32(t)]
                means[pile] = total / sizes[pile]
            for t in order[row]:
                pile = owner[np.uint32(t)]
                dealt[free[pile]] = x[np.uint32(t)]
                free[pile] += 1
            for i in range(stop - first):
                found[i] = dealt[at[i]] - centred[first + i] * means[piles[i]]
        first = stop
    return out


quantiles = kernel(_quantiles, nogil=True)
