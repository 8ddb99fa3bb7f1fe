"""All the features that were drawn, scored on training series, and a ledger's choice of them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from helpers.features.jit import kernel
from helpers.models.ledger.features import Features, draw_features
from helpers.models.ledger.model import Ledger, Weights
from helpers.models.ledger.ridge import fit_ridge
from helpers.models.ledger.scores import Ramps, draw_ramps, moments, relevance
from helpers.models.ledger.selection import fit_logistic, forward_selection, standardiser

KEPT = 12_000  # features in a full ledger
MOST_SELECTED = 300  # one by one; larger ledgers keep the full one's heaviest features
INTERVAL_SHARE = 0.15  # of the emphasis, before relevance is counted
INTERVAL_RAMP, MATCH_RAMP = 1.5, 2.5  # widths, in standard deviations


class Choice(NamedTuple):
    """Some candidates, with the mean and standard deviation of their scores."""

    columns: np.ndarray  # ascending
    mean: np.ndarray
    spread: np.ndarray
    scale: np.ndarray  # multiplies the centred scores before they are weighed

    def take(self, kept: np.ndarray) -> "Choice":
        return Choice(*(array[kept] for array in self))

    def table(self, scores: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Return `(scores[rows][:, columns] - mean) * scale`."""
        table = np.empty((np.count_nonzero(rows), len(self.columns)), np.float32)
        mean, scale = self.mean.astype(np.float32), self.scale.astype(np.float32)
        gather(scores, np.flatnonzero(rows), self.columns.astype(np.uint32), mean, scale, table)
        return table


class Solution(NamedTuple):
    """Decision values are `baseline + choice.table(...) @ weights`."""

    choice: Choice
    weights: np.ndarray
    baseline: np.ndarray
    penalty: float | None = None


@dataclass(frozen=True, eq=False)
class Candidates:
    features: Features
    ramps: Ramps
    scores: np.ndarray  # (series, features)
    classes: np.ndarray

    def shortlist(self, used: np.ndarray) -> Choice:
        """Return the candidates that are most relevant on the `used` rows, scaled by relevance.

        A score that is scaled up needs less weight for the same effect, so ridge favours it.
        """
        mean, variance, between = moments(self.scores, np.flatnonzero(used), self.classes)
        counts = [len(self.features.intervals), len(self.features.matches)]
        shares = np.repeat(np.divide([INTERVAL_SHARE, 1 - INTERVAL_SHARE], counts), counts)
        merit = shares * relevance(variance, between)
        merit[~np.append(used, True)[self.features.sources]] = 0  # snippets of left-out rows
        columns = largest(merit, int(np.clip(np.count_nonzero(merit), 1, KEPT)))
        merit, variance = merit[columns], variance[columns]
        scale = np.sqrt(merit / (merit @ variance + 1e-30))
        return Choice(columns, mean[columns], np.sqrt(variance), scale)

    def weigh(self, used: np.ndarray, size: int, penalty: float | None = None) -> Solution:
        """Fit a ledger of at most `size` features to the `used` rows."""
        choice, classes = self.shortlist(used), self.classes[used]
        members = np.eye(self.classes.max() + 1)[classes]
        if size <= MOST_SELECTED:
            choice = choice._replace(scale=standardiser(choice.spread))
            table = choice.table(self.scores, used)
            kept = np.sort(forward_selection(table, members, size))
            return Solution(choice.take(kept), *fit_logistic(table[:, kept], classes))
        table, shares = choice.table(self.scores, used), members.mean(axis=0)
        weights, penalty = fit_ridge(table, members - shares, penalty)
        if size < len(weights):
            kept = largest(np.linalg.norm(weights, axis=1) * choice.scale * choice.spread, size)
            choice = choice.take(kept)
            weights, _ = fit_ridge(table[:, kept], members - shares, penalty)
        return Solution(choice, weights, shares, penalty)

    def ledger(self, solution: Solution) -> Ledger:
        columns, mean, spread, scale = solution.choice
        weights = Weights(solution.weights * scale[:, None], mean, spread)
        return Ledger(
            self.features.take(columns), self.ramps.take(columns), weights, solution.baseline
        )


def score_candidates(
    series: np.ndarray, classes: np.ndarray, generator: np.random.Generator, threads: int = 1
) -> Candidates:
    features = draw_features(list(series), classes, generator)
    values = features.measure(list(series), threads=threads)
    ramps = draw_ramps(values, np.where(features.sources < 0, INTERVAL_RAMP, MATCH_RAMP), generator)
    return Candidates(features, ramps, ramps.score(values), classes)


def largest(values: np.ndarray, count: int) -> np.ndarray:
    """Return the positions of the largest values, ascending. Ties go to the first.

    >>> largest(np.array([1, 5, 1, 0]), 2).tolist()
    [0, 1]
    """
    bar = np.sort(values)[-min(count, len(values))]
    kept = values > bar
    kept[np.flatnonzero(values == bar)[: count - kept.sum()]] = True
    return np.flatnonzero(kept)


@kernel
def gather(
    scores: np.ndarray,
    rows: np.ndarray,
    columns: np.ndarray,
    mean: np.ndarray,
    scale: np.ndarray,
    out: np.ndarray,
) -> None:
    for i in range(len(rows)):
        row = scores[rows[i]]
        for j in range(len(columns)):
            out[i, j] = (row[columns[j]] - mean[j]) * scale[j]
