"""What an audit returns. Its sentences are plain text that may hold users' names."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from helpers.audit.wording import joined

SHORTCUT, SUSPECT, CLEAR = "shortcut", "suspect", "clear"
VERDICTS = (SHORTCUT, SUSPECT, CLEAR)  # the gravest first
NEARLY_SOLVED = 0.95  # balanced accuracy
FEW = 15  # series a class
SCORES = (
    *("balanced_accuracy", "chance", "forest"),
    *("forest_without", "forest_without_low", "forest_without_high"),
)


class Estimate(NamedTuple):
    """A balanced accuracy, or a fall in one, with its 95% interval."""

    value: float
    low: float
    high: float


NO_ESTIMATE = Estimate(math.nan, math.nan, math.nan)


class Excerpt(NamedTuple):
    """Raw values to draw."""

    title: str
    code: int  # the class, as a position in `Audit.classes`
    values: np.ndarray
    whole: bool = True
    start: int = 0
    marked: np.ndarray | None = None  # which values show the cue
    along: str = "Time step"
    up: str = "Value"


class Evidence(NamedTuple):
    """One measurement of each series in labelled rows, and two examples."""

    measure: str
    rows: Mapping[str, np.ndarray]
    excerpts: tuple[Excerpt, ...]
    by_class: bool = True  # the rows are the classes, in order
    logarithmic: bool = False


@dataclass(frozen=True)
class Finding:
    """The outcome of one check, on the channel where its evidence is strongest."""

    verdict: str
    balanced_accuracy: float  # cross-validated, of the cue alone
    sentence: str = ""  # what was seen; empty if clear
    channel: str = ""
    p: float = math.nan  # adjusted for the classes and channels tried
    evidence: Evidence | None = None
    removal: str = ""  # how the cue was taken from all classes alike, if it can be
    remaining: Estimate = NO_ESTIMATE  # the forest's score after that
    before: Estimate | None = None  # and before, where that is not `Audit.baseline`
    # Filled in from the registry.
    check: str = field(default="", kw_only=True)
    title: str = field(default="", kw_only=True)
    advice: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Audit:
    """Every check's outcome on one dataset."""

    dataset: str
    classes: tuple[str, ...]  # names to display, from the commonest
    outcomes: tuple[Finding, ...]  # one for each check that ran, in the registry's order
    skipped: tuple[str, ...]  # titles of the checks that had nothing to look at
    baseline: Estimate  # the feature forest on the series as they are
    examined: int  # series that were measured
    modelled: int  # series that the forest was cross-validated on

    @property
    def chance(self) -> float:
        return 1 / len(self.classes)

    @property
    def findings(self) -> list[Finding]:
        """The outcomes that are not clear, shortcuts first."""
        found = [one for one in self.outcomes if one.verdict != CLEAR]
        return sorted(found, key=lambda one: VERDICTS.index(one.verdict))

    @property
    def verdict(self) -> str:
        return self.findings[0].verdict if self.findings else CLEAR

    def __getitem__(self, check: str) -> Finding:
        return {one.check: one for one in self.outcomes}[check]

    def summary(self) -> str:
        """Name the findings or, if there are none, what was checked."""
        shortcuts, suspects, passed = (
            joined([one.title for one in self.outcomes if one.verdict == verdict])
            for verdict in VERDICTS
        )
        if shortcuts:
            also = f" Also suspect: {suspects}." if suspects else ""
            return f"The audit finds a shortcut in {shortcuts}.{also}"
        if suspects:
            return f"The audit leaves a question for the data's owner about {suspects}."
        unchecked = f" It had nothing to go on for {joined(self.skipped)}." if self.skipped else ""
        few = " So few series can hide a fault." * (self.examined < FEW * len(self.classes))
        checked = f"in {self.examined:,} series it checked {passed}"
        return f"The audit is clear: {checked}.{unchecked}{few}"

    def describe(self, finding: Finding) -> str:
        """Say what was seen, what score remains without it, and what to do."""
        parts = [finding.sentence]
        if finding.removal:
            left, before = finding.remaining, finding.before or self.baseline
            parts.append(
                f"{finding.removal}, the feature forest's balanced accuracy is {left.value:.1%} "
                f"(95% interval {left.low:.1%} to {left.high:.1%}), against "
                f"{before.value:.1%} before and {self.chance:.1%} for guessing."
            )
        return " ".join([*parts, finding.advice])

    def table(self) -> pd.DataFrame:
        """Return the rows of `audit.csv`, one for each check that ran."""
        return pd.DataFrame(
            {
                "dataset": self.dataset,
                "check": one.check,
                "balanced_accuracy": one.balanced_accuracy,
                "chance": self.chance,
                "verdict": one.verdict,
                "channel": one.channel,
                "p": float(f"{one.p:.2g}"),
                "forest": (one.before or self.baseline).value,
                "forest_without": one.remaining.value,
                "forest_without_low": one.remaining.low,
                "forest_without_high": one.remaining.high,
                "series": self.examined,
                "finding": "" if one.verdict == CLEAR else self.describe(one),
            }
            for one in self.outcomes
        ).round(dict.fromkeys(SCORES, 4))
