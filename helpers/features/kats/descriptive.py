"""Kernels for the closed-form Kats features.

Each takes one series whose largest value is about 1. They are plain loops because Numba is
slow to compile array expressions.
"""

import numpy as np

from helpers.features.jit import kernel, summing_kernel

ROUNDING = 1e-28  # a smaller variance is rounding error, and a ratio to it is undefined
WINDOW = 20
BINS = 10
LAGS = 7


@summing_kernel
def dot(a: np.ndarray, b: np.ndarray) -> float:
    """Return the sum of products over the length of `a`."""
    total = 0.0
    for t in range(len(a)):
        total += a[t] * b[t]
    return total


@summing_kernel
def moments(x: np.ndarray) -> tuple[float, float]:
    """Return the mean and the variance."""
    mean = squares = 0.0
    for t in range(len(x)):
        mean += x[t]
    mean /= len(x)
    for t in range(len(x)):
        squares += (x[t] - mean) ** 2
    return mean, squares / len(x)


@kernel
def minus(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return a - b over the length of `a`."""
    difference = np.empty(len(a))
    for t in range(len(a)):
        difference[t] = a[t] - b[t]
    return difference


@kernel
def centred(x: np.ndarray) -> np.ndarray:
    mean, deviations = moments(x)[0], np.empty(len(x))
    for t in range(len(x)):
        deviations[t] = x[t] - mean
    return deviations


@kernel
def remove_fit(y: np.ndarray, x: np.ndarray) -> float:
    """Replace `y` by its residuals on `x`, both centred, and return the slope."""
    slope = dot(x, y) / dot(x, x)
    for t in range(len(y)):
        y[t] -= slope * x[t]
    return slope


@kernel
def lumpiness_and_stability(x: np.ndarray) -> tuple[float, float]:
    count = len(x) // WINDOW + 1
    size, longer = len(x) // count, len(x) % count
    means, variances = np.empty(count), np.empty(count)
    for i in range(count):
        start = i * size + min(i, longer)
        means[i], variances[i] = moments(x[start : start + size + (i < longer)])
    return moments(variances)[1], moments(means)[1]


@kernel
def flat_spots(x: np.ndarray) -> float:
    block = len(x) // BINS
    longest = run = 1.0
    for t in range(1, len(x)):
        run = run + 1 if x[t] == x[t - 1] and t % block else 1.0
        longest = max(longest, run)
    return longest if len(x) > BINS else np.nan


@kernel
def hurst(x: np.ndarray) -> float:
    count = min(30, len(x) - 1) - 2
    log_lags, log_spreads = np.empty(count), np.empty(count)
    for i in range(count):
        variance = moments(minus(x[i + 2 :], x))[1]
        if variance < ROUNDING:
            return 0.0
        log_lags[i], log_spreads[i] = np.log(i + 2.0), np.log(variance) / 2
    return remove_fit(centred(log_spreads), centred(log_lags))


@kernel
def heterogeneity(x: np.ndarray) -> float:
    """Return Engle's statistic: the count times R² of the squares on their own lags."""
    lags = min(10, len(x) // 5)
    count = len(x) - lags
    columns = np.empty((lags + 1, count))  # the oldest lag first, the target last
    for i in range(lags + 1):
        for t in range(count):
            columns[i, t] = x[i + t] ** 2
        mean = moments(columns[i])[0]
        for t in range(count):
            columns[i, t] -= mean
    variance = moments(columns[lags])[1]
    for i in range(lags):  # Gram-Schmidt, passing over lags that add nothing
        if moments(columns[i])[1] > ROUNDING:
            for j in range(i + 1, lags + 1):
                remove_fit(columns[j], columns[i])
    return count * (1 - moments(columns[lags])[1] / variance) if variance > ROUNDING else np.nan


@kernel
def histogram_mode(x: np.ndarray, low: float, high: float) -> float:
    counts, fullest = np.empty(BINS), 0
    for i in range(BINS):
        counts[i] = 0
    for t in range(len(x)):
        counts[min(int(BINS / (high - low) * (x[t] - low)), BINS - 1)] += 1
    for i in range(BINS):
        if counts[i] > counts[fullest]:
            fullest = i
    return low + fullest * (high - low) / BINS


@kernel
def level_shift(x: np.ndarray) -> tuple[float, float]:
    """Return position and size. Each mean is summed afresh, so that ties fall as in Kats."""
    if len(x) < WINDOW + 2:
        return np.nan, np.nan
    position, size, previous = 0.0, 0.0, 0.0
    for t in range(len(x) - WINDOW + 1):
        mean = 0.0
        for j in range(WINDOW):
            mean += x[t + j]
        mean /= WINDOW
        if t and abs(mean - previous) > size:
            position, size = t - 1.0, abs(mean - previous)
        previous = mean
    return position, size


@kernel
def correlations(x: np.ndarray) -> tuple[float, float, float, float, float]:
    """Return acf at lag 1, acf² and pacf² summed over lags 1 to 5, and acf and pacf at lag 7."""
    n, x = len(x), centred(x)
    squares = dot(x, x)
    if squares < n * ROUNDING:
        return np.nan, np.nan, np.nan, np.nan, np.nan
    acf, adjusted, weights = np.empty(LAGS + 1), np.empty(LAGS + 1), np.empty((LAGS + 1, LAGS + 1))
    acf5 = pacf5 = pacf = 0.0
    unexplained = 1.0
    for lag in range(1, LAGS + 1):  # the Durbin-Levinson recursion
        acf[lag] = dot(x[lag:], x) / squares
        adjusted[lag] = pacf = acf[lag] * n / (n - lag)
        for j in range(1, lag):
            pacf -= weights[lag - 1, j] * adjusted[lag - j]
        pacf = pacf / unexplained if abs(unexplained) > 1e-12 else np.nan
        for j in range(1, lag):
            weights[lag, j] = weights[lag - 1, j] - pacf * weights[lag - 1, lag - j]
        weights[lag, lag] = pacf
        unexplained *= 1 - pacf**2
        if lag <= 5:
            acf5 += acf[lag] ** 2
            pacf5 += pacf**2
    return acf[1], acf5, pacf5, acf[LAGS], pacf


@kernel
def crossing_points(x: np.ndarray, median: float) -> int:
    count = 0
    for t in range(len(x) - 1):
        count += x[t] <= median < x[t + 1] or x[t] >= median > x[t + 1]
    return count


@kernel
def gradient_spread(x: np.ndarray) -> float:
    gradient = np.empty(len(x))
    for t in range(1, len(x) - 1):
        gradient[t] = (x[t + 1] - x[t - 1]) / 2
    gradient[0], gradient[-1] = x[1] - x[0], x[-1] - x[-2]
    return np.sqrt(moments(gradient)[1])


@kernel
def line_residuals(x: np.ndarray) -> tuple[np.ndarray, float]:
    """Return the residuals from a line through time, and the line's R²."""
    time, residuals = np.empty(len(x)), centred(x)
    for t in range(len(x)):
        time[t] = t - (len(x) - 1) / 2
    squares = dot(residuals, residuals)
    return residuals, remove_fit(residuals, time) ** 2 * dot(time, time) / squares


@kernel
def kpss(residuals: np.ndarray) -> float:
    running = total = 0.0
    for t in range(len(residuals)):
        running += residuals[t]
        total += running**2
    # Bartlett's weight for the one lag is a half, and the lag counts twice.
    long_run = dot(residuals, residuals) + dot(residuals[1:], residuals)
    return total / len(residuals) / long_run


@kernel
def entropy(power: np.ndarray, n: int) -> float:
    """Take the squared real FFT, in which each bin but Nyquist's stands for two frequencies."""
    total = weighted_logs = 0.0
    for i in range(1, len(power)):
        share = power[i] / 2 if 2 * i == n else power[i]
        if share > 0:
            total += share
            weighted_logs += share * np.log(share)
    return (np.log(total) - weighted_logs / total) / np.log(len(power))


@kernel
def first_lags(autocovariance: np.ndarray) -> tuple[int, int]:
    """Return the lags of the first minimum and of the first fall through zero."""
    n, minimum, zero = len(autocovariance), 1, 2
    tie = 1e-14 * autocovariance[0]  # the FFT's rounding error
    while minimum < n - 1 and autocovariance[minimum] > autocovariance[minimum + 1] + tie:
        minimum += 1
    while zero < n and not (autocovariance[zero - 1] > tie and autocovariance[zero] < -tie):
        zero += 1
    return minimum, zero


@kernel
def strength(part: np.ndarray, remainder: np.ndarray) -> float:
    """Take a component plus the remainder, and return the share of variance it explains."""
    variance = moments(part)[1]
    return 1 - moments(remainder)[1] / variance if variance > ROUNDING else np.nan


@kernel
def stl_features(x: np.ndarray, trend: np.ndarray, season: np.ndarray) -> tuple[float, ...]:
    """Return the strengths of trend and season, spikiness, peak and trough."""
    without_trend = minus(x, trend)
    remainder = centred(minus(without_trend, season))
    strengths = strength(minus(x, season), remainder), strength(without_trend, remainder)
    # Leaving out a residual r lowers the variance by n r² / (n - 1)², less a constant.
    for t in range(len(x)):
        remainder[t] = len(x) * (remainder[t] / (len(x) - 1)) ** 2
    peak = trough = 0
    for t in range(LAGS):
        peak = t if season[t] > season[peak] else peak
        trough = t if season[t] < season[trough] else trough
    defined = 1.0 if (season[peak] - season[trough]) ** 2 > ROUNDING else np.nan
    return strengths[0], strengths[1], moments(remainder)[1], peak * defined, trough * defined
