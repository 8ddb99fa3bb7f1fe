"""Removal of feature columns that carry no information."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from helpers.errors import InputError
from helpers.features.glossary import GLOSSARY, column_name, parse

# Four printed decimals, the coarsest common in the archive, move a mean by far less than this.
ROUNDING_NOISE = 1e-4
# Past this a value is equally far out to any tree, and single precision would overflow.
FARTHEST = 1e15


class DropUninformative(TransformerMixin, BaseEstimator):
    """Drop columns that are all missing, constant, or only rounding noise.

    A mean or spread is noise when it varies by less than `tolerance` times the typical
    spread of the series themselves, so the choice does not depend on the unit. The kept
    columns are divided by their largest magnitude: later steps square them and round them
    to single precision, which data in extreme units would not survive.
    """

    def __init__(self, tolerance: float = ROUNDING_NOISE) -> None:
        self.tolerance = tolerance

    def fit(self, X: Any, y: Any = None) -> Self:
        values = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan")
        table = pd.DataFrame(values, columns=self._input_names())
        kept = (table.max() > table.min()) & ~self._is_noise(table)
        if not kept.any():
            raise InputError("No feature varies between the training series.")
        self.kept_ = kept.to_numpy()
        self.magnitude_ = np.nanmax(np.abs(values[:, self.kept_]), axis=0)
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        values = validate_data(
            self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False
        )
        return np.clip(values[:, self.kept_] / self.magnitude_, -FARTHEST, FARTHEST)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return self._input_names()[self.kept_]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _input_names(self) -> np.ndarray:
        numbered = np.array([f"x{i}" for i in range(self.n_features_in_)], dtype=object)
        return getattr(self, "feature_names_in_", numbered)

    def _is_noise(self, table: pd.DataFrame) -> pd.Series:
        noise = pd.Series(False, index=table.columns)
        for column in table.columns:
            feature, channel = parse(column)
            if feature in GLOSSARY and (moment := GLOSSARY[feature].moment):
                scale = _series_scale(table, channel)
                if scale > 0:
                    relative = table[column] / scale / scale ** (moment - 1)
                    noise[column] = relative.std() < self.tolerance
        return noise


def _series_scale(table: pd.DataFrame, channel: str | None) -> float:
    """Return the median standard deviation of one channel's series, or 0 if unknown."""
    for name, power in (("catch22__DN_Spread_Std", 1.0), ("kats__var", 0.5)):
        if (column := column_name(name, channel)) in table:
            return table[column].median() ** power
    return 0.0
