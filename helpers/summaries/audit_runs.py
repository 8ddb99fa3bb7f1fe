"""The audit's stored runs: its calibration, and its verdicts on the archive."""

from collections.abc import Collection
from typing import NamedTuple

import pandas as pd

from helpers import published
from helpers.audit import SHORTCUT, SUSPECT
from helpers.models.registry import MODELS

ONE_NUMBER = ["length", "level", "scale"]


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


def doubtful() -> list[str]:
    """Name the datasets with a shortcut, or that length, level or scale nearly solves."""
    return sorted({*flagged(), *flagged(SUSPECT, ONE_NUMBER)})


class Ranking(NamedTuple):
    """Classifiers' places by mean accuracy, with all datasets and without some."""

    places: pd.DataFrame  # columns `all` and `without`, best first
    datasets: int
    removed: int

    @property
    def largest_move(self) -> int:
        return int((self.places["all"] - self.places["without"]).abs().max())

    @property
    def ours(self) -> pd.DataFrame:
        return self.places[self.places.index.isin(MODELS)]


def ranking(without: Collection[str], means: pd.DataFrame | None = None) -> Ranking:
    """Rank every classifier that has a score on all the datasets with published results."""
    means = _archive_means() if means is None else means
    rest = means.drop(index=without, errors="ignore")
    scores = pd.DataFrame({"all": means.mean(), "without": rest.mean()})
    places = scores.round(9).rank(ascending=False, method="min").astype(int)
    return Ranking(places.sort_values("all", kind="stable"), len(means), len(means) - len(rest))


def _archive_means() -> pd.DataFrame:
    # The stored run of our own models leaves Wafer out.
    names = set(published.audit_run("archive")["dataset"]) - {"Wafer"}
    first = slice(published.ARCHIVE_RESAMPLES)
    theirs = {name: published.bakeoff(name).iloc[:, first].mean(axis=1) for name in sorted(names)}
    means = pd.DataFrame(theirs).T.dropna(how="all")
    ours = published.archive_scores().groupby(["dataset", "model"])["accuracy"].mean().unstack()
    return means.join(ours).dropna(axis=1)
