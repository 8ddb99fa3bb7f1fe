"""Least-squares parameters of the Holt and Holt-Winters models.

The initial states are solved for exactly, which leaves a search over two or three smoothing
parameters. A point of the search is (alpha, beta / alpha, gamma / (1 - alpha)), in the unit
cube. Holt's model is the case of period 1 and gamma 0.
"""

import itertools

import numpy as np

from helpers.features.jit import kernel

ALPHAS = (0.0, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.4, 0.55, 0.7, 0.85, 1.0)
BETA_SHARES = (0.0, 0.05, 0.15, 0.3, 0.6, 1.0)
GAMMA_SHARES = (0.0, 0.15, 0.5, 1.0)
HOLT_GRID = np.array(list(itertools.product(ALPHAS, BETA_SHARES, [0.0])))
SEASONAL_GRID = np.array(list(itertools.product(ALPHAS, BETA_SHARES, GAMMA_SHARES)))
# Each step of the search tries every direction at three distances.
DIRECTIONS = np.array(list(itertools.product([0, -1, 1], repeat=3)))[1:]
SEASONAL_MOVES = np.vstack([DIRECTIONS, DIRECTIONS / 4, DIRECTIONS / 16])
HOLT_MOVES = SEASONAL_MOVES[SEASONAL_MOVES[:, 2] == 0]
FIRST_STEP, LAST_STEP, MAX_STEPS = 2.0**-3, 2.0**-9, 200
PRECISION = 1e-10  # a smaller share of a sum of squares is taken for rounding error
MAX_EXPONENT = 300.0  # keeps the squares of Box-Cox values finite
GOLDEN = (5**0.5 - 1) / 2


@kernel
def error_products(y: np.ndarray, period: int, points: np.ndarray) -> np.ndarray:
    """Return, for each point, the normal equations of the best initial states.

    Changing the initial states is the same as adding a line and a season to the series, and
    those are mixes of one staircase at delays 0 to `period`. So the model is run from zero on
    the series and on the staircase, to regress the first run's errors on the second's, delayed.
    Inner loops run over the points, so that they vectorise.
    """
    n, count, size = len(y), len(points), period + 1
    gains = np.zeros((3, count))
    for k in range(count):
        alpha = points[k, 0]
        gains[0, k] = alpha
        gains[1, k] = alpha * alpha * points[k, 1]
        gains[2, k] = (1 - alpha) * points[k, 2]
    states = np.zeros((2, 2 + period, count))  # level, trend and season of the two runs
    errors = np.zeros((2, size, count))  # the last `size` steps, as a ring
    gram = np.zeros((size + 1, size + 1, count))  # upper triangle; the series comes last
    for t in range(n):
        now, phase = t % size, 2 + t % period
        for run in range(2):
            value = t // period + 1.0 if run else y[t]
            for k in range(count):
                error = value - states[run, 0, k] - states[run, 1, k] - states[run, phase, k]
                states[run, 0, k] += states[run, 1, k] + gains[0, k] * error
                states[run, 1, k] += gains[1, k] * error
                states[run, phase, k] += gains[2, k] * error
                errors[run, now, k] = error
        for delay in range(size):
            then = now - delay if delay <= now else now - delay + size
            for k in range(count):
                gram[0, delay, k] += errors[1, then, k] * errors[1, now, k]
                gram[delay, size, k] += errors[1, then, k] * errors[0, now, k]
        for k in range(count):
            gram[size, size, k] += errors[0, now, k] ** 2
    for i in range(period):  # one more step of delay drops the last product
        for j in range(i, period):
            first, second = (n - 1 - i) % size, (n - 1 - j) % size
            for k in range(count):
                gram[i + 1, j + 1, k] = gram[i, j, k] - errors[1, first, k] * errors[1, second, k]
    return gram


@kernel
def best_point(y: np.ndarray, period: int, points: np.ndarray) -> tuple[int, float]:
    """Return the first of the points with the least squared error, and that error."""
    gram = error_products(y, period, points)
    last = period + 1
    best, least = 0, np.inf
    for k in range(len(points)):
        floor = PRECISION * gram[last, last, k]
        for pivot in range(last):  # Gaussian elimination leaves the error in the corner
            if not gram[pivot, pivot, k] > 0:
                floor = np.inf
            for i in range(pivot + 1, last + 1):
                factor = gram[pivot, i, k] / gram[pivot, pivot, k]
                for j in range(i, last + 1):
                    gram[i, j, k] -= factor * gram[pivot, j, k]
        # An unstable model's errors explode, and what elimination leaves of them is noise.
        if floor < gram[last, last, k] < least:
            best, least = k, gram[last, last, k]
    return best, least


@kernel
def search(y: np.ndarray, period: int, grid: np.ndarray, moves: np.ndarray) -> tuple[float, ...]:
    """Return alpha, beta and gamma, by a pattern search from the best point of the grid."""
    best, least = best_point(y, period, grid)
    point, trials = np.zeros(3), np.zeros(moves.shape)
    for axis in range(3):
        point[axis] = grid[best, axis]
    step = FIRST_STEP
    for _ in range(MAX_STEPS):
        for k in range(len(moves)):
            for axis in range(3):
                trials[k, axis] = min(1.0, max(0.0, point[axis] + step * moves[k, axis]))
        best, error = best_point(y, period, trials)
        if error < least * (1 - PRECISION):
            least, distance = error, 0.0
            for axis in range(3):
                point[axis] = trials[best, axis]
                distance = max(distance, step * abs(moves[best, axis]))
            step = min(FIRST_STEP, max(LAST_STEP, 4 * distance))
        elif step > LAST_STEP:
            step = max(LAST_STEP, step / 64)
        else:
            break
    return point[0], point[0] * point[1], (1 - point[0]) * point[2]


@kernel
def power_variance(logs: np.ndarray, power: float) -> float:
    total = squares = 0.0
    for log in logs:
        value = np.expm1(power * log) / power
        total += value
        squares += value * value
    return squares - total * total / len(logs)


@kernel
def likeliest_power(logs: np.ndarray, low: float, high: float) -> float:
    """Minimise `power_variance`, which is convex, by golden-section search."""
    inner = low + GOLDEN * (high - low)
    least = power_variance(logs, inner)
    for _ in range(48):
        trial = high + GOLDEN * (low - high)
        variance = power_variance(logs, trial)
        if variance < least:
            high, inner, least = inner, trial, variance
        else:
            low, high = high, trial
    return inner


def box_cox(x: np.ndarray) -> np.ndarray:
    """Return the maximum-likelihood Box-Cox transform, up to a shift and a scale."""
    logs = np.log(x / x.max())
    logs -= logs.mean()  # now the likeliest power is the one that gives the least variance
    power = likeliest_power(logs, MAX_EXPONENT / logs.min(), MAX_EXPONENT / logs.max())
    return np.expm1(power * logs) / power


def holt(y: np.ndarray) -> tuple[float, ...]:
    """Return alpha and beta. Rounding is least if `y` has had its straight line removed."""
    return search(y, 1, HOLT_GRID, HOLT_MOVES)[:2]


def holt_winters(x: np.ndarray, period: int) -> tuple[float, ...]:
    """Return alpha, beta and gamma of a positive series, or NaN if all values fit exactly."""
    y = box_cox(x)
    time = np.arange(len(y), dtype=np.float64)
    phase = np.arange(len(y)) % period
    # Removing the best line and season changes only the initial states.
    rest, time = (v - (np.bincount(phase, v) / np.bincount(phase))[phase] for v in (y, time))
    rest -= time * (time * rest).sum() / (time * time).sum()
    if (rest * rest).sum() <= PRECISION**2 * (y * y).sum():
        return (np.nan,) * 3
    return search(rest, period, SEASONAL_GRID, SEASONAL_MOVES)
