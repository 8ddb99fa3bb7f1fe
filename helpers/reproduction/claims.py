"""The original study's 13 claims about Wafer, each against what is measured here."""

from typing import NamedTuple

import pandas as pd

from helpers import published
from helpers.features.glossary import describe
from helpers.reproduction.variants import STANDARD_RESAMPLES, departures
from helpers.study import Study
from helpers.summaries import importance
from helpers.summaries.description import is_wafer

PC4_FEATURES = (
    "kats__flat_spots",
    "catch22__SB_MotifThree_quantile_hh",
    "catch22__MD_hrv_classic_pnn40",
)
RATIO_RANGE = (4, 9)


class Claim(NamedTuple):
    claim: str
    reported: str
    measured: str
    tolerance: str
    reproduced: bool | None  # None where the run had too few resamples to tell, or was a variant


def reproduces(study: Study) -> bool:
    """Say whether this is the original's dataset under the original's method."""
    return is_wafer(study) and not departures(study.requested)


def claims(study: Study) -> pd.DataFrame:
    """Return the claims and their verdicts. They concern Wafer: other data gives no rows."""
    rows = [*_about_components(study), *_about_forests(study)] if is_wafer(study) else []
    if not reproduces(study):  # The original claims nothing about another method.
        rows = [claim._replace(reproduced=None) for claim in rows]
    return pd.DataFrame(rows, columns=Claim._fields).astype({"reproduced": "boolean"})


def _about_components(study: Study) -> list[Claim]:
    pca = study.components()
    shares = 100 * pca.shares
    smallest = pca.eigenvalues[pca.kept].min()
    led = all(
        component in pca.kept
        and family in {describe(column).family for column in pca.leaders(component)}
        for component, family in (("PC1", "autocorrelation"), ("PC3", "histogram"))
    )
    return [
        _equal(
            "Feature matrix",
            "7164 × 64",
            "{} × {}".format(*study.inputs.prepared("features").shape),
        ),
        _equal("Components for 80% of the variance", "8", str(len(pca.kept))),
        _within("Variance of PC1 (%)", 37.5, shares["PC1"], 0.5),
        _within("Variance of PC2 (%)", 15.6, shares["PC2"], 0.5),
        _within("Variance of the first two (%)", 53.1, shares.iloc[:2].sum(), 0.5),
        _within("Variance of the first four (%)", 200 / 3, shares.iloc[:4].sum(), 1),
        _equal("Kept eigenvalues exceed 1", "all", "all" if smallest > 1 else "not all"),
        _leaders("PC1 is led by autocorrelation features, PC3 by histogram features", led),
    ]


def _about_forests(study: Study) -> list[Claim]:
    pca = study.components()
    accuracy = 100 * study.scores(["published"])["accuracy"]
    gini = importance.published_gini(study)
    firsts = (gini.idxmax(axis=1) == "PC4").sum()
    has_pc4 = "PC4" in pca.kept
    ratio = importance.lead_ratio(gini, "PC4") if has_pc4 else float("nan")
    low, high = RATIO_RANGE

    def over_resamples(claim: Claim) -> Claim:
        return claim if len(gini) == STANDARD_RESAMPLES[0] else claim._replace(reproduced=None)

    return [
        over_resamples(
            _within("Mean accuracy (%)", published.ORIGINAL_ACCURACY, accuracy.mean(), 0.15, 2)
        ),
        over_resamples(
            _within("SD of accuracy (%)", published.ORIGINAL_SD, accuracy.std(), 0.08, 2)
        ),
        over_resamples(_equal("PC4 ranks first", "30 of 30", f"{firsts} of {len(gini)}")),
        _leaders(
            "PC4 is led by flat spots, symbolic entropy and large-step share",
            has_pc4 and set(PC4_FEATURES) <= set(pca.leaders("PC4")),
        ),
        over_resamples(
            Claim(
                "PC4's importance over the runner-up's",
                "5.5",
                f"{ratio:.1f}",
                f"{low} to {high}",
                low <= ratio <= high,
            )
        ),
    ]


def _equal(claim: str, reported: str, measured: str) -> Claim:
    return Claim(claim, reported, measured, "equal", measured == reported)


def _within(claim: str, reported: float, measured: float, margin: float, digits: int = 1) -> Claim:
    close = bool(abs(measured - reported) <= margin)
    return Claim(claim, f"{reported:.{digits}f}", f"{measured:.{digits}f}", f"± {margin}", close)


def _leaders(claim: str, found: bool) -> Claim:
    return Claim(claim, "yes", "yes" if found else "no", "in its top five", found)
