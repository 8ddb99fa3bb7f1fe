"""Where in a series each feature looks, and a decision spread over time accordingly."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.models.ledger import matching
from helpers.models.ledger.columns import runs
from helpers.models.ledger.features import Features
from helpers.models.ledger.intervals import SPECTRUM
from helpers.models.ledger.matching import COVERAGE, FARTHEST, LEVEL, NEARBY, REACH, SLOPE
from helpers.models.ledger.snippets import distance_profile, window_steps

MOST_DISTANCES = 2_000_000  # held at once


@dataclass(frozen=True, eq=False)
class Location:
    """What is needed to draw one feature on one series. Intervals have only the first two."""

    channel: int
    steps: tuple[int, int] | None  # the first and last; none for the spectrum
    at: np.ndarray | None = None  # the steps of the nine readings, some maybe beyond the ends
    snippet: np.ndarray | None = None  # its readings, in the form in which they are compared
    window: np.ndarray | None = None  # the series' readings there, in the same form
    overlay: np.ndarray | None = None  # the snippet laid over the series; none for activity
    centres: np.ndarray | None = None  # the step at the centre of every window
    distances: np.ndarray | None = None  # and the snippet's root mean square distance from it


def attention(features: Features, matches: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """Return how much each window counts towards each of these matches. Rows add up to 1."""
    snippets = features.snippets.take(features.matches.snippet[matches])
    summary, count = features.matches.summary[matches], distances.shape[1]
    reach = np.where(summary == NEARBY, np.maximum(snippets.radius * count, 1), np.inf)
    allowed = np.abs(np.arange(count) - snippets.place[:, None] * count) < reach[:, None]
    cost = np.where(allowed, distances * np.where(summary == FARTHEST, -1, 1)[:, None], np.inf)
    shares = np.maximum(snippets.limit[:, None] - distances, 0) * (summary == COVERAGE)[:, None]
    single = np.flatnonzero(~shares.any(axis=1))
    shares[single, cost.argmin(axis=1)[single]] = 1
    return shares / shares.sum(axis=1, keepdims=True)


def spread_over_time(
    features: Features, series: np.ndarray, contributions: np.ndarray, above_mean: np.ndarray
) -> tuple[np.ndarray, float]:
    """Return the contributions by channel and step, and the sum of those that have no place.

    The spectrum has none. Nor has a pattern that is missing: a snippet counts at its match
    only if that is better than the training series' on average.
    """
    standard, (n_channels, length) = features.units.standardise(series), series.shape
    intervals, matches, snippets = features.intervals, features.matches, features.snippets
    found = above_mean[len(intervals) :] == np.isin(matches.summary, [FARTHEST, COVERAGE])
    placed = np.r_[intervals.settings[:, 1] != SPECTRUM, found]
    changes = np.zeros((n_channels, length + 1))

    def add(channel: Any, steps: np.ndarray, amounts: np.ndarray) -> None:
        first, stop = steps[:, 0], steps[:, 1] + 1
        np.add.at(changes, (channel, first), amounts / (stop - first))
        np.add.at(changes, (channel, stop), -amounts / (stop - first))

    add(
        intervals.settings[:, 0],
        intervals.steps(length),
        (contributions * placed)[: len(intervals)],
    )
    present = np.flatnonzero(found)
    for bank in runs(snippets.settings[matches.snippet[present]]):
        rows = present[bank]
        channel, _, _, gap = snippets.settings[matches.snippet[rows[0]]]
        windows = snippets.windows(standard, matches.snippet[rows[0]])
        steps = window_steps(np.arange(len(windows)) * matching.stride_of(gap), gap, length)
        for some in np.array_split(rows, 1 + (len(rows) - 1) * len(windows) // MOST_DISTANCES):
            distances = distance_profile(snippets.readings[matches.snippet[some]], windows)
            amounts = contributions[len(intervals) + some]
            add(channel, steps, amounts @ attention(features, some, distances))
    return changes.cumsum(axis=1)[:, :-1], float(contributions[~placed].sum())


def locate(features: Features, column: int, series: np.ndarray) -> Location:
    """Return a feature's interval, or the window that counts most towards it."""
    intervals, snippets, length = features.intervals, features.snippets, series.shape[1]
    if column < len(intervals):
        channel, view = intervals.settings[column, :2].tolist()
        steps = tuple(intervals.steps(length)[column].tolist())
        return Location(channel, None if view == SPECTRUM else steps)
    match = np.array([column - len(intervals)])
    row = features.matches.snippet[match[0]]
    channel, trace, _, gap = snippets.settings[row].tolist()
    snippet, windows = (
        snippets.readings[row],
        snippets.windows(features.units.standardise(series), row),
    )
    distances = distance_profile(snippet, windows)
    best = attention(features, match, distances[None]).argmax(axis=1)
    centres = np.arange(len(windows)) * matching.stride_of(gap)
    overlay = None
    if trace in (LEVEL, SLOPE):
        outline = snippet if trace == LEVEL else snippet.cumsum() - snippet / 2
        setting = np.array([[channel, LEVEL, 0, gap]])
        levels = matching.read_at(np.ascontiguousarray(series), setting, centres[best])
        overlay = levels.mean() + levels.std() * (outline - outline.mean()) / (outline.std() or 1)
    return Location(
        channel,
        steps=tuple(window_steps(centres[best], gap, length)[0].tolist()),
        at=centres[best] + gap * np.arange(-REACH, REACH + 1),
        snippet=snippet,
        window=windows[best[0]],
        overlay=overlay,
        centres=centres,
        distances=np.sqrt(distances),
    )
