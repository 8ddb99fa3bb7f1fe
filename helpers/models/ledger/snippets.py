"""Snippets: short stretches of training series, and how closely other series match them.

Matching random dilated stretches follows RDST (Guillaume et al., 2022).
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from helpers.models.ledger import matching
from helpers.models.ledger.columns import Columns, runs
from helpers.models.ledger.lanes import LANES
from helpers.models.ledger.matching import (
    ACTIVITY,
    AS_IS,
    CENTRED,
    LEVEL,
    POINTS,
    REACH,
    SHAPE,
    SLOPE,
    SUMMARIES,
)

KINDS = ((LEVEL, SHAPE), (LEVEL, CENTRED), (SLOPE, SHAPE), (SLOPE, AS_IS), (ACTIVITY, SHAPE))
SNIPPETS = 6400  # for one channel
BANK = 64  # snippets that are drawn together, and share their windows
NEIGHBOURS = (0.03, 0.12)  # the share of training windows that lie within a snippet's limit
RADII = (0.035, 0.2)  # how far "nearby" reaches, as a share of the series
NEGLIGIBLE = 1e-5  # of a typical series' standard deviation: anything less may be rounding
BALANCE = 0.5


@dataclass(frozen=True, eq=False)
class Snippets(Columns):
    """One row a snippet. Rows with the same settings are neighbours."""

    settings: np.ndarray  # channel, trace, form, gap
    unit: np.ndarray  # the size of a typical window, by which readings are divided
    readings: np.ndarray  # (snippets, POINTS), prepared as windows are
    limit: np.ndarray  # the mean squared difference below which a window resembles it
    place: np.ndarray  # of its centre in its source, from 0 to 1
    radius: np.ndarray  # of "nearby", on the same scale
    source: np.ndarray  # the training row
    steps: np.ndarray  # its first and last step there

    @functools.cached_property
    def packed(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Packs of 16 for the kernel, one snippet of each, and where each snippet's results lie."""
        slots, used = np.empty(len(self), int), 0
        for bank in runs(self.settings):
            size = bank.stop - bank.start
            slots[bank] = used + np.arange(size)
            used += size + -size % LANES
        pack, lane = np.divmod(slots, LANES)
        packs = np.ones((used // LANES, POINTS + 3, LANES), np.float32)
        packs[pack, :, lane] = np.column_stack([self.readings, self.limit, self.place, self.radius])
        return packs, np.flatnonzero(lane == 0), pack * SUMMARIES * LANES + lane

    def measure(self, batch: np.ndarray, snippet: np.ndarray, summary: np.ndarray) -> np.ndarray:
        """Return the given summaries of the given snippets, for (series, channels, length)."""
        packs, leaders, position = self.packed
        found = matching.match(batch, self.settings[leaders], self.unit[leaders], packs)
        return found.reshape(len(batch), -1).take(position[snippet] + summary * LANES, axis=1)

    def windows(self, series: np.ndarray, row: int) -> np.ndarray:
        """Return what one snippet is compared with along a series: (windows, POINTS)."""
        channel, trace, form, gap = self.settings[row]
        sums = matching.running_sums(np.ascontiguousarray(series[[channel]], dtype=float))
        return matching.cut_windows(sums[0], trace, form, gap, self.unit[row])[:POINTS].T


def distance_profile(snippet: np.ndarray, windows: np.ndarray) -> np.ndarray:
    """Return the mean squared difference from each window. Several snippets give several rows.

    >>> distance_profile(np.array([0.0, 1.0]), np.array([[0.0, 1.0], [2.0, 1.0]])).tolist()
    [0.0, 2.0]
    """
    snippet, windows = snippet.astype(float), windows.astype(float)
    squares = (snippet**2).sum(axis=-1, keepdims=True) + (windows**2).sum(axis=1)
    return np.maximum(squares - 2 * snippet @ windows.T, 0) / windows.shape[1]


def window_steps(centre: np.ndarray, gap: np.ndarray | int, length: np.ndarray | int) -> np.ndarray:
    """Return the first and last step that each window's blocks cover."""
    first = centre - REACH * gap - gap // 2
    return np.column_stack([np.maximum(first, 0), np.minimum(first + POINTS * gap, length) - 1])


def draw_snippets(
    series: Sequence[np.ndarray], classes: np.ndarray, generator: np.random.Generator
) -> Snippets:
    """Draw snippets of every kind and width from series shaped (channels, length)."""
    lengths = np.array([one.shape[1] for one in series])
    settings = draw_settings(len(series[0]), float(np.median(lengths)), generator)
    count, gap = len(settings), settings[:, 3]
    chance = np.bincount(classes)[classes] ** -BALANCE  # rare classes get more than their share
    source = generator.choice(len(series), count, p=chance / chance.sum())
    stride = np.array([matching.stride_of(one) for one in gap[::BANK]]).repeat(BANK)
    n_windows = (lengths[source] - 1) // stride + 1
    window = generator.integers(n_windows)
    raw = np.empty((count, POINTS))
    by_source = np.argsort(source, kind="stable")
    for run in runs(source[by_source, None]):
        rows = by_source[run]
        raw[rows] = matching.read_at(
            series[source[rows[0]]], settings[rows], (window * stride)[rows]
        )
    unit, readings, limit = np.empty(count), np.empty((count, POINTS), np.float32), np.empty(count)
    for bank in runs(settings):
        unit[bank] = max(raw[bank].std(axis=1).mean(), NEGLIGIBLE)
        readings[bank] = prepared(raw[bank] / unit[bank, None], settings[bank.start, 2])
        limit[bank] = draw_limits(readings[bank], generator)
    return Snippets(
        settings=settings,
        unit=unit,
        readings=readings,
        limit=limit,
        place=window / n_windows,
        radius=np.exp(generator.uniform(*np.log(RADII), count)),
        source=source,
        steps=window_steps(window * stride, gap, lengths[source]),
    )


def draw_settings(n_channels: int, length: float, generator: np.random.Generator) -> np.ndarray:
    """Spread banks evenly over the kinds, the channels and the logarithm of the width."""
    per_kind = round(SNIPPETS * min(n_channels, 4) ** 0.5 / BANK / len(KINDS))
    per_kind = max(per_kind, -(-n_channels // len(KINDS)))
    widest = max(length / (POINTS - 1), 1)
    channels = np.resize(generator.permutation(n_channels), (len(KINDS), per_kind))
    banks = []
    for (trace, form), channel in zip(KINDS, channels, strict=True):
        gaps = (widest ** ((np.arange(per_kind) + generator.random()) / per_kind)).astype(int)
        for one, gap in zip(channel, gaps, strict=True):
            banks.append((one, trace, form, gap - gap % matching.stride_of(gap)))
    return np.repeat(sorted(banks), BANK, axis=0)


def prepared(raw: np.ndarray, form: int) -> np.ndarray:
    out = np.empty((POINTS + 1, len(raw)), np.float32)
    matching.prepare(raw.T.ravel(), len(raw), len(raw), form, out)
    return out[:POINTS].T


def draw_limits(readings: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    """A bank is itself a sample of training windows, so it tells what counts as close."""
    others = readings[: 2 * BANK]
    distances = np.sort(distance_profile(readings, others), axis=1)
    rank = 1 + (generator.uniform(*NEIGHBOURS, len(readings)) * len(others)).astype(int)
    return np.maximum(distances[np.arange(len(readings)), rank], 0.01)
