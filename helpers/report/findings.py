"""All that the report says, as tables and numbers. Reading them needs no modelling library."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.audit import Audit
from helpers.data import Dataset
from helpers.report.intervals import Estimate
from helpers.report.order import Order

HEADLINE = "headline"
HANDOVER = Path("findings.pickle")  # from the command to the document, in a scratch folder


@dataclass(frozen=True, eq=False)
class Findings:
    """The tables are those of docs/report.md. They name classes by their labels."""

    order: Order
    dataset: Dataset
    audit: Audit
    recommended: str
    gains: Mapping[str, Estimate]  # full ledger over short, and forest over headline
    scores: pd.DataFrame
    predictions: pd.DataFrame
    classes: pd.DataFrame
    confusions: pd.DataFrame
    features: pd.DataFrame
    channels: pd.DataFrame
    learning_curve: pd.DataFrame
    more_data: Estimate  # the gain over the curve's last step
    curve_by_groups: bool
    given_split: float | None  # balanced accuracy
    evidence: np.ndarray  # its share in each equal part of a series; zeros if none has a place

    def score(self, model: str = HEADLINE) -> Estimate:
        row = self.scores.set_index("model").loc[model]
        return Estimate(*map(float, row[["balanced_accuracy", "low", "high"]]))

    def name(self, label: str) -> str:
        return self.dataset.class_names.get(label, label)

    @property
    def chance(self) -> float:
        return 1 / len(self.classes)

    @property
    def beats_guessing(self) -> bool:
        return self.score().low > self.chance

    @property
    def is_mixed(self) -> bool:
        """Whether some of the headline's answers come from the ledger that is not recommended."""
        return bool((self.predictions["model"] != self.recommended).any())

    @property
    def is_grouped(self) -> bool:
        return self.dataset.groups is not None and not self.dataset.grouped_by_copies

    @property
    def n_folds(self) -> int:
        return self.predictions["fold"].nunique()

    @property
    def length(self) -> int | None:
        """That of every series, if they agree."""
        lengths = {one.shape[1] for one in self.dataset.series}
        return lengths.pop() if len(lengths) == 1 else None

    @property
    def errors(self) -> pd.DataFrame:
        """The wrong answers, the most confident first."""
        wrong = self.predictions.query("label != predicted")
        return wrong.sort_values("probability", ascending=False, kind="stable")


def handed_over() -> Findings:
    return pickle.loads(HANDOVER.read_bytes())
