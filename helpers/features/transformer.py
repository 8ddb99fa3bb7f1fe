"""The features as a scikit-learn transformer."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, check_is_fitted

from helpers.errors import InputError, listed
from helpers.features.extraction import channel_names, extract
from helpers.features.glossary import columns
from helpers.series import as_series, named_channels, refuse_other_columns


class FeatureExtractor(TransformerMixin, BaseEstimator):
    """Turn series into a DataFrame of 64 named features for each channel.

    Takes a 2-D array or DataFrame (series, time), a 3-D array (series, channels, time) or a
    list of arrays or of DataFrames (time, channel). Fitting learns only the channels, so
    lengths may change later.

    >>> FeatureExtractor().fit_transform(np.sin(np.arange(60)).reshape(2, 30)).shape
    (2, 64)
    """

    def __init__(self, *, channels: Sequence[str] | None = None, n_jobs: int | None = -1) -> None:
        self.channels = channels
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None) -> Self:
        series = to_series(X, self.channels)
        self.columns_ = named_channels(X) if is_ragged(X) else []
        names = (self.columns_ or None) if self.channels is None else self.channels
        self.channels_ = channel_names(series, names)
        self.n_features_in_ = max(one.shape[1] for one in series)
        self.time_columns_ = time_columns(X)
        return self

    def transform(self, X: Any) -> pd.DataFrame:
        check_is_fitted(self)
        columns = time_columns(X)
        if columns != self.time_columns_ and set(columns) == set(self.time_columns_):
            raise InputError("The columns are those seen in fit, but in another order of time.")
        named = named_channels(X) if is_ragged(X) else []
        if named and self.columns_ and named != self.columns_:
            raise InputError(f"The channels are {listed(named)}, but were {listed(self.columns_)}.")
        table = extract(to_series(X, self.channels_), channels=self.channels_, n_jobs=self.n_jobs)
        return table.set_axis(X.index) if isinstance(X, pd.DataFrame | pd.Series) else table

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array(columns(self.channels_), dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = True
        tags.input_tags.allow_nan = True  # as gaps and padding
        tags.transformer_tags.preserves_dtype = []  # the result is a DataFrame
        return tags


def time_columns(X: Any) -> list[Any]:
    return list(X.columns) if isinstance(X, pd.DataFrame) else []


def is_ragged(X: Any) -> bool:
    return isinstance(X, list | tuple) or (getattr(X, "ndim", 0) == 1 and X.dtype == object)


def to_series(X: Any, channels: Sequence[str] | None = None) -> np.ndarray:
    """scikit-learn validates whatever is rectangular; a collection of arrays may be ragged."""
    if isinstance(X, pd.DataFrame):
        refuse_other_columns(list(X.columns))
    if not is_ragged(X) or len(X) == 0:
        X = check_array(X, dtype=np.float64, allow_nd=True, ensure_all_finite=False)
    return as_series(X, channels)
