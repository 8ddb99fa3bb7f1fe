"""Turn series of any units and lengths into padded single-precision arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from helpers.errors import InputError
from helpers.neural.designs import Design

MAX_STEPS = 512  # longer series are summarised in this many blocks, which bounds time and memory
MAX_DEVIATIONS = 1e6  # a wild value in a new series must not overflow single precision
VALUES_AT_ONCE = 50_000  # small enough to stay in the processor's cache


class Encoded(NamedTuple):
    values: np.ndarray  # (series, inputs, steps), zero in the padding
    points: np.ndarray  # (series, steps): how many points each step stands for, zero in the padding


@dataclass(frozen=True, eq=False)
class Encoder:
    """What the training rows say about units and lengths. The arrays are (channels, 1)."""

    peak: np.ndarray  # dividing by this first keeps squares of extreme units representable
    centre: np.ndarray
    deviation: np.ndarray
    steps: int  # of the longest training series
    with_spread: bool  # block means lose fast oscillations, so their deviations are inputs too
    design: Design

    @classmethod
    def fit(cls, series: np.ndarray, design: Design) -> Self:
        _check(series, n_channels=len(series[0]))
        pooled = np.concatenate(list(series), axis=1)
        peak = np.abs(pooled).max(axis=1, keepdims=True)
        peak[peak == 0] = 1
        pooled /= peak
        centre, deviation = pooled.mean(axis=1, keepdims=True), pooled.std(axis=1, keepdims=True)
        deviation[deviation == 0] = np.inf  # nothing can be learned from it, so it stays silent
        longest = max(one.shape[1] for one in series)
        return cls(peak, centre, deviation, min(longest, MAX_STEPS), longest > MAX_STEPS, design)

    def encode(self, series: np.ndarray) -> Encoded:
        n_channels = len(self.peak)
        _check(series, n_channels)
        # A dense layer has one weight for each step. The other networks take any length.
        steps = self.steps
        if self.design.kind != "dense":
            steps = min(max(one.shape[1] for one in series), MAX_STEPS)
        padded = steps + -steps % self.design.stride
        values = np.zeros((len(series), n_channels * (1 + self.with_spread), padded), np.float32)
        points = np.zeros((len(series), padded), np.float32)
        for rows in _batches(series):
            scaled = (np.stack(list(series[rows])) / self.peak - self.centre) / self.deviation
            scaled = scaled.clip(-MAX_DEVIATIONS, MAX_DEVIATIONS)
            if scaled.shape[-1] > steps:
                scaled, points[rows, :steps] = _summarise(scaled, steps, self.with_spread)
            else:
                points[rows, : scaled.shape[-1]] = 1
            values[rows, : scaled.shape[1], : scaled.shape[2]] = scaled
        return Encoded(values, points)


def _batches(series: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the rows of series that have one shape, a few at a time."""
    sizes = np.array([one.size for one in series])
    for size in np.unique(sizes):
        rows = np.flatnonzero(sizes == size)
        at_once = max(1, VALUES_AT_ONCE // size)
        yield from np.split(rows, range(at_once, len(rows), at_once))


def _summarise(batch: np.ndarray, n_blocks: int, spread: bool) -> tuple[np.ndarray, np.ndarray]:
    """Return the means of near-equal blocks, above their deviations if asked, and their sizes."""
    edges = np.arange(n_blocks + 1) * batch.shape[-1] // n_blocks
    sizes = np.diff(edges)
    means = np.add.reduceat(batch, edges[:-1], axis=-1) / sizes
    if not spread:
        return means, sizes
    squares = np.square(batch - means.repeat(sizes, axis=-1))
    deviations = np.sqrt(np.add.reduceat(squares, edges[:-1], axis=-1) / sizes)
    return np.concatenate([means, deviations], axis=1), sizes


def _check(series: np.ndarray, n_channels: int) -> None:
    for position, one in enumerate(series):
        if len(one) != n_channels:
            raise InputError(f"Series {position} has {len(one)} channels; expected {n_channels}.")
        if not one.size or not np.isfinite(one).all():
            raise InputError(f"Series {position} is empty or has a missing or infinite value.")
