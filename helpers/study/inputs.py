"""What models read.

An input is made once for all rows, test rows too. That is safe only if each row of it depends
on its own series alone. Whatever is fitted to rows, be it a scaler, a choice of columns or a
snippet cut from a series, belongs in a model. The original study's components break this rule,
which is why they stand apart here.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from helpers.data import Dataset
from helpers.features.glossary import columns
from helpers.models.loadings import Components
from helpers.series import too_short
from helpers.settings import FEATURE_SETS, Method
from helpers.study.cache import Cache, Entry, Key
from helpers.study.perturbations import Perturbation

Change = Perturbation | None
POOLED = "pooled components"


class Inputs:
    """One dataset's series and features, as they are or after a perturbation."""

    def __init__(
        self, dataset: Dataset, codes: np.ndarray, method: Method, cache: Cache, subject: Key
    ) -> None:
        self.dataset, self.codes, self.method = dataset, codes, method
        self.cache, self.subject = cache, subject
        self.extraction: dict[str, Any] = {}  # options of `extract` that change no value
        self._series: dict[Change, np.ndarray] = {None: dataset.series}
        self._prepared: dict[tuple[str, Change], Any] = {}

    def series(self, change: Change = None) -> np.ndarray:
        if change is not None and change not in self._series:
            self._series[change] = change.apply(self.dataset.series, self.codes, self.method.seed)
        return self._series[change]

    def features(self, change: Change = None) -> Entry:
        def compute() -> pd.DataFrame:
            from helpers.features import extract

            # A few archive datasets have series too short to have features.
            series, channels = self.series(change), self.dataset.channels
            rows = np.flatnonzero(~too_short(series))
            table = extract(series[rows], channels=channels, **self.extraction)
            return table.set_axis(rows).reindex(range(len(series)))

        return self.cache.get(self.key("extracted", change), compute)

    def named(self, change: Change, source: str | None) -> pd.DataFrame:
        """Return the original study's columns by name: all 64 a channel, or one set's."""
        return self.features(change).value[columns(self.dataset.channels, source)]

    def chosen(self, change: Change) -> pd.DataFrame:
        return self.named(change, FEATURE_SETS[self.method.features])

    def stacked(self, change: Change) -> np.ndarray:
        series = self.series(change)
        return np.stack(list(series)) if len({one.shape for one in series}) == 1 else series

    def components(self, change: Change = None) -> Components:
        def compute() -> Components:
            from helpers.models.components import pooled_components

            return pooled_components(self.chosen(change), self.method.variance)

        return self.cache.get(self.key(POOLED, change), compute).value

    def pooled_scores(self, change: Change) -> pd.DataFrame:
        pca = self.components(change)
        return pca.scores[pca.kept]

    def prepared(self, kind: str, change: Change = None) -> Any:
        """Return a kind of input. Tasks share the one copy, and so do workers."""
        if (kind, change) not in self._prepared:
            self._prepared[kind, change] = INPUTS[kind](self, change)
        return self._prepared[kind, change]

    def key(self, kind: str, change: Change = None) -> Key:
        """Say what a kind of input depends on."""
        parts = [Key((kind,), (__name__,))]
        if change is not None:
            parts.append(Key((change, self.method.seed), (type(change).__module__,)))
        if kind in ("features", POOLED):
            parts.append(Key((FEATURE_SETS[self.method.features],)))
        if kind == POOLED:
            parts.append(Key((self.method.variance,)))
        return self.subject.including(*parts)


PER_SERIES: dict[str, Callable[[Inputs, Change], Any]] = {
    "series": Inputs.stacked,
    "features": Inputs.chosen,
    "catch22": partial(Inputs.named, source="catch22"),
    "Kats": partial(Inputs.named, source="Kats"),
    "nothing": lambda inputs, _: np.zeros((len(inputs.codes), 1)),
}
INPUTS = PER_SERIES | {POOLED: Inputs.pooled_scores}
