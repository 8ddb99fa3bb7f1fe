"""`featurebook verify`: compare a fresh computation with saved results."""

from collections.abc import Sequence
from typing import NamedTuple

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


class Outcome(NamedTuple):
    passed: bool
    summary: str  # one line
    details: list[str]


def verify(study: Study, saved: Saved, models: Sequence[str] | None = None) -> Outcome:
    """Recompute the saved models, or some of them, and compare."""
    if absent := [model for model in models or () if model not in saved.models]:
        raise InputError(f"{saved.folder} was made without {', '.join(absent)}.")
    details = [
        f"Recomputed {study.dataset.name} on {study.settings.resamples} resamples, to compare "
        f"with {saved.folder}. Accuracies are in percent."
    ]
    statuses = []
    names = sorted(map(str, saved.tables["scores"]["dataset"].unique()))
    if names != [study.dataset.name]:
        details.append(f"The saved scores are of {', '.join(names)}.")
        # One's own file may have been renamed since; an archive dataset cannot have been.
        statuses += [MISMATCH] * (len(names) > 1 or study.dataset.from_archive)
    for name, fresh in result_tables(study, models or saved.models).items():
        old = saved.tables[name]
        if name == "noise" and forest_library() not in set(old["forest_library"]):
            details.append(
                "The saved forests are another library's: those tested noisy are skipped."
            )
            old, fresh = _without_noisy_forests(old), _without_noisy_forests(fresh)
        if name == "claims":
            report = compare_claims(old, fresh)
        else:
            old = old[old["model"].isin(models)] if models else old
            report = compare_scores(old, fresh, KEYS[name])
        if len(report):
            table = report.to_string(index=False, float_format="{:.5g}".format)
            details.append(f"{name}.csv\n{table}")
            statuses += list(report["status"].str.partition(":")[0])
    wrong, same = statuses.count(MISMATCH), statuses.count(IDENTICAL)
    verdict = f"FAILED: {wrong} of" if wrong else "Verified: none of"
    summary = f"{verdict} {len(statuses)} checks differ; {same} are identical ({saved.method})."
    return Outcome(not wrong, summary, details)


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
