"""A list of features of both families, and their values on any series."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Self

import numpy as np

from helpers.models.ledger.columns import Columns, runs
from helpers.models.ledger.intervals import VALUES, Intervals, plan_intervals
from helpers.models.ledger.matching import SUMMARIES
from helpers.models.ledger.snippets import Snippets, draw_snippets

BATCH_SERIES = 32  # their features fit the processor's cache
BATCH_VALUES = 100_000
LARGEST = 1e9  # in standard deviations; its square must fit single precision


@dataclass(frozen=True, eq=False)
class Units(Columns):
    """Each channel's typical level and spread, so that the user's units do not matter."""

    centre: np.ndarray
    spread: np.ndarray

    @classmethod
    def of(cls, series: Sequence[np.ndarray]) -> Self:
        peak = np.max([np.abs(one).max(axis=1) for one in series], axis=0)
        peak[peak == 0] = 1
        scaled = (one / peak[:, None] for one in series)  # or squares could overflow
        means, spreads = np.stack([(one.mean(axis=1), one.std(axis=1)) for one in scaled], axis=1)
        spread = np.ones(len(peak))
        for channel, (level, within) in enumerate(zip(means.T, spreads.T, strict=True)):
            varying = within[within > 1e-13 * np.abs(level)]
            spread[channel] = np.median(varying) if len(varying) else max(level.std(), 1e-9)
        return cls(np.median(means, axis=0) * peak, spread * peak)

    def standardise(self, series: np.ndarray) -> np.ndarray:
        standard = (series - self.centre[:, None]) / self.spread[:, None]
        return np.ascontiguousarray(standard.clip(-LARGEST, LARGEST))


@dataclass(frozen=True, eq=False)
class Matches(Columns):
    """One row a feature: one summary of one snippet's distances."""

    snippet: np.ndarray
    summary: np.ndarray


@dataclass(frozen=True, eq=False)
class Features:
    """The intervals come first, then the matches."""

    units: Units
    intervals: Intervals
    snippets: Snippets
    matches: Matches

    def __len__(self) -> int:
        return len(self.intervals) + len(self.matches)

    def take(self, columns: np.ndarray) -> "Features":
        """Keep these columns, which must ascend, and only the snippets that they need."""
        split = np.searchsorted(columns, len(self.intervals))
        matches = self.matches.take(columns[split:] - len(self.intervals))
        needed, renumbered = np.unique(matches.snippet, return_inverse=True)
        return Features(
            self.units,
            self.intervals.take(columns[:split]),
            self.snippets.take(needed),
            Matches(renumbered, matches.summary),
        )

    @property
    def sources(self) -> np.ndarray:
        """The training row behind each feature, or -1."""
        return np.append(
            np.full(len(self.intervals), -1), self.snippets.source[self.matches.snippet]
        )

    @property
    def channels(self) -> np.ndarray:
        return np.r_[self.intervals.settings[:, 0], self.snippets.settings[self.matches.snippet, 0]]

    def in_users_units(self, values: np.ndarray) -> np.ndarray:
        """Undo the standardisation of the intervals' values. Matches have no units."""
        units, values = self.units.take(self.intervals.settings[:, 0]), values.astype(float)
        is_level = (self.intervals.settings[:, 1] == VALUES) & ~self.intervals.centred
        values[..., : len(units)] *= units.spread
        values[..., : len(units)] += units.centre * is_level
        return values

    def measure(
        self,
        series: Sequence[np.ndarray],
        then: Callable[[np.ndarray], np.ndarray] = np.asarray,
        threads: int = 1,
    ) -> np.ndarray:
        """Return one row a series. `then` reduces each batch's rows before they are kept."""

        def measured(rows: np.ndarray) -> np.ndarray:
            batch = self.units.standardise(np.stack([series[row] for row in rows]))
            matched = self.snippets.measure(batch, self.matches.snippet, self.matches.summary)
            return then(np.hstack([self.intervals.measure(batch), matched]))

        def keep(rows: np.ndarray) -> None:
            out[rows] = measured(rows)

        nothing = then(np.empty((0, len(self)), np.float32))
        out = np.empty((len(series), *nothing.shape[1:]), nothing.dtype)
        work = list(batches(series))
        if threads == 1 or len(work) == 1:
            for rows in work:
                keep(rows)
        else:
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(keep, work))
        return out


def batches(series: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
    """Yield the row numbers of a few series of one length at a time."""
    sizes = np.array([one.size for one in series])
    order = np.argsort(sizes, kind="stable")
    for run in runs(sizes[order, None]):
        rows = order[run]
        step = int(np.clip(BATCH_VALUES // sizes[rows[0]], 1, BATCH_SERIES))
        yield from np.split(rows, range(step, len(rows), step))


def draw_features(
    series: Sequence[np.ndarray], classes: np.ndarray, generator: np.random.Generator
) -> Features:
    """Return the candidates for a ledger. `classes` numbers each series' class from 0."""
    units = Units.of(series)
    length = int(np.median([one.shape[1] for one in series]))
    snippets = draw_snippets([units.standardise(one) for one in series], classes, generator)
    matches = Matches(*np.divmod(np.arange(len(snippets) * SUMMARIES), SUMMARIES))
    return Features(units, plan_intervals(len(units), length, generator), snippets, matches)
