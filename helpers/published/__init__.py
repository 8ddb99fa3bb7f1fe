"""Numbers that other people published, and the project's one stored run.

`bakeoff.csv.gz` holds the accuracy of 40 classifiers on 30 resamples of 112 archive
datasets (Middlehurst et al., 2024), from the tsml-eval package: see `bakeoff-LICENSE.txt`.
`archive_means.csv` is written by the command in `docs/commands.md`.
"""

import functools
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

FOLDER = Path(__file__).parent

# Henderson (2022), in percent.
ORIGINAL_ACCURACY = 99.08
ORIGINAL_SD = 0.19


class Benchmark(NamedTuple):
    """A Wafer accuracy in percent, as the original quotes it and in Bagnall et al. (2017)."""

    name: str
    kind: str
    quoted: float
    bakeoff: float


ORIGINAL_BENCHMARKS = (
    Benchmark("ST", "shapelet transform", 100.0, 99.98),
    Benchmark("COTE", "ensemble of ensembles", 99.9, 99.94),
    Benchmark("BOSS", "dictionary of words", 99.9, 99.90),
    Benchmark("EE", "ensemble of elastic distances", 99.7, 99.69),
    Benchmark("TSF", "forest on intervals", 99.7, 99.65),
    Benchmark("DTW", "warping distances as features", 99.6, 99.62),
    Benchmark("TSBF", "bag of interval features", 99.6, 99.61),
    Benchmark("MSM", "move-split-merge distance", 99.6, 99.55),
    Benchmark("LPS", "learned pattern similarity", 99.5, 99.51),
)
# Bagnall et al. (2017): one nearest neighbour under DTW on Wafer, in percent.
NEAREST_NEIGHBOUR_DTW = {"full window": 98.40, "tuned window": 99.50}
# Ismail Fawaz et al. (2019): Wafer's given split, in percent.
DEEP_ACCURACY = {"mlp": 99.59, "fcn": 99.71}


@functools.cache
def _bakeoff() -> pd.DataFrame:
    return pd.read_csv(FOLDER / "bakeoff.csv.gz", index_col=["dataset", "classifier"]).rename(
        columns=int
    )


def bakeoff(dataset: str) -> pd.DataFrame:
    """Return accuracy by classifier (rows) and resample; no rows if the dataset took no part."""
    table = _bakeoff()
    return table[table.index.get_level_values("dataset") == dataset].droplevel("dataset")


def unrounded(accuracy: Any, n_test: Any) -> Any:
    """Restore published accuracies to whole numbers of series, so that a tie is exact.

    >>> unrounded(pd.Series([0.666667]), 3).item() == 2 / 3
    True
    """
    return (accuracy * n_test).round() / n_test


def bakeoff_means() -> pd.DataFrame:
    """Return mean accuracy by dataset (rows) and classifier."""
    return _bakeoff().mean(axis=1).unstack()


def archive_means() -> pd.DataFrame:
    """Return the stored run's mean accuracy by dataset (rows) and model."""
    means = pd.read_csv(FOLDER / "archive_means.csv")
    return means.pivot(index="dataset", columns="model", values="accuracy")
