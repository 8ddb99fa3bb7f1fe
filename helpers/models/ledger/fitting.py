"""The recipe: draw and score candidates, weigh some, and calibrate on rows that were left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from helpers.models.ledger import many_rows
from helpers.models.ledger.calibration import leave_out, sharpness
from helpers.models.ledger.candidates import KEPT, score_candidates
from helpers.models.ledger.model import Ledger


class Fit(NamedTuple):
    ledger: Ledger
    left_out_rows: np.ndarray
    left_out_decisions: np.ndarray  # by ledgers that had seen neither these rows nor their groups


def fit_ledgers(
    series: np.ndarray,
    classes: np.ndarray,
    groups: np.ndarray | None,
    sizes: Sequence[int | None],
    generator: np.random.Generator,
    threads: int = 1,
) -> list[Fit]:
    """Fit a ledger of each size. Classes and groups are numbered from 0."""
    if groups is None or groups.max() == 0:  # A single group could not be left out.
        groups = np.arange(len(series))
    folds = leave_out(classes, groups, generator)
    limits = [min(size or KEPT, KEPT) for size in sizes]
    fit = many_rows.fit_in_passes if len(series) > many_rows.MOST_ROWS else fit_at_once
    fits = fit(series, classes, folds, limits, generator, threads)
    return [calibrated(ledger, decisions, classes, groups) for ledger, decisions in fits]


def fit_at_once(
    series: np.ndarray,
    classes: np.ndarray,
    folds: Sequence[np.ndarray],
    sizes: Sequence[int],
    generator: np.random.Generator,
    threads: int,
) -> Iterator[tuple[Ledger, np.ndarray]]:
    """Yield each ledger with its left-out decision values, which are NaN for the other rows."""
    candidates = score_candidates(series, classes, generator, threads)
    for size in sizes:
        solution = candidates.weigh(np.ones(len(series), bool), size)
        decisions = np.full((len(series), classes.max() + 1), np.nan)
        for held in folds:
            choice, weights, baseline, _ = candidates.weigh(~held, size, solution.penalty)
            decisions[held] = baseline + choice.table(candidates.scores, held) @ weights
        yield candidates.ledger(solution), decisions


def calibrated(
    ledger: Ledger, decisions: np.ndarray, classes: np.ndarray, groups: np.ndarray
) -> Fit:
    """Scale the weights so that decision values are log odds, centred over the classes."""
    rows = np.flatnonzero(~np.isnan(decisions[:, 0]))
    by_class, baseline, decisions = (
        array - array.mean(axis=-1, keepdims=True)
        for array in (ledger.weights.by_class, ledger.baseline, decisions[rows])
    )
    if len(rows):
        factor = sharpness(decisions, classes[rows], len(np.unique(groups[rows])))
    else:  # Nothing shows that it works, so a typical series gets odds of about e to 1 at most.
        factor = 1 / max(ledger.weights.spread @ np.ptp(by_class, axis=1), 1)
    weights = replace(ledger.weights, by_class=(factor * by_class).astype(np.float32))
    return Fit(
        replace(ledger, weights=weights, baseline=factor * baseline), rows, factor * decisions
    )
