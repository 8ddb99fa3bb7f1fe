"""The recipe: draw candidates, score them on the training series, keep some and weigh them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from helpers.models.ledger.calibration import leave_out, sharpness
from helpers.models.ledger.features import Features, draw_features
from helpers.models.ledger.model import Ledger, Weights
from helpers.models.ledger.ridge import RunningRidge, fit_ridge
from helpers.models.ledger.scores import Ramps, draw_ramps, moments, relevance
from helpers.models.ledger.selection import fit_discriminant, forward_selection

KEPT = 12_000  # features in a full ledger
MOST_SELECTED = 100  # larger ledgers keep the full one's heaviest features instead
INTERVAL_SHARE = 0.15  # of the weight, before relevance is counted
INTERVAL_RAMP, MATCH_RAMP = 1.5, 2.5  # widths, in standard deviations
MOST_ROWS = 2000  # whose scores are held at once
POOLED_COLUMNS = 4000  # that are solved for when there are more rows than that
LARGE_PENALTY = 0.1


class Solution(NamedTuple):
    columns: np.ndarray  # of the candidates, ascending
    weights: Weights
    baseline: np.ndarray
    penalty: float | None = None

    def decide(self, scores: np.ndarray) -> np.ndarray:
        centred = scores.take(self.columns, axis=1) - self.weights.mean
        return self.baseline + centred @ self.weights.by_class


class Fit(NamedTuple):
    ledger: Ledger
    left_out_rows: np.ndarray
    left_out_decisions: np.ndarray  # by ledgers that had seen neither these rows nor their groups


@dataclass(frozen=True, eq=False)
class Candidates:
    """Every feature that was drawn, with its score on some of the training series."""

    features: Features
    ramps: Ramps
    scores: np.ndarray
    classes: np.ndarray

    def shortlist(self, used: np.ndarray, size: int) -> tuple[np.ndarray, ...]:
        """Return the most relevant columns on the `used` rows: their mean, spread and emphasis.

        Multiplied by its emphasis, a relevant score needs less weight, so ridge favours it.
        """
        mean, variance, between = moments(self.scores, np.flatnonzero(used), self.classes)
        counts = [len(self.features.intervals), len(self.features.matches)]
        shares = np.repeat(np.divide([INTERVAL_SHARE, 1 - INTERVAL_SHARE], counts), counts)
        merit = shares * relevance(variance, between)
        merit[~np.r_[used, True][self.features.sources()]] = 0  # snippets of left-out rows
        columns = largest(merit, min(size, max(np.count_nonzero(merit), 1)))
        merit, variance = merit[columns], variance[columns]
        emphasis = np.sqrt(merit / (merit @ variance + 1e-30))
        return columns, mean[columns], np.sqrt(variance), emphasis

    def table(
        self, used: np.ndarray, columns: np.ndarray, mean: np.ndarray, scale: np.ndarray
    ) -> np.ndarray:
        table = np.empty((used.sum(), len(columns)), np.float32)
        mean, scale = mean.astype(np.float32), scale.astype(np.float32)
        for row, out in zip(np.flatnonzero(used), table, strict=True):
            np.multiply(self.scores[row].take(columns) - mean, scale, out=out)
        return table

    def weigh(self, used: np.ndarray, size: int, penalty: float | None = None) -> Solution:
        """Fit a ledger of at most `size` features to the `used` rows."""
        columns, mean, spread, scale = self.shortlist(used, KEPT)
        members = np.eye(self.classes.max() + 1)[self.classes[used]]
        kept = np.arange(len(columns))
        if size <= MOST_SELECTED:
            scale = 1 / (spread + 0.03)
            table = self.table(used, columns, mean, scale)
            kept = np.sort(forward_selection(table, members, size))
            weights, baseline = fit_discriminant(table[:, kept], members)
        else:
            table, baseline = self.table(used, columns, mean, scale), members.mean(axis=0)
            weights, penalty = fit_ridge(table, members - baseline, penalty)
            if size < len(columns):
                kept = largest(np.linalg.norm(weights, axis=1) * scale * spread, size)
                weights, _ = fit_ridge(table[:, kept], members - baseline, penalty)
        by_class = weights * scale[kept, None]
        return Solution(
            columns[kept], Weights(by_class, mean[kept], spread[kept]), baseline, penalty
        )


def largest(values: np.ndarray, count: int) -> np.ndarray:
    """Return the positions of the largest values, ascending."""
    return np.sort(np.argsort(-values, kind="stable")[:count])


def score_candidates(
    series: np.ndarray, classes: np.ndarray, generator: np.random.Generator, threads: int
) -> Candidates:
    features = draw_features(list(series), classes, generator)
    values = features.measure(list(series), threads=threads)
    widths = np.where(features.sources() < 0, INTERVAL_RAMP, MATCH_RAMP)
    ramps = draw_ramps(values, widths, generator)
    return Candidates(features, ramps, ramps.score(values), classes)


def fit_ledgers(
    series: np.ndarray,
    classes: np.ndarray,
    groups: np.ndarray | None,
    sizes: Sequence[int | None],
    generator: np.random.Generator,
    threads: int = 1,
) -> list[Fit]:
    """Fit a ledger of each size. Classes and groups are numbered from 0."""
    folds = leave_out(classes, groups, generator)
    limits = [min(size or KEPT, KEPT) for size in sizes]
    if len(series) > MOST_ROWS:
        held = folds[0] if folds else np.zeros(len(series), bool)
        return fit_many_rows(series, classes, held, limits, generator, threads)
    candidates, fits = score_candidates(series, classes, generator, threads), []
    for size in limits:
        solution = candidates.weigh(np.ones(len(series), bool), size)
        decisions = np.full((len(series), classes.max() + 1), np.nan)
        for held in folds:
            rehearsal = candidates.weigh(~held, size, solution.penalty)
            decisions[held] = rehearsal.decide(candidates.scores[held])
        rows = np.flatnonzero(~np.isnan(decisions[:, 0]))
        fits.append(calibrated(as_ledger(candidates, solution), rows, decisions[rows], classes))
    return fits


def as_ledger(candidates: Candidates, solution: Solution) -> Ledger:
    features, ramps = candidates.features, candidates.ramps
    columns = solution.columns
    return Ledger(features.take(columns), ramps.take(columns), solution.weights, solution.baseline)


def calibrated(ledger: Ledger, rows: np.ndarray, decisions: np.ndarray, classes: np.ndarray) -> Fit:
    """Scale the weights so that decision values are log odds, centred over the classes."""
    weights = ledger.weights
    by_class, baseline, decisions = (
        array - array.mean(axis=-1, keepdims=True)
        for array in (weights.by_class, ledger.baseline, decisions)
    )
    if len(rows):
        factor = sharpness(decisions, classes[rows])
    else:  # Nothing shows that it works, so it may claim odds of about e to 1 at most.
        factor = 1 / max(weights.spread @ np.ptp(by_class, axis=1), 1)
    weights = Weights((factor * by_class).astype(np.float32), weights.mean, weights.spread)
    return Fit(
        Ledger(ledger.features, ledger.ramps, weights, factor * baseline), rows, factor * decisions
    )


def fit_many_rows(
    series: np.ndarray,
    classes: np.ndarray,
    held: np.ndarray,
    sizes: Sequence[int],
    generator: np.random.Generator,
    threads: int,
) -> list[Fit]:
    """Choose features on a sample, then weigh them in one pass over all the series."""
    sample = stratified_sample(np.flatnonzero(~held), classes, generator)
    candidates = score_candidates(series[sample], classes[sample], generator, threads)
    every, rows, fits = np.ones(len(sample), bool), np.flatnonzero(held), []
    signs = generator.choice([-1, 1], KEPT)
    for size in sizes:
        if size <= MOST_SELECTED:
            ledger = as_ledger(candidates, candidates.weigh(every, size))
            decisions = ledger.decide(list(series[rows]), threads)
        else:
            columns, mean, spread, emphasis = candidates.shortlist(every, KEPT)
            kept = np.arange(len(columns))
            if size < len(columns):
                kept = np.searchsorted(columns, candidates.weigh(every, size).columns)
            scale = emphasis[kept] * signs[: len(kept)]
            start = Weights(scale[:, None], mean[kept], spread[kept])
            unweighed = as_ledger(candidates, Solution(columns[kept], start, np.zeros(1)))
            ledger, decisions = weigh_in_one_pass(unweighed, series, classes, held, threads)
        ledger.features.snippets.source[:] = sample[ledger.features.snippets.source]
        fits.append(calibrated(ledger, rows, decisions, classes))
    return fits


def stratified_sample(
    rows: np.ndarray, classes: np.ndarray, generator: np.random.Generator
) -> np.ndarray:
    """Return `MOST_ROWS` of the rows, keeping each class's share but the first few of all."""
    urgency = np.empty(len(rows))
    for label in range(classes.max() + 1):
        members = classes[rows] == label
        rank = generator.permutation(members.sum())
        urgency[members] = np.where(rank < 20, rank - 20, rank / members.sum())
    return rows[largest(-urgency, max(MOST_ROWS, classes.max() + 1))]


def weigh_in_one_pass(
    start: Ledger, series: np.ndarray, classes: np.ndarray, held: np.ndarray, threads: int
) -> tuple[Ledger, np.ndarray]:
    """Fit ridge to sums of a few scores each, with the scales and signs in `start`.

    Features in one sum share a weight. Random signs keep the rows' inner products about
    right (Weinberger et al., 2009), and the model is still a sum over single features.
    """
    weights, n_classes = start.weights, classes.max() + 1
    width = min(len(weights), POOLED_COLUMNS)
    mean, scale = weights.mean.astype(np.float32), weights.by_class[:, 0].astype(np.float32)

    def pooled(values: np.ndarray) -> np.ndarray:
        scaled = (start.ramps.score(values) - mean) * scale
        for first in range(width, len(mean), width):
            more = scaled[:, first : first + width]
            scaled[:, : more.shape[1]] += more
        return scaled[:, :width]

    def blocks(rows: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for block in np.array_split(rows, len(rows) // MOST_ROWS + 1):
            table = start.features.measure(list(series[block]), pooled, threads)
            yield table, np.eye(n_classes)[classes[block]]

    ridge, decisions = RunningRidge(width, n_classes), []
    ridge.add(blocks(np.flatnonzero(~held)))
    shared, baseline = ridge.fit(LARGE_PENALTY)
    for table, members in blocks(np.flatnonzero(held)):
        decisions.append(baseline + table @ shared)
        ridge.add([(table, members)])
    shared, baseline = ridge.fit(LARGE_PENALTY)
    by_class = shared[np.arange(len(mean)) % width] * scale[:, None]
    fitted = Weights(by_class, weights.mean, weights.spread)
    return Ledger(start.features, start.ramps, fitted, baseline), np.vstack(decisions)
