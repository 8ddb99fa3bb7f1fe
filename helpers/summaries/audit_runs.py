"""The audit's stored runs: its calibration, and its verdicts on the archive."""

import functools
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from helpers import published
from helpers.audit import SHORTCUT
from helpers.models.registry import MODELS

ONE_NUMBER = ["length", "level", "scale"]
DRAWS = 201


def calibration() -> pd.DataFrame:
    """Count the datasets, and those that raised an alarm, by kind and family."""
    trials = published.audit_run("calibration")
    raised = trials["raised"].fillna("") != ""
    return raised.groupby([trials["kind"], trials["family"]]).agg(datasets="size", raised="sum")


def flagged(verdict: str = SHORTCUT, checks: Collection[str] | None = None) -> list[str]:
    """Name the archive datasets that have this verdict, from any of these checks."""
    rows = published.audit_run("archive")
    rows = rows[(rows["verdict"] == verdict) & rows["check"].isin(checks or rows["check"])]
    return sorted(set(rows["dataset"]))


def outcomes(dataset: str) -> pd.DataFrame:
    """Return a dataset's rows of the stored audit, by check."""
    rows = published.audit_run("archive")
    return rows[rows["dataset"] == dataset].set_index("check")


def audited() -> int:
    return published.audit_run("archive")["dataset"].nunique()


class Ranking(NamedTuple):
    """Classifiers' places by mean accuracy, with all datasets and without some."""

    places: pd.DataFrame  # columns `all` and `without`, best first
    datasets: int
    removed: int
    largest_move: int
    usual_move: int  # the median of that, where as many datasets are removed at random

    def leaders(self, column: str) -> list[str]:
        return list(self.places.index[self.places[column] == 1])

    @property
    def ours(self) -> pd.DataFrame:
        return self.places[self.places.index.isin(MODELS)]


def ranking(without: Collection[str], means: pd.DataFrame | None = None) -> Ranking:
    """Rank every classifier that has a score on all the datasets with published results."""
    means = _archive_means() if means is None else means
    kept, generator = ~means.index.isin(without), np.random.default_rng(0)
    # A row for each choice of datasets: all, those kept, and as many at random.
    choices = np.array([kept | True, kept, *(generator.permutation(kept) for _ in range(DRAWS))])
    places = (choices @ means).round(9).rank(axis=1, ascending=False, method="min").astype(int)
    moves = (places - places.iloc[0]).abs().max(axis=1)
    table = pd.DataFrame({"all": places.iloc[0], "without": places.iloc[1]})
    return Ranking(
        table.sort_values("all", kind="stable"),
        datasets=len(means),
        removed=int((~kept).sum()),
        largest_move=int(moves[1]),
        usual_move=int(moves[2:].median()),
    )


@functools.cache
def _archive_means() -> pd.DataFrame:
    # The stored run of our own models leaves Wafer out.
    names = set(published.audit_run("archive")["dataset"]) - {"Wafer"}
    first = slice(published.ARCHIVE_RESAMPLES)
    theirs = {name: published.bakeoff(name).iloc[:, first].mean(axis=1) for name in sorted(names)}
    means = pd.DataFrame(theirs).T.dropna(how="all")
    ours = published.archive_scores().groupby(["dataset", "model"])["accuracy"].mean().unstack()
    return means.join(ours).dropna(axis=1)
