"""How finely series were stored: the digits that were written, and any grid above them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

FEWEST_LEVELS = 5  # With fewer distinct values, a grid cannot be told from a set of states.
GAPS = 24  # The search uses a series' smallest gaps between distinct values.
DIVISIONS = 256  # It tries steps down to the smallest gap divided by this.
# Of a step: the most that a gap may miss by, and the least that it is allowed.
LOOSEST_FIT, EARLIER_ROUNDING = 0.2, 0.005
FLUKE = 1e-6  # the largest chance that arbitrary gaps would fit as well
MOST_DIGITS = 12
SINGLE_DIGITS = 9  # Single precision prints with up to this many.
SINGLE, DOUBLE = float(np.finfo(np.float32).eps), 64 * float(np.finfo(np.float64).eps)
# A grid is coarser than another only by these factors: one where a class shares its step,
# and one where each series was rescaled, so that the step also reflects its amplitude.
SHARED_FACTOR, RESCALED_FACTOR = 1.5, 100
SHARING = 0.9


class Resolution(NamedTuple):
    """One entry a series, for one channel."""

    levels: np.ndarray  # distinct values
    magnitude: np.ndarray
    digits: np.ndarray  # significant digits
    last_place: np.ndarray  # the finest decimal place in use
    precision: np.ndarray  # of the written number, at the series' largest magnitude
    step: np.ndarray  # of its grid; `precision` if no grid was found
    at_most: np.ndarray  # no coarser grid holds the series
    cell: np.ndarray  # about how close two values must have been to be stored as one


def measure(series: Sequence[np.ndarray]) -> Resolution:
    """Measure 1-D series.

    >>> measure([np.array([0.25, 1.0, 1.5, 3.25, 7.0, 2.0]) * np.pi]).step.round(4)
    array([0.7854])
    """
    gaps = np.full((len(series), GAPS), np.nan)
    spread_out, counts = np.empty((len(series), GAPS)), np.empty(len(series), dtype=int)
    usual_gap, recurring = np.zeros((2, len(series)))
    for row, values in enumerate(series):
        levels, visits = np.unique(values[np.diff(values, append=np.nan) != 0], return_counts=True)
        between = np.diff(levels)
        if len(between):
            usual_gap[row], recurring[row] = np.median(between), np.sum(visits[1:-1] > 1)
        between = np.sort(between[between > DOUBLE * max(-levels[0], levels[-1])])
        gaps[row, : len(between)], counts[row] = between[:GAPS], len(between) + 1
        spread_out[row] = levels[np.arange(GAPS) * (len(levels) - 1) // (GAPS - 1)]
    magnitude = np.maximum(np.abs(spread_out).max(axis=1), 1e-280)
    digits, last_place = _written(spread_out)
    precision = np.maximum(_format_step(magnitude, digits, last_place), DOUBLE * magnitude)
    with np.errstate(over="ignore"):
        single = (spread_out.astype(np.float32) == spread_out).all(axis=1)
    single = (single | (digits <= SINGLE_DIGITS)) & (last_place < 1)
    precision = np.maximum(precision, single * SINGLE * magnitude)
    grid = _grid_step(gaps, 4 * np.maximum(precision, SINGLE * magnitude))
    step = np.fmax(grid, precision)
    at_most = np.where(np.isnan(grid), np.fmax(gaps[:, 0] / DIVISIONS, precision), step)
    # Where the step grows with the value, as with few significant digits, the search finds only
    # the finest. How often values recur by chance shows the usual one.
    crowding = 2 * (recurring + (step > SHARED_FACTOR * precision)) / counts
    cell = np.maximum(step, usual_gap * np.minimum(crowding, 0.5))
    return Resolution(counts, magnitude, digits, last_place, precision, step, at_most, cell)


def coarse_and_fine(found: Resolution, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Split the series into those on a coarse grid and those that are surely finer.

    Some are neither. A step that the file's own number format accounts for is not coarse:
    with a fixed number of significant digits, larger values have larger steps.
    """
    classes = [codes == code for code in np.unique(codes)]
    digits = max(np.median(found.digits[members]) for members in classes)
    last_place = min(np.median(found.last_place[members]) for members in classes)
    common = np.maximum(_format_step(found.magnitude, digits, last_place), SINGLE * found.magnitude)
    telling = found.levels >= FEWEST_LEVELS
    gridded = telling & (found.step > SHARED_FACTOR * common)
    shared = np.zeros(len(codes), dtype=bool)
    for members in classes:
        steps = found.step[members & telling]
        if len(steps) >= FEWEST_LEVELS:
            usual = np.isclose(found.step, np.median(steps), rtol=1e-3, atol=0)
            shared |= usual & members & (usual[members & telling].mean() >= SHARING)
    factor = np.where(shared, SHARED_FACTOR, RESCALED_FACTOR)
    above = np.where(gridded, found.step / factor, 0)
    # A rescaled series on a grid of its own may have come from the same grid as any other.
    below = np.where(telling & (shared | ~gridded), np.maximum(found.at_most, common), np.inf)
    cuts = np.sort(below)
    n_coarse = len(codes) - np.searchsorted(np.sort(above), cuts)
    cut = cuts[np.argmax(n_coarse * np.arange(1, len(cuts) + 1))]
    return above >= cut, (below <= cut) & np.isfinite(below)


def _written(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the significant digits that each row needs, and its finest decimal place."""
    sizes = np.abs(values)
    present = sizes > 1e-280
    exponents = np.floor(np.log10(np.where(present, sizes, 1)))
    mantissas = np.where(present, sizes, 0) / 10.0**exponents
    shifted = mantissas[..., np.newaxis] * 10.0 ** np.arange(MOST_DIGITS)
    whole = np.abs(shifted - shifted.round()) <= DOUBLE / 8 * shifted
    digits = np.where(whole.any(axis=2), whole.argmax(axis=2) + 1, 17)
    places = np.where(present, 10.0 ** (exponents - digits + 1), np.inf).min(axis=1)
    return digits.max(axis=1), np.where(np.isfinite(places), places, 1)


def _format_step(
    magnitude: np.ndarray, digits: np.ndarray | float, last_place: np.ndarray | float
) -> np.ndarray:
    return np.maximum(last_place, 10.0 ** (np.floor(np.log10(magnitude)) - digits + 1))


def _grid_step(gaps: np.ndarray, tolerance: np.ndarray) -> np.ndarray:
    """Return the largest step that divides all of a row's ascending gaps, or NaN.

    Each gap refines the step before the next, larger one is tried, so that rounding in the
    smallest does not multiply up.
    """
    divisions = np.arange(1, DIVISIONS + 1)
    rows, multiples = (a.ravel() for a in np.meshgrid(range(len(gaps)), divisions, indexing="ij"))
    division, total = multiples, gaps[rows, 0]
    chance = division.astype(float)
    for column in gaps.T[1:]:
        step, gap = total / multiples, column[rows]
        times = np.nan_to_num((gap / step).round())
        miss = np.abs(gap / step - times)  # NaN past a row's last gap, which then changes nothing
        allowed = np.maximum(tolerance[rows] / step, EARLIER_ROUNDING) * (1 + gap / total)
        fits = ~(miss > np.minimum(allowed, LOOSEST_FIT))
        chance = chance * np.nan_to_num(np.maximum(2 * miss, SINGLE * times), nan=1)
        rows, division, chance = rows[fits], division[fits], chance[fits]
        total, multiples = (total + np.nan_to_num(gap))[fits], (multiples + times)[fits]
    steps = np.full(len(gaps), np.nan)
    sure = chance < FLUKE
    np.fmax.at(steps, rows[sure], (total / multiples)[sure])
    return steps
