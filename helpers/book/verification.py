"""`featurebook verify`: compare a fresh computation with saved results."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.book.paths import SOURCES
from helpers.book.results import EVERYTHING, forest_library, result_tables
from helpers.errors import InputError
from helpers.settings import FULL, QUICK, Settings
from helpers.study import Study
from helpers.summaries.audit import TESTED_NOISY

METRICS = ["accuracy", "balanced_accuracy"]
KEYS = {"scores": ["model"], "noise": ["model", "condition", "noise"]}
COLUMNS = {
    "scores": ["dataset", *KEYS["scores"], "resample", *METRICS],
    "noise": [*KEYS["noise"], "resample", *METRICS, "forest_library"],
    "claims": ["claim", "measured", "reproduced"],
}
# Another processor or forest library gives other random numbers, so equality is too strict.
LEAST_TOLERANCE = 0.001
STANDARD_ERRORS = 2
SINGLE_RESAMPLE_FACTOR = 10
CLAIM_TOLERANCE = 0.1  # of a measured number, as a share of it
IDENTICAL, CLOSE, MISMATCH = "identical", "within tolerance", "MISMATCH"


@dataclass(frozen=True)
class Saved:
    """A results folder."""

    folder: Path
    tables: dict[str, pd.DataFrame]

    @property
    def dataset(self) -> str:
        return self.tables["scores"]["dataset"].iloc[0]

    @property
    def settings(self) -> Settings:
        return QUICK if self.tables["scores"]["resample"].max() < QUICK.resamples else FULL


def read_saved(folder: Path | None) -> Saved:
    """Read `folder`; by default ./results, or else the results that ship with the book."""
    folder = folder or (Path("results") if Path("results").is_dir() else SOURCES / "results")
    types = {"dataset": "str", "measured": "str", "reproduced": "boolean", "resample": int}
    types |= dict.fromkeys([*METRICS, "noise"], float)
    tables = {}
    for name, columns in COLUMNS.items():
        path = folder / f"{name}.csv"
        try:
            tables[name] = pd.read_csv(path, usecols=columns, dtype=types)
        except (OSError, ValueError) as error:
            raise InputError(f"{path} is not as `featurebook render` writes it: {error}") from None
    if tables["scores"].empty:
        raise InputError(f"{folder / 'scores.csv'} has no scores.")
    return Saved(folder, tables)


def verify(study: Study, saved: Saved, models: Sequence[str] | None = None) -> bool:
    """Print the comparison, and return whether everything agrees."""
    print(f"Recomputing {study.dataset.name} on {study.settings.resamples} resamples.", flush=True)
    print(f"Comparing with {saved.folder}. Accuracies are in percent.", flush=True)
    statuses = []
    for name, fresh in result_tables(study, models or EVERYTHING).items():
        old = saved.tables[name]
        if name == "noise" and set(old["forest_library"]) != {forest_library()}:
            print("\nThe saved forests are another library's: those tested noisy are not compared.")
            old, fresh = _without_noisy_forests(old), _without_noisy_forests(fresh)
        if name == "claims":
            report = compare_claims(old, fresh)
        else:
            report = compare_scores(
                old[old["model"].isin(models)] if models else old, fresh, KEYS[name]
            )
        if len(report):
            print(f"\n{name}.csv\n{report.to_string(index=False, float_format='{:.4g}'.format)}")
            statuses += list(report["status"])
    mismatches = statuses.count(MISMATCH)
    outcome = f"FAILED: {mismatches} of" if mismatches else "Verified: none of"
    print(f"\n{outcome} {len(statuses)} checks differ; {statuses.count(IDENTICAL)} are identical.")
    return not mismatches


def compare_scores(saved: pd.DataFrame, fresh: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Compare accuracy and balanced accuracy, on average and resample by resample.

    A resample that only one side has is a mismatch.
    """
    both = saved.merge(fresh, "outer", on=[*keys, "resample"], suffixes=("_saved", ""))
    rows = []
    for key, runs in both.groupby(keys):
        old = runs[[f"{metric}_saved" for metric in METRICS]].to_numpy()
        new = runs[METRICS].to_numpy()
        # The smaller spread, so that one wild value cannot widen its own tolerance.
        error = np.minimum(old.std(axis=0), new.std(axis=0)) / np.sqrt(len(runs))
        tolerance = np.maximum(LEAST_TOLERANCE, STANDARD_ERRORS * error)
        gaps = new - old
        close = (np.abs(gaps.mean(axis=0)) <= tolerance).all() and (
            np.abs(gaps) <= SINGLE_RESAMPLE_FACTOR * tolerance
        ).all()
        rows.append(
            dict(zip(keys, key, strict=True))
            | {"saved": 100 * old[:, 0].mean(), "now": 100 * new[:, 0].mean()}
            | {"tolerance": 100 * tolerance[0], "status": _status(np.allclose(gaps, 0), close)}
        )
    return pd.DataFrame(rows)


def compare_claims(saved: pd.DataFrame, fresh: pd.DataFrame) -> pd.DataFrame:
    """Each claim must have the saved verdict, and nearly the saved measurement."""
    both = fresh.merge(saved, "left", on="claim", suffixes=("", "_saved"))
    verdicts = {True: "reproduced", False: "NOT reproduced"}
    now, before = (
        both[column].map(verdicts).fillna("untested")
        for column in ("reproduced", "reproduced_saved")
    )
    new, old = (pd.to_numeric(both[c], errors="coerce") for c in ("measured", "measured_saved"))
    same = both["measured"] == both["measured_saved"]
    near = (new - old).abs() <= CLAIM_TOLERANCE * new.abs()
    statuses = map(_status, (now == before) & same, (now == before) & near)
    report = both[["claim", "reported", "measured_saved", "measured"]]
    return report.set_axis(["claim", "reported", "saved", "now"], axis=1).assign(
        verdict=now, status=list(statuses)
    )


def _without_noisy_forests(noise: pd.DataFrame) -> pd.DataFrame:
    """Noise moves series to where no training row lies, and there the libraries' trees differ."""
    return noise[~(noise["model"].str.endswith("_forest") & (noise["condition"] == TESTED_NOISY))]


def _status(identical: bool, close: bool) -> str:
    return IDENTICAL if identical else CLOSE if close else MISMATCH
