"""The features as a scikit-learn transformer."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, check_is_fitted

from helpers.errors import InputError
from helpers.features.extraction import channel_names, column_names, extract
from helpers.series import as_series


class FeatureExtractor(TransformerMixin, BaseEstimator):
    """Turn series into a DataFrame of 64 named features for each channel.

    Takes a 2-D array or DataFrame (series, time), a 3-D array (series, channels, time) or a
    list of arrays. Fitting learns only the number of channels, so lengths may change later.

    >>> FeatureExtractor().fit_transform(np.sin(np.arange(60)).reshape(2, 30)).shape
    (2, 64)
    """

    def __init__(self, *, channels: Sequence[str] | None = None, n_jobs: int | None = -1) -> None:
        self.channels = channels
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None) -> Self:
        series = to_series(X)
        self.channels_ = channel_names(series, self.channels)
        self.n_features_in_ = max(one.shape[1] for one in series)
        self.time_columns_ = time_columns(X)
        return self

    def transform(self, X: Any) -> pd.DataFrame:
        check_is_fitted(self)
        columns = time_columns(X)
        if columns != self.time_columns_ and set(columns) == set(self.time_columns_):
            raise InputError("The columns are those seen in fit, but in another order of time.")
        table = extract(to_series(X), channels=self.channels_, n_jobs=self.n_jobs)
        return table.set_axis(X.index) if isinstance(X, pd.DataFrame | pd.Series) else table

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array(column_names(self.channels_), dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = True
        tags.input_tags.allow_nan = True  # as gaps and padding
        tags.transformer_tags.preserves_dtype = []  # the result is a DataFrame
        return tags


def time_columns(X: Any) -> list[Any]:
    return list(X.columns) if isinstance(X, pd.DataFrame) else []


def to_series(X: Any) -> np.ndarray:
    """scikit-learn validates whatever is rectangular; a collection of arrays may be ragged."""
    is_ragged = isinstance(X, list | tuple) or (getattr(X, "ndim", 0) == 1 and X.dtype == object)
    if not is_ragged or len(X) == 0:
        X = check_array(X, dtype=np.float64, allow_nd=True, ensure_all_finite=False)
    return as_series(X)
