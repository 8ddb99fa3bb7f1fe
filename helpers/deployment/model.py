"""A ledger with all that predicting needs. That leaves out scikit-learn, which is slow to load."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from helpers.data import Dataset, Recordings
from helpers.data.found import channel_names
from helpers.deployment.channels import in_order
from helpers.deployment.familiarity import Familiarity, aspect_names
from helpers.deployment.reading import read_like, worth_keeping
from helpers.models.ledger import state
from helpers.models.ledger.calibration import softmax
from helpers.models.ledger.model import Ledger

if TYPE_CHECKING:
    from helpers.models.ledger.classifier import LedgerClassifier

CLASS_COLUMN = "probability_{}"


@dataclass(frozen=True, eq=False)
class Model:
    """`arrays` and `facts` are those of `LedgerClassifier.to_state`."""

    arrays: Mapping[str, np.ndarray]
    facts: Mapping[str, Any]
    familiarity: Familiarity
    counts: list[int]  # of training series, in the order of `classes`
    reading: Mapping[str, Any]  # how the training data was read

    @classmethod
    def of(
        cls, classifier: "LedgerClassifier", X: Any, y: Any, groups: Any = None, **reading: Any
    ) -> Self:
        """Take over a fitted classifier, given the series, labels and groups of its fit."""
        arrays, facts = classifier.to_state()
        if facts["channels"] == [str(number) for number in range(len(facts["channels"]))]:
            facts["channels"] = list(channel_names(len(facts["channels"])))  # as in a file
        series, labels = _checked(X, facts["channels"]), np.asarray(y)
        groups = None if groups is None else pd.factorize(np.asarray(groups))[0]
        familiarity = Familiarity.of(series, classifier.ledger_.features.units, labels, groups)
        counts = [int(np.sum(labels == label)) for label in classifier.classes_]
        return cls(arrays, facts, familiarity, counts, worth_keeping(reading))

    @property
    def classes(self) -> list[str]:
        return [str(label) for label in self.facts["classes"]]

    @property
    def channels(self) -> list[str]:
        return self.facts["channels"]

    @cached_property
    def ledger(self) -> Ledger:
        return state.from_arrays(self.arrays)

    @cached_property
    def classifier(self) -> "LedgerClassifier":
        """The scikit-learn classifier, which can describe itself and explain a decision."""
        from helpers.models.ledger.classifier import LedgerClassifier

        return LedgerClassifier.from_state(self.arrays, self.facts)

    def read(self, data: str | os.PathLike, **options: Any) -> Recordings:
        """Read new recordings as the training data was read, unless `options` say otherwise."""
        return read_like(data, self.channels, self.reading, options)

    def series_of(self, recordings: Any) -> np.ndarray:
        """Return the series with the model's channels, in its order."""
        if isinstance(recordings, Recordings):
            return in_order(recordings, self.channels)
        return _checked(recordings, self.channels)

    def predict(self, recordings: Any, threads: int = 1) -> pd.DataFrame:
        """Return one row a series, given `Recordings` or anything that the classifier takes.

        `unlike` names what is odd about an unfamiliar series, and is otherwise empty.
        """
        series = list(self.series_of(recordings))
        chances = softmax(self.ledger.decide(series, threads))
        oddities = self.familiarity.oddities(series, self.ledger.features.units)
        answers = {
            "id": recordings.ids if isinstance(recordings, Recordings) else range(len(series)),
            "predicted": pd.array(self.classes, "str").take(chances.argmax(axis=1)),
            "probability": chances.max(axis=1),
            "unfamiliar": oddities >= 0,
            **dict(zip(map(CLASS_COLUMN.format, self.classes), chances.T, strict=True)),
            "unlike": pd.array([*aspect_names(self.channels), ""], "str").take(oddities),
        }
        return pd.DataFrame(answers)


def fit(dataset: Dataset, size: int | None = None, *, jobs: int = -1, **reading: Any) -> Model:
    """Fit a ledger to every series, whatever the split. `reading` is what `data.load` was given."""
    from helpers.models.ledger.classifier import LedgerClassifier

    classifier = LedgerClassifier(size, channels=dataset.channels, n_jobs=jobs)
    classifier.fit(dataset.series, dataset.labels, dataset.groups, dataset.ids)
    if dataset.windows:
        reading |= {"window": dataset.windows.size, "step": dataset.windows.step}
    return Model.of(classifier, dataset.series, dataset.labels, dataset.groups, **reading)


def _checked(X: Any, channels: list[str]) -> np.ndarray:
    from helpers.features.transformer import to_series
    from helpers.models.ledger.classifier import usable

    return usable(to_series(X, channels), len(channels))
