"""Fitted principal components as tables. Reading them needs no modelling library."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Components:
    """Principal components of a whole feature table."""

    eigenvalues: pd.Series  # of every component
    loadings: pd.DataFrame  # features by kept components; each column has unit length
    scores: pd.DataFrame  # series by kept components, and the second even if not kept
    noise_columns: list[str]  # features that took part although they are rounding noise

    @property
    def shares(self) -> pd.Series:
        """The share of the variance that each component explains."""
        return self.eigenvalues / self.eigenvalues.sum()

    @property
    def kept(self) -> list[str]:
        return list(self.loadings.columns)

    def leaders(self, component: str, count: int = 5) -> list[str]:
        """Return the features with the largest loadings on a component, of either sign."""
        return list(self.loadings[component].abs().nlargest(count).index)


def component_names(count: int) -> list[str]:
    return [f"PC{number + 1}" for number in range(count)]
