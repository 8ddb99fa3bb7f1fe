"""The ledger as a scikit-learn classifier."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d
from threadpoolctl import ThreadpoolController

from helpers.errors import InputError, shown
from helpers.features.extraction import channel_names
from helpers.features.transformer import time_columns, to_series
from helpers.models.ledger import evidence, state, wording
from helpers.models.ledger.calibration import softmax
from helpers.models.ledger.fitting import Fit, fit_ledgers
from helpers.series import fill_gaps
from helpers.system import quiet


@dataclass(frozen=True, eq=False)
class Explanation:
    """One decision, in log odds of `label` over `rival`, the runner-up.

    `margin - baseline` equals both the sum of the entries' contributions and
    `whole + over_time.sum()`.
    """

    label: Any
    rival: Any
    margin: float
    baseline: float  # the margin of a series with every score at its training mean
    entries: pd.DataFrame  # one row a feature, the largest contributions first
    over_time: np.ndarray  # (channels, length)
    whole: float  # from the spectrum, and from patterns that are missing


class LedgerClassifier(ClassifierMixin, BaseEstimator):
    """One linear model on named features of raw series, whose decisions can be itemised.

    Takes series in any form that `FeatureExtractor` takes. `size` limits the features.

    >>> rising, falling = np.arange(20.0), np.arange(20.0)[::-1]
    >>> model = LedgerClassifier(size=3).fit([rising, falling] * 3, ["up", "down"] * 3)
    >>> model.predict([rising + 1]).tolist(), len(model.describe())
    (['up'], 3)
    """

    def __init__(
        self,
        size: int | None = None,
        random_state: Any = 0,
        *,
        channels: Sequence[str] | None = None,
        n_jobs: int | None = -1,
    ) -> None:
        self.size = size
        self.random_state = random_state
        self.channels = channels
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any, groups: Any = None, ids: Any = None) -> Self:
        """Calibration leaves out whole `groups`. `ids` name the series in the sentences."""
        self._fit_each([self], X, y, groups, ids)
        return self

    def fit_sizes(
        self, X: Any, y: Any, sizes: Sequence[int | None], groups: Any = None, ids: Any = None
    ) -> list[Self]:
        """Return a fitted copy for each size: the same as separate fits, but measured once."""
        models = [clone(self).set_params(size=size) for size in sizes]
        self._fit_each(models, X, y, groups, ids)
        return models

    def decision_function(self, X: Any) -> np.ndarray:
        """Return the log odds of the second class or, with more than two, a logit for each."""
        decisions = self._decide(X)
        return decisions[:, 1] - decisions[:, 0] if len(self.classes_) == 2 else decisions

    def predict_proba(self, X: Any) -> np.ndarray:
        return softmax(self._decide(X))

    def predict(self, X: Any) -> np.ndarray:
        best = self._decide(X).argmax(axis=1)
        return self.classes_[best]

    def measure(self, X: Any) -> pd.DataFrame:
        """Return each feature's value, one row a series."""
        series, features = self._read(X), self.ledger_.features
        values = features.measure(series, threads=effective_n_jobs(self.n_jobs))
        return pd.DataFrame(features.in_users_units(values), columns=self._words["feature"])

    def describe(self) -> pd.DataFrame:
        """Return one row a feature, the most important first: see docs/ledger.md."""
        check_is_fitted(self)
        favoured = self.classes_[self.ledger_.weights.by_class.argmax(axis=1)]
        table = self._words.assign(favours=favoured)
        return table.sort_values("importance", ascending=False, kind="stable")

    def explain(self, series: Any) -> Explanation:
        """Itemise the decision on one series, shaped (length,) or (channels, length)."""
        [one], ledger = self._read([series]), self.ledger_
        [decisions] = ledger.decide([one])
        label, rival = np.argsort(-decisions, kind="stable")[:2]
        values = ledger.features.measure([one])
        excess = ledger.ramps.score(values.copy())[0] - ledger.weights.mean
        weights = ledger.weights.by_class[:, [label, rival]].astype(float)
        contributions = excess * (weights[:, 0] - weights[:, 1])
        entries = self._words[["feature", "meaning"]].assign(
            value=ledger.features.in_users_units(values[0]),
            contribution=contributions,
            family=self._words["family"],
            channel=self._words["channel"],
        )
        over_time, whole = evidence.spread_over_time(
            ledger.features, one, contributions, excess > 0
        )
        return Explanation(
            label=self.classes_[label],
            rival=self.classes_[rival],
            margin=float(decisions[label] - decisions[rival]),
            baseline=float(ledger.baseline[label] - ledger.baseline[rival]),
            entries=entries.sort_values("contribution", key=abs, ascending=False, kind="stable"),
            over_time=over_time,
            whole=whole,
        )

    def locate(self, feature: str, series: Any) -> evidence.Location:
        """Return where the named feature looks in one series, and what it finds there."""
        [one] = self._read([series])
        columns = np.flatnonzero(self._words["feature"] == feature)
        if len(columns) == 0:
            raise InputError(f"This ledger has no feature {shown(feature)}; see describe().")
        return evidence.locate(self.ledger_.features, int(columns[0]), one)

    def to_state(self) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
        """Return all that was fitted, as numeric arrays and as values that JSON can hold."""
        check_is_fitted(self)
        arrays = state.to_arrays(self.ledger_) | {
            "left_out.rows": self.left_out_rows_,
            "left_out.probabilities": self.left_out_proba_,
        }
        return arrays, {
            "version": state.VERSION,
            "size": self.size and int(self.size),
            "seed": int(self.random_state) if isinstance(self.random_state, Integral) else None,
            "classes": self.classes_.tolist(),
            "channels": self.channels_,
            "lengths": list(self.lengths_),
            "ids": [[row, name] for row, name in self.ids_.items()],
        }

    @classmethod
    def from_state(cls, arrays: Mapping[str, np.ndarray], facts: Mapping[str, Any]) -> Self:
        """Rebuild the model that `to_state` described."""
        if facts["version"] != state.VERSION:
            raise InputError("This ledger was stored by a newer featurebook. Upgrade to use it.")
        model = cls(facts["size"], facts["seed"], channels=facts["channels"])
        model.ledger_ = state.from_arrays(arrays)
        model.classes_, model.channels_ = np.array(facts["classes"]), list(facts["channels"])
        model.lengths_, model.ids_ = tuple(facts["lengths"]), dict(facts["ids"])
        model.n_features_in_, model.time_columns_ = model.lengths_[1], []
        model.left_out_rows_ = arrays["left_out.rows"]
        model.left_out_proba_ = arrays["left_out.probabilities"]
        return model

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = True
        tags.input_tags.allow_nan = True  # as gaps and padding
        return tags

    @quiet.about_many_classes()
    def _fit_each(self, models: Sequence[Self], X: Any, y: Any, groups: Any, ids: Any) -> None:
        sizes = [model.size for model in models]
        for size in sizes:
            if size is not None and (not isinstance(size, Integral) or size < 1):
                raise InputError(f"size must be a whole number from 1, or None, not {size!r}.")
        series = to_series(X)
        channels = [str(name) for name in channel_names(series, self.channels)]
        series = usable(series, len(channels))
        y = column_or_1d(y, warn=True)
        for name, values in {"labels": y, "groups": groups, "ids": ids}.items():
            if values is not None and len(values) != len(series):
                raise InputError(f"There are {len(series)} series but {len(values)} {name}.")
        check_classification_targets(y)
        labels, classes = np.unique(y, return_inverse=True)
        if len(labels) < 2:
            raise InputError("The series are all of one class, so there is nothing to learn.")
        if groups is not None:
            groups = pd.factorize(np.asarray(groups), use_na_sentinel=False)[0]
        generator = np.random.default_rng(check_random_state(self.random_state).randint(2**31))
        # One thread for the matrix products, whose rounding would otherwise depend on the count.
        with thread_pools().limit(limits=1, user_api="blas"):
            threads = effective_n_jobs(self.n_jobs)
            fits = fit_ledgers(series, classes, groups, sizes, generator, threads)
        lengths = [one.shape[1] for one in series]
        for model, fit in zip(models, fits, strict=True):
            model.classes_, model.channels_, model.time_columns_ = labels, channels, time_columns(X)
            model.lengths_, model.n_features_in_ = (min(lengths), max(lengths)), max(lengths)
            model._adopt(fit, [] if ids is None else list(ids))

    def _adopt(self, fit: Fit, ids: list[Any]) -> None:
        self.ledger_ = fit.ledger
        sources = np.unique(fit.ledger.features.snippets.source).tolist()
        self.ids_ = {row: str(ids[row]) for row in sources if ids}
        self.left_out_rows_ = fit.left_out_rows
        self.left_out_proba_ = softmax(fit.left_out_decisions)

    def _read(self, X: Any) -> list[np.ndarray]:
        check_is_fitted(self)
        columns = time_columns(X)
        if columns != self.time_columns_ and set(columns) == set(self.time_columns_):
            raise InputError("The columns are those seen in fit, but in another order of time.")
        return list(usable(to_series(X), len(self.channels_)))

    def _decide(self, X: Any) -> np.ndarray:
        series = self._read(X)
        return self.ledger_.decide(series, effective_n_jobs(self.n_jobs))

    @property
    def _words(self) -> pd.DataFrame:
        shortest, longest = self.lengths_
        length = longest if shortest == longest else None
        return wording.describe(
            self.ledger_, tuple(self.channels_), tuple(self.ids_.items()), length
        )


@functools.cache
def thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def usable(series: np.ndarray, n_channels: int) -> np.ndarray:
    """Return the series with gaps filled. The first that cannot be read is refused."""
    filled = series.copy()
    for position, one in enumerate(series):
        name = f"Series {position}"
        if len(one) != n_channels:
            raise InputError(f"{name} has {len(one)} channel(s), but {n_channels} are expected.")
        if one.size == 0:
            raise InputError(f"{name} has no values.")
        if not np.isfinite(one).all():
            if np.isinf(one).any():
                raise InputError(f"{name} has an infinite value.")
            filled[position] = fill_gaps(one, name)
    return filled
