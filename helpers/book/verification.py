"""`featurebook verify`: compare a fresh computation with saved results."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from helpers.book.saved import SCORES, Saved
from helpers.book.score_files import forest_library, result_tables
from helpers.errors import InputError
from helpers.study import Study
from helpers.summaries.audit import TESTED_NOISY

KEYS = {"scores": ["model"], "noise": ["model", "condition", "noise"]}
# Another processor or forest library gives other random numbers, so equality is too strict.
LEAST_TOLERANCE = 0.001
STANDARD_ERRORS = 2
SINGLE_RESAMPLE_FACTOR = 10
# Near 100%, a tenth of a point can be many times the errors. There the mean errors may differ
# by this share of one more than their number.
ERROR_SHARE = 0.5
CLAIM_TOLERANCE = 0.1  # of a measured number, as a share of it
ROUNDING = 1e-6  # Saving from a spreadsheet may drop digits.
IDENTICAL, CLOSE, MISMATCH = "identical", "within tolerance", "MISMATCH"


def verify(study: Study, saved: Saved, models: Sequence[str] | None = None) -> bool:
    """Print the comparison, and return whether everything agrees."""
    if absent := [model for model in models or () if model not in saved.models]:
        raise InputError(f"{saved.folder} was made without {', '.join(absent)}.")
    print(f"Recomputing {study.dataset.name} on {study.settings.resamples} resamples.", flush=True)
    print(f"Comparing with {saved.folder}. Accuracies are in percent.", flush=True)
    statuses = _compare_names(study, saved)
    for name, fresh in result_tables(study, models or saved.models).items():
        old = saved.tables[name]
        if name == "noise" and forest_library() not in set(old["forest_library"]):
            print("\nThe saved forests are another library's: those tested noisy are not compared.")
            old, fresh = _without_noisy_forests(old), _without_noisy_forests(fresh)
        if name == "claims":
            report = compare_claims(old, fresh)
        else:
            report = compare_scores(
                old[old["model"].isin(models)] if models else old, fresh, KEYS[name]
            )
        if len(report):
            print(f"\n{name}.csv\n{report.to_string(index=False, float_format='{:.5g}'.format)}")
            statuses += list(report["status"].str.partition(":")[0])
    mismatches = statuses.count(MISMATCH)
    outcome = f"FAILED: {mismatches} of" if mismatches else "Verified: none of"
    print(f"\n{outcome} {len(statuses)} checks differ; {statuses.count(IDENTICAL)} are identical.")
    return not mismatches


def compare_scores(saved: pd.DataFrame, fresh: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Compare every column, on average and resample by resample."""
    both = saved.merge(fresh, "outer", on=[*keys, "resample"], suffixes=("_saved", ""))
    rows = []
    for key, runs in both.groupby(keys, dropna=False):
        old, new = runs.filter(like="_saved").rename(columns=lambda name: name[:-6]), runs
        tolerance = _tolerance(old, new)
        faults = ", ".join(_faults(old, new, tolerance))
        same = np.allclose(old[list(SCORES)], new[list(SCORES)], rtol=0, atol=ROUNDING)
        rows.append(
            dict(zip(keys, key, strict=True))
            | {"saved": 100 * old["accuracy"].mean(), "now": 100 * new["accuracy"].mean()}
            | {"tolerance": 100 * tolerance["accuracy"]}
            | {"status": f"{MISMATCH}: {faults}" if faults else _status(same, close=True)}
        )
    return pd.DataFrame(rows)


def _tolerance(old: pd.DataFrame, new: pd.DataFrame) -> pd.Series:
    """Return how far the mean of each score may move."""
    # The smaller spread, so that one wild value cannot widen its own tolerance.
    spread = np.minimum(old[list(SCORES)].std(ddof=0), new[list(SCORES)].std(ddof=0))
    least = pd.Series(LEAST_TOLERANCE, index=list(SCORES))
    errors = min(old["errors"].mean(), new["errors"].mean())
    least["accuracy"] = min(LEAST_TOLERANCE, ERROR_SHARE * (1 + errors) / new["n_test"].mean())
    return np.maximum(least, STANDARD_ERRORS * spread / np.sqrt(len(new)))


def _faults(old: pd.DataFrame, new: pd.DataFrame, tolerance: pd.Series) -> list[str]:
    """Name the columns that cannot be right."""
    if old["n_test"].isna().any() or new["n_test"].isna().any() or not new["resample"].is_unique:
        return ["resample"]
    gaps = new[list(SCORES)] - old[list(SCORES)]
    holds = (gaps.mean().abs() <= tolerance) & (
        gaps.abs() <= SINGLE_RESAMPLE_FACTOR * tolerance
    ).all()
    # What the other columns fix leaves no room for a tolerance.
    holds &= (old.loc[old["errors"] == 0, list(SCORES)] == 1).all()
    if (gaps[["accuracy", "balanced_accuracy"]].abs() <= ROUNDING).all(axis=None):
        holds["macro_f1"] &= gaps["macro_f1"].abs().mean() <= LEAST_TOLERANCE
    implied = 1 - old["errors"] / old["n_test"]
    holds["errors"] = ((implied - old["accuracy"]).abs() <= ROUNDING).all()
    holds["n_test"] = (old["n_test"] == new["n_test"]).all()
    return list(holds.index[~holds.astype(bool)])


def _compare_names(study: Study, saved: Saved) -> list[str]:
    """One's own file may have been renamed since; an archive dataset cannot have been."""
    names = set(saved.tables["scores"]["dataset"])
    if names == {study.dataset.name}:
        return []
    print(f"The saved scores are of {', '.join(map(str, sorted(names, key=str)))}.")
    return [MISMATCH] * (len(names) > 1 or study.dataset.from_archive)


def compare_claims(saved: pd.DataFrame, fresh: pd.DataFrame) -> pd.DataFrame:
    """Each claim must have the saved verdict, and nearly the saved measurement."""
    both = fresh.merge(saved, "left", on="claim", suffixes=("", "_saved"))
    invented = saved[~saved["claim"].isin(fresh["claim"])]
    both = pd.concat([both, invented.add_suffix("_saved").assign(claim=invented["claim"])])
    verdicts = {True: "reproduced", False: "NOT reproduced"}
    now, before = (
        both[column].map(verdicts).fillna("untested")
        for column in ("reproduced", "reproduced_saved")
    )
    new, old = (pd.to_numeric(both[c], errors="coerce") for c in ("measured", "measured_saved"))
    same = both["measured"] == both["measured_saved"]
    near = (new - old).abs() <= CLAIM_TOLERANCE * new.abs()
    terms = now == before
    for column in ("reported", "tolerance"):
        terms &= both[column] == both[f"{column}_saved"]
    statuses = map(_status, terms & same, terms & near)
    report = both[["claim", "reported", "measured_saved", "measured"]]
    return report.set_axis(["claim", "reported", "saved", "now"], axis=1).assign(
        verdict=now, status=list(statuses)
    )


def _without_noisy_forests(noise: pd.DataFrame) -> pd.DataFrame:
    """Noise moves series to where no training row lies, and there the libraries' trees differ."""
    return noise[~(noise["model"].str.endswith("_forest") & (noise["condition"] == TESTED_NOISY))]


def _status(identical: bool, close: bool) -> str:
    return IDENTICAL if identical else CLOSE if close else MISMATCH
