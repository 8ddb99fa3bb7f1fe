"""Seasonal-trend decomposition by loess (Cleveland and others, 1990), in linear time.

The settings are statsmodels' defaults for a period of 7.
"""

import numpy as np

from helpers.features.jit import kernel, summing_kernel

PERIOD = 7
SEASON_SPAN = 7
LOW_PASS_SPAN = 9
TREND_SPAN = 15
PASSES = 5
# Moving averages of 7, 7 and 3 values, as one filter.
AVERAGES = np.convolve(np.convolve(np.ones(PERIOD), np.ones(PERIOD)), np.ones(3)) / (3 * PERIOD**2)


@kernel
def window_start(position: int, n: int, width: int) -> int:
    return max(0, min(position - width // 2, n - width))


@summing_kernel
def loess_weights(n: int, span: int) -> np.ndarray:
    """Return the local line's weights on its window, one row for each position from -1 to n."""
    width = min(span, n)
    weights = np.zeros((n + 2, width))
    for position in range(-1, n + 1):
        row = weights[position + 1]
        target = position - window_start(position, n, width)
        radius = max(target, width - 1 - target) + (span - width) // 2
        total = centre = spread = 0.0
        for j in range(width):
            row[j] = (1 - (abs(j - target) / radius) ** 3) ** 3
            total += row[j]
            centre += row[j] * j
        centre /= total
        for j in range(width):
            spread += row[j] / total * (j - centre) ** 2
        # The original program fits no slope when the window is tiny beside the series.
        tilt = (target - centre) / spread if np.sqrt(spread) > 0.001 * (n - 1) else 0.0
        for j in range(width):
            row[j] *= (1 + tilt * (j - centre)) / total
    return weights


@summing_kernel
def loess(weights: np.ndarray, y: np.ndarray, position: int, first: int, stride: int) -> float:
    """Return the smoothed value of y[first::stride] at a position."""
    n, width = weights.shape[0] - 2, weights.shape[1]
    start = first + stride * window_start(position, n, width)
    total = 0.0
    for j in range(width):
        # An unsigned index spares the check for a negative one.
        total += weights[np.uint64(position + 1), j] * y[np.uint64(start + stride * j)]
    return total


@summing_kernel
def decompose(block: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the trend and the season of each row."""
    n = block.shape[1]
    short_cycle = loess_weights(n // PERIOD, np.int64(SEASON_SPAN))
    long_cycle = loess_weights(n // PERIOD + 1, np.int64(SEASON_SPAN))
    low_pass = loess_weights(n, np.int64(LOW_PASS_SPAN))
    trend_weights = loess_weights(n, np.int64(TREND_SPAN))
    trends, seasons = np.zeros(block.shape), np.zeros(block.shape)
    work, cycles = np.zeros(n), np.zeros(n + 2 * PERIOD)
    for row in range(len(block)):
        x, trend, season = block[row], trends[row], seasons[row]
        for _ in range(PASSES):
            for t in range(n):
                work[t] = x[t] - trend[t]
            for phase in range(PERIOD):
                weights = long_cycle if phase < n % PERIOD else short_cycle
                for i in range(len(weights)):
                    cycles[phase + PERIOD * i] = loess(weights, work, i - 1, phase, PERIOD)
            for t in range(n):
                total = 0.0
                for j in range(len(AVERAGES)):
                    total += AVERAGES[j] * cycles[t + j]
                work[t] = total
            for t in range(n):
                season[t] = cycles[t + PERIOD] - loess(low_pass, work, t, 0, 1)
            for t in range(n):
                work[t] = x[t] - season[t]
            for t in range(n):
                trend[t] = loess(trend_weights, work, t, 0, 1)
    return trends, seasons
