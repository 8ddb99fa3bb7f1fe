"""Numbers that other people published, and the project's stored runs.

`bakeoff.csv.gz` holds the accuracy of 40 classifiers on 30 resamples of 112 archive
datasets (Middlehurst et al., 2024), from the tsml-eval package: see `bakeoff-LICENSE.txt`.
`archive/` is written by `benchmarks/archive.py`, and `audit/` by `benchmarks/audit_*.py`.
"""

import functools
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

FOLDER = Path(__file__).parent
ARCHIVE = FOLDER / "archive"
AUDIT = FOLDER / "audit"
ARCHIVE_RESAMPLES = 5
CHECKSUMS = ["data_checksum", "code_checksum"]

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


def read_run(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype=dict.fromkeys(CHECKSUMS, "str"))


def audit_run(name: str) -> pd.DataFrame:
    """Return a stored run of the audit: "archive", "distinct_values" or "calibration"."""
    text = dict.fromkeys([*CHECKSUMS, "label", "raised"], "str")
    return pd.read_csv(AUDIT / f"{name}.csv", dtype=text)


def archive_scores() -> pd.DataFrame:
    """Return the stored run: a row for each dataset, model and resample."""
    runs = [read_run(path) for path in sorted(ARCHIVE.glob("*.csv"))]
    if not runs:
        return pd.DataFrame(columns=["dataset", "model", "resample", "accuracy", *CHECKSUMS])
    scores = pd.concat(runs, ignore_index=True)
    return scores.assign(accuracy=unrounded(scores["accuracy"], scores["n_test"]))


def archive_means() -> pd.DataFrame:
    """Return mean accuracy by dataset (rows): stored models, then published classifiers.

    All are over the same resamples. The published ones are missing for some datasets.
    """
    scores = archive_scores()
    ours = scores.pivot_table("accuracy", "dataset", "model")
    theirs = _bakeoff().iloc[:, :ARCHIVE_RESAMPLES]
    n_test = scores.groupby("dataset")["n_test"].first()
    sizes = n_test.reindex(theirs.index.get_level_values("dataset")).to_numpy()[:, None]
    return ours.join(unrounded(theirs, sizes).mean(axis=1).unstack())
