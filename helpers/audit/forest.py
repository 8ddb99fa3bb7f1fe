"""The audit's reference model: the book's feature forest, cross-validated on a sample."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from helpers.audit import statistics
from helpers.audit.findings import Estimate
from helpers.audit.sample import Sample
from helpers.errors import InputError
from helpers.evaluation.resampling import Split
from helpers.series import too_short
from helpers.settings import Method
from helpers.study.perturbations import Perturbation

METHOD = Method(trees=100)
Change = Perturbation | None


class Forest:
    """Remembers its features and results, which the checks share."""

    def __init__(self, sample: Sample, jobs: int = 1) -> None:
        self.sample = sample
        self.jobs = jobs
        self._features: dict[Change, pd.DataFrame] = {}
        self._hits: dict[tuple[Change, Change], np.ndarray] = {}

    def hits(self, trained: Change = None, tested: Change = None) -> np.ndarray:
        """Return `hits_over` the sample's own folds."""
        if (trained, tested) not in self._hits:
            self._hits[trained, tested] = self.hits_over(self.sample.folds, trained, tested)
        return self._hits[trained, tested]

    def hits_over(
        self, folds: Sequence[Split], trained: Change = None, tested: Change = None
    ) -> np.ndarray:
        """Return whether each series is classified correctly when held out: 1 or 0.

        A series that no fold tests, or that has nothing to be classified by, scores chance.
        """
        from helpers.evaluation.loop import Reading, Task, fit_and_predict
        from helpers.models.pipelines import feature_forest

        codes, model = self.sample.codes, feature_forest(METHOD, self.sample.seed)
        inputs, readings = self._table(trained), [Reading(self._table(tested or trained))]
        hits = np.full(len(codes), 1 / len(self.sample.classes))
        for fold in folds:
            with suppress(InputError):  # No feature varies.
                (run,) = fit_and_predict(Task(model, inputs, codes, fold, readings=readings))
                hits[fold.test] = run.predicted == run.truth
        return hits

    def score(self, hits: np.ndarray) -> Estimate:
        return statistics.score(hits, self.sample.codes, self.sample.groups)

    def mean(self, values: np.ndarray) -> statistics.Mean:
        return statistics.balanced_mean(values, self.sample.codes, self.sample.groups)

    def _table(self, change: Change) -> pd.DataFrame:
        from helpers.features.extraction import extract

        if change not in self._features:
            series, channels = self.sample.series, self.sample.dataset.channels
            if change:
                series = change.apply(series, self.sample.codes, self.sample.seed)
            rows = np.flatnonzero(~too_short(series))
            table = extract(series[rows], channels=channels, n_jobs=self.jobs)
            self._features[change] = table.set_axis(rows).reindex(range(len(series)))
        return self._features[change]
