"""Snippets: short stretches of training series, and how closely other series match them.

Matching random dilated stretches follows RDST (Guillaume et al., 2022).
"""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from helpers.models.ledger import matching
from helpers.models.ledger.columns import Columns, runs
from helpers.models.ledger.lanes import LANES
from helpers.models.ledger.matching import (
    ACTIVITY,
    AS_IS,
    LEVEL,
    POINTS,
    REACH,
    SHAPE,
    SLOPE,
    SUMMARIES,
)

KINDS = ((LEVEL, SHAPE), (SLOPE, SHAPE), (SLOPE, AS_IS), (ACTIVITY, SHAPE))
SNIPPETS = 5120  # for one channel
BANK = 64  # snippets that are drawn together, and share their windows
MOST_BANKS = 256  # With more channels than this, some have intervals only.
NEIGHBOURS = (0.03, 0.12)  # the share of training windows that lie within a snippet's limit
RADII = (0.035, 0.2)  # how far "nearby" reaches, as a share of the series
NEGLIGIBLE = 1e-5  # of a typical series' standard deviation: anything less may be rounding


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
    def packed(self) -> tuple[tuple[np.ndarray, ...], np.ndarray]:
        """The kernel's arguments, in packs of 16, and where each snippet's results begin."""
        slots, firsts, edges = np.empty(len(self), int), [], [0]
        for bank in runs(self.settings):
            size = bank.stop - bank.start
            slots[bank] = edges[-1] * LANES + np.arange(size)
            firsts.append(bank.start)
            edges.append(edges[-1] + math.ceil(size / LANES))
        pack, lane = np.divmod(slots, LANES)
        packs = np.ones((edges[-1], POINTS + 3, LANES), np.float32)
        packs[pack, :, lane] = np.column_stack([self.readings, self.limit, self.place, self.radius])
        arguments = self.settings[firsts], self.unit[firsts], np.array(edges), packs
        return arguments, pack * SUMMARIES * LANES + lane

    def measure(self, batch: np.ndarray, snippet: np.ndarray, summary: np.ndarray) -> np.ndarray:
        """Return the square root of each given summary, for (series, channels, length)."""
        arguments, position = self.packed
        found = matching.match(batch, *arguments)
        found = found.reshape(len(batch), -1).take(position[snippet] + summary * LANES, axis=1)
        return np.sqrt(np.abs(found, out=found), out=found)  # A zero may be rounded to below it.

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
    distances = -2 * snippet @ windows.T
    distances += (snippet**2).sum(axis=-1, keepdims=True)
    distances += (windows**2).sum(axis=1)
    return distances.clip(0) / windows.shape[1]


def window_steps(centre: np.ndarray, gap: np.ndarray | int, length: np.ndarray | int) -> np.ndarray:
    """Return the first and last step that each window's blocks cover."""
    first = centre - REACH * gap - gap // 2
    return np.column_stack([np.maximum(first, 0), np.minimum(first + POINTS * gap, length) - 1])


def draw_snippets(
    series: Sequence[np.ndarray], classes: np.ndarray, generator: np.random.Generator
) -> Snippets:
    """Draw snippets of every kind and width from series shaped (channels, length)."""
    lengths = np.array([one.shape[1] for one in series])
    settings = draw_settings(len(series[0]), lengths, generator)
    count, gap = len(settings), settings[:, 3]
    chance = np.bincount(classes)[classes] ** -0.5  # rare classes get more than their share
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
        form = settings[bank.start, 2]
        sizes = raw[bank].std(axis=1) if form == SHAPE else np.abs(raw[bank])
        unit[bank] = max(sizes.mean(), NEGLIGIBLE)
        readings[bank] = prepared(raw[bank] / unit[bank, None], form)
        limit[bank] = draw_limits(readings[bank], generator)
    return Snippets(
        settings=settings,
        unit=unit,
        readings=readings,
        limit=limit,
        place=window / n_windows,
        radius=RADII[0] * (RADII[1] / RADII[0]) ** generator.random(count),
        source=source,
        steps=window_steps(window * stride, gap, lengths[source]),
    )


def draw_settings(
    n_channels: int, lengths: np.ndarray, generator: np.random.Generator
) -> np.ndarray:
    """Spread banks evenly over the kinds, the channels and the logarithm of the width."""
    # A tiny training set has few stretches to draw.
    count = min(SNIPPETS, len(KINDS) * lengths.sum()) * min(n_channels, 4) ** 0.5
    per_kind = round(count / BANK / len(KINDS))
    per_kind = max(per_kind, math.ceil(min(n_channels, MOST_BANKS) / len(KINDS)))
    widest = max(np.median(lengths) / (POINTS - 1), 1)
    channels = np.resize(generator.permutation(n_channels), (len(KINDS), per_kind))
    banks = []
    for (trace, form), channel in zip(KINDS, channels, strict=True):
        gaps = (widest ** ((np.arange(per_kind) + generator.random()) / per_kind)).astype(int)
        for one, gap in zip(channel, gaps, strict=True):
            banks.append((one, trace, form, gap - gap % matching.stride_of(gap)))
    return np.repeat(sorted(banks), BANK, axis=0)


def prepared(raw: np.ndarray, form: int) -> np.ndarray:
    """Treat each row of readings as the kernel treats a window."""
    out = np.empty((POINTS + 1, len(raw)), np.float32)
    matching.prepare(raw.T.ravel(), len(raw), len(raw), form, out)
    return out[:POINTS].T


def draw_limits(readings: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    """A bank is itself a sample of training windows, so it tells what counts as close."""
    others = readings[:BANK]
    distances = np.sort(distance_profile(readings, others), axis=1)
    rank = 1 + (generator.uniform(*NEIGHBOURS, len(readings)) * len(others)).astype(int)
    return np.maximum(distances[np.arange(len(readings)), rank], 0.01)
