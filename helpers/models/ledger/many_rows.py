"""Large training sets: choose features on a sample, then weigh them in one pass over all series."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from helpers.models.ledger.candidates import (
    KEPT,
    MOST_SELECTED,
    Candidates,
    Choice,
    Solution,
    largest,
    score_candidates,
)
from helpers.models.ledger.model import Ledger
from helpers.models.ledger.ridge import RunningRidge
from helpers.models.ledger.selection import fit_logistic

MOST_ROWS = 2000  # whose scores are held at once
SURELY_SAMPLED = 20  # of each class
POOLED_COLUMNS = 4000
PENALTIES = np.geomspace(2e-6, 5e-4, 5)  # for each row


def fit_in_passes(
    series: np.ndarray,
    classes: np.ndarray,
    folds: Sequence[np.ndarray],
    sizes: Sequence[int],
    generator: np.random.Generator,
    threads: int,
) -> Iterator[tuple[Ledger, np.ndarray]]:
    """Yield each ledger with its left-out decision values, which are NaN for the other rows."""
    held = folds[0] if folds else np.zeros(len(series), bool)
    sample = stratified_sample(np.flatnonzero(~held), classes, generator)
    candidates = score_candidates(series[sample], classes[sample], generator, threads)
    every, signs = np.ones(len(sample), bool), generator.choice([-1, 1], KEPT)
    for size in sizes:
        choice = (
            candidates.shortlist(every) if size == KEPT else candidates.weigh(every, size).choice
        )
        choice = choice._replace(scale=choice.scale * signs[: len(choice.scale)])
        reader = Reader(candidates, choice, series, threads)
        weigh = weigh_few if size <= MOST_SELECTED else weigh_many
        decisions = np.full((len(series), classes.max() + 1), np.nan)
        solution, decisions[held] = weigh(reader, classes, held)
        ledger = candidates.ledger(solution)
        ledger.features.snippets.source[:] = sample[ledger.features.snippets.source]
        yield ledger, decisions


def stratified_sample(
    rows: np.ndarray, classes: np.ndarray, generator: np.random.Generator
) -> np.ndarray:
    """Return `MOST_ROWS` of the rows: the first few of every class, then each one's share."""
    turn = np.empty(len(rows))
    for label in range(classes.max() + 1):
        members = classes[rows] == label
        rank = generator.permutation(members.sum())
        turn[members] = np.where(rank < SURELY_SAMPLED, rank - SURELY_SAMPLED, rank / len(rank))
    return rows[largest(-turn, max(MOST_ROWS, classes.max() + 1))]


@dataclass(frozen=True, eq=False)
class Reader:
    """Gives the chosen scores of any rows, added up a few at a time if they are many.

    Features in one sum share a weight. With random signs, the sums keep the rows' inner
    products about right (Weinberger et al., 2009), and the model still adds single features.
    """

    candidates: Candidates
    choice: Choice
    series: np.ndarray
    threads: int

    @property
    def width(self) -> int:
        return min(len(self.choice.columns), POOLED_COLUMNS)

    def blocks(self, wanted: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield row numbers and their table."""
        columns, rows = self.choice.columns, np.flatnonzero(wanted)
        features, ramps = (
            self.candidates.features.take(columns),
            self.candidates.ramps.take(columns),
        )
        mean, scale = self.choice.mean.astype(np.float32), self.choice.scale.astype(np.float32)

        def pooled(values: np.ndarray) -> np.ndarray:
            scaled = (ramps.score(values) - mean) * scale
            for first in range(self.width, len(columns), self.width):
                more = scaled[:, first : first + self.width]
                scaled[:, : more.shape[1]] += more
            return scaled[:, : self.width]

        for block in np.array_split(rows, len(rows) // MOST_ROWS + 1):
            yield block, features.measure(list(self.series[block]), pooled, self.threads)


def weigh_few(reader: Reader, classes: np.ndarray, held: np.ndarray) -> tuple[Solution, np.ndarray]:
    table = np.vstack([table for _, table in reader.blocks(np.ones_like(held))])
    weights, baseline = fit_logistic(table[~held], classes[~held])
    return Solution(reader.choice, *fit_logistic(table, classes)), baseline + table[held] @ weights


def weigh_many(
    reader: Reader, classes: np.ndarray, held: np.ndarray
) -> tuple[Solution, np.ndarray]:
    """The held rows choose the penalty before they join the rest."""
    members = np.eye(classes.max() + 1, dtype=np.float32)
    ridge, penalties = RunningRidge(reader.width, len(members)), PENALTIES * len(classes)
    for rows, table in reader.blocks(~held):
        ridge.add(table, members[classes[rows]])
    trials, found = ridge.fit(penalties), []
    for rows, table in reader.blocks(held):
        found.append([baseline + table @ weights for weights, baseline in trials])
        ridge.add(table, members[classes[rows]])
    decisions = np.concatenate(found, axis=1)
    best = np.square(decisions - members[classes[held]]).sum(axis=(1, 2)).argmin()
    [(shared, baseline)] = ridge.fit(penalties[[best]])
    weights = shared[np.arange(len(reader.choice.columns)) % reader.width]
    return Solution(reader.choice, weights, baseline), decisions[best]
