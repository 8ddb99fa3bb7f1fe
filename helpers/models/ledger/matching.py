"""Kernels that cut a series into windows and compare them with snippets.

A window is nine readings, `gap` steps apart, around a centre. Each reading averages a block of
`gap` steps, so a wide window sees a smoothed series. Beyond its ends a series keeps its first
or last reading, so every window fits every series.
"""

import numpy as np

from helpers.features.jit import kernel
from helpers.models.ledger.lanes import LANES, if_less, load, multiply_add, spread, store

POINTS = 9
REACH = POINTS // 2
LEVEL, SLOPE, ACTIVITY = range(3)  # what a reading averages
AS_IS, SHAPE = range(2)  # whether a window is centred and scaled before it is compared
CLOSEST, FARTHEST, NEARBY, COVERAGE = range(4)  # how a profile of distances becomes one number
SUMMARIES = 4
LIMIT, PLACE, RADIUS = range(POINTS, POINTS + 3)  # the rows of a pack after its readings
FLAT = 0.3  # a window that varies less than this share of a typical one is not blown up


@kernel
def stride_of(gap: int) -> int:
    """Steps between window centres. Block averages change slowly, so wide windows can skip."""
    return max(1, gap // 3)


@kernel
def count_windows(length: int, gap: int) -> int:
    return (length - 1) // stride_of(gap) + 1


@kernel
def running_sums(series: np.ndarray) -> np.ndarray:
    """Cumulative sums of each channel's values and absolute steps: (channels, 2, length + 1)."""
    sums = np.zeros((len(series), 2, series.shape[1] + 1))
    for channel, x in enumerate(series):
        for t in range(len(x)):
            step = x[max(t, 1)] - x[max(t, 1) - 1] if len(x) > 1 else 0.0
            sums[channel, 0, t + 1] = sums[channel, 0, t] + x[t]
            sums[channel, 1, t + 1] = sums[channel, 1, t] + abs(step)
    return sums


@kernel
def read(sums: np.ndarray, trace: int, gap: int, first: int, every: int, out: np.ndarray) -> None:
    """Fill `out` with the readings of one channel at steps first, first + every, ..."""
    running = sums[1] if trace == ACTIVITY else sums[0]
    width = min(gap, len(running) - 1)
    last, share = len(running) - 1 - width, 1 / width
    for i in range(len(out)):
        at = first + i * every
        start = min(max(at if trace == SLOPE else at - gap // 2, 0), last)
        total = running[start + width] - running[start]
        if trace == SLOPE:
            start = min(max(at - gap, 0), last)
            total -= running[start + width] - running[start]
        out[i] = total * share


@kernel
def prepare(readings: np.ndarray, step: int, count: int, form: int, out: np.ndarray) -> None:
    """Write window j, `readings[j::step][:POINTS]`, to `out[:, j]`, and its squared norm below."""
    mean, norm = np.zeros(count), out[POINTS, :count]
    if form == SHAPE:
        for k in range(POINTS):
            source = readings[k * step :]
            for j in range(count):
                mean[j] += source[j] * (1 / POINTS)
    norm[:] = 0
    for k in range(POINTS):
        source, row = readings[k * step :], out[k]
        for j in range(count):
            row[j] = source[j] - mean[j]
            norm[j] += row[j] * row[j]
    if form == SHAPE:
        scale = np.float32(1) / np.sqrt(norm * np.float32(1 / POINTS) + np.float32(FLAT**2))
        for k in range(POINTS):
            row = out[k]
            for j in range(count):
                row[j] *= scale[j]
        for j in range(count):
            norm[j] *= scale[j] * scale[j]


@kernel
def cut_windows(sums: np.ndarray, trace: int, form: int, gap: int, unit: float) -> np.ndarray:
    """Every window of one channel, shaped (POINTS + 1, windows): see `prepare`."""
    stride, count = stride_of(gap), count_windows(sums.shape[1] - 1, gap)
    readings = np.empty(count + (POINTS - 1) * (gap // stride))
    read(sums, trace, gap, -REACH * gap, stride, readings)
    readings *= 1 / unit
    windows = np.empty((POINTS + 1, count), np.float32)
    prepare(readings, gap // stride, count, form, windows)
    return windows


@kernel
def read_at(series: np.ndarray, settings: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """The raw readings of one window for each row (channel, trace, form, gap) of `settings`."""
    sums, readings = running_sums(series), np.empty((len(centres), POINTS))
    for i, (channel, trace, _, gap) in enumerate(settings):
        read(sums[channel], trace, gap, centres[i] - REACH * gap, gap, readings[i])
    return readings


@kernel
def summarise(windows: np.ndarray, pack: np.ndarray, out: np.ndarray) -> None:
    """Slide the 16 snippets of a pack along the windows, and write their four summaries.

    For one snippet, with `d = ((windows - snippet) ** 2).mean(axis=0)`, these are `d.min()`,
    `d.max()`, `d[nearby].min()` and `np.maximum(1 - d / limit, 0).mean()`.
    """
    count = windows.shape[1]
    zero, one, far = spread(0), spread(1), spread(np.inf)
    # |w - s|^2 = |w|^2 - 2 w.s + |s|^2 costs one instruction a reading. The last term can wait.
    own = zero
    for k in range(POINTS):
        own = multiply_add(load(pack, k), load(pack, k), own)
    limit = load(pack, LIMIT) * spread(POINTS)
    bar = limit - own
    offset = zero - load(pack, PLACE) * spread(count)
    radius = load(pack, RADIUS) * spread(count)
    radius = if_less(radius, one, one, radius * radius)
    closest, farthest, nearby, covered = far, zero - far, far, zero
    for j in range(count):
        d = spread(windows[POINTS, j])
        for k in range(POINTS):
            d = multiply_add(load(pack, k) * spread(-2), spread(windows[k, j]), d)
        closest = if_less(d, closest, d, closest)
        farthest = if_less(farthest, d, d, farthest)
        nearby = if_less(offset * offset, radius, if_less(d, nearby, d, nearby), nearby)
        covered = covered + (bar - if_less(d, bar, d, bar))
        offset = offset + one
    store(out, CLOSEST, (closest + own) / spread(POINTS))
    store(out, FARTHEST, (farthest + own) / spread(POINTS))
    store(out, NEARBY, (nearby + own) / spread(POINTS))
    store(out, COVERAGE, covered / (limit * spread(count)))


def _match(
    batch: np.ndarray, settings: np.ndarray, units: np.ndarray, edges: np.ndarray, packs: np.ndarray
) -> np.ndarray:
    """All summaries, shaped (series, packs, SUMMARIES, LANES).

    Bank b has `settings[b]` and `units[b]`, and its packs run from `edges[b]` to `edges[b + 1]`.
    """
    out = np.empty((len(batch), len(packs), SUMMARIES, LANES), np.float32)
    for row in range(len(batch)):
        sums = running_sums(batch[row])
        for bank, (channel, trace, form, gap) in enumerate(settings):
            windows = cut_windows(sums[channel], trace, form, gap, units[bank])
            for p in range(edges[bank], edges[bank + 1]):
                summarise(windows, packs[p], out[row, p])
    return out


match = kernel(_match, nogil=True)
