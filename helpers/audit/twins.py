"""Pairs of a test and a training series that come from one recording."""

from typing import NamedTuple

import numpy as np

from helpers.audit.removals import standardised
from helpers.audit.sample import Sample

NEAR = 0.15  # of the median distance from a series to the training series of its class
SAME_NOISE = 0.4  # likewise, between their bends
POINTS = 256  # Series are compared at this many evenly spaced time steps, at most.
STRETCH, PROBES = 16, 8  # Overlap is sought with this many values, from this many places.
COMMONPLACE = 0.2  # A stretch that this share of series has is a template, not an overlap.


class Twins(NamedTuple):
    """Each is shaped (test series, training series)."""

    close: np.ndarray  # nearly equal, which smooth series can be by nature
    copied: np.ndarray  # equal down to their noise, as a whole or over a stretch
    distance: np.ndarray


def find(test: Sample, train: Sample) -> Twins:
    points = min(POINTS, int(np.median(test.lengths)))
    shapes = [_shapes(side, points) for side in (test, train)]
    alike = test.codes[:, np.newaxis] == train.codes
    distance = _relative_distances(shapes[0], shapes[1], alike)
    # Only the direction of each bend, or a few large edges would outweigh all the noise.
    bends = [np.sign(np.diff(side, 2).round(6)) for side in shapes]
    detail = _relative_distances(bends[0], bends[1], alike)
    overlapping = _overlaps(test, train)
    close = distance < NEAR
    distance = np.where(overlapping & ~close, NEAR, distance)
    return Twins(close | overlapping, close & (detail < SAME_NOISE) | overlapping, distance)


def _shapes(sample: Sample, points: int) -> np.ndarray:
    """Return standardised series, shaped (series, channels, points)."""
    picked = [one[:, np.arange(points) * one.shape[1] // points] for one in sample.series]
    return standardised(np.array(picked))


def _relative_distances(test: np.ndarray, train: np.ndarray, alike: np.ndarray) -> np.ndarray:
    """Return each distance over the test series' median distance to its own class."""
    test, train = test.reshape(len(test), -1), train.reshape(len(train), -1)
    own, other = np.square(test).sum(axis=1, keepdims=True), np.square(train).sum(axis=1)
    distances = np.sqrt(np.maximum(own + other - 2 * test @ train.T, 0))
    alike = alike | ~alike.any(axis=1, keepdims=True)  # Its class may have no training series.
    usual = np.array([[np.median(row[same])] for row, same in zip(distances, alike, strict=True)])
    # A flat series resembles every other flat one, and copies none.
    telling = (own > 0) & (usual > 1e-6 * np.sqrt(own))
    return np.divide(distances, usual, out=np.full(distances.shape, np.inf), where=telling)


def _overlaps(test: Sample, train: Sample) -> np.ndarray:
    """Find series that share a stretch of values exactly, as overlapping windows do."""
    owners, probes = [], []
    for row, one in enumerate(test.series):
        hashes = _hashes(one)
        for start in np.linspace(0, len(hashes) - 1, min(PROBES, len(hashes)), dtype=int):
            stretch = one[:, start : start + STRETCH]
            # Counts, plateaus and ramps coincide by chance.
            if min(len(np.unique(stretch)), len(np.unique(np.diff(stretch)))) > 0.75 * STRETCH:
                owners.append(row)
                probes.append(hashes[start])
    overlapping = np.zeros((len(test.rows), len(train.rows)), dtype=bool)
    if not probes:
        return overlapping
    sought, which = np.unique(probes, return_inverse=True)
    holds = np.zeros((len(sought), len(train.rows)), dtype=bool)
    for column, one in enumerate(train.series):
        hashes = _hashes(one)
        places = np.searchsorted(sought, hashes) % len(sought)
        holds[places[sought[places] == hashes], column] = True
    holds[holds.mean(axis=1) > COMMONPLACE] = False
    for row, probe in zip(owners, which, strict=True):
        overlapping[row] |= holds[probe]
    return overlapping


def _hashes(series: np.ndarray) -> np.ndarray:
    """Hash every stretch of a series, over all its channels."""
    if series.shape[1] < STRETCH:
        return np.empty(0, dtype=np.uint64)
    bits = np.ascontiguousarray(series).view(np.uint64)
    mixed = (bits ^ bits >> 32).sum(axis=0)
    powers = np.uint64(0x9E3779B97F4A7C15) ** np.arange(STRETCH, dtype=np.uint64)
    return np.correlate(mixed, powers)
