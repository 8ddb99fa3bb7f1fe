"""Principal components: the original study's pooled ones, and a step for pipelines."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers.models.loadings import Components, component_names
from helpers.models.screening import DropUninformative


class AtMostPCA(PCA):
    """PCA that keeps every component when asked for more than the data has."""

    n_components: int

    def fit_transform(self, X: Any, y: Any = None) -> np.ndarray:
        self.n_components = min(self.n_components, *X.shape)
        return super().fit_transform(X, y)


def pooled_components(features: pd.DataFrame, variance: float) -> Components:
    """Fit scaling and PCA on all rows, test rows too, as the original study did."""
    scaling = make_pipeline(
        DropUninformative(tolerance=0), SimpleImputer(strategy="median"), StandardScaler()
    )
    n_rows = len(features)
    # R's scale() divides by the sample standard deviation.
    scaled = scaling.fit_transform(features) * np.sqrt((n_rows - 1) / n_rows)
    pca = PCA(svd_solver="full").fit(scaled)
    n_kept = np.searchsorted(pca.explained_variance_ratio_.cumsum(), variance, side="right") + 1
    names = component_names(pca.n_components_)
    kept = names[:n_kept]
    return Components(
        eigenvalues=pd.Series(pca.explained_variance_, index=names),
        loadings=pd.DataFrame(
            pca.components_[:n_kept].T, index=scaling[0].get_feature_names_out(), columns=kept
        ),
        scores=pd.DataFrame(pca.transform(scaled)[:, : max(n_kept, 2)]).rename(
            columns=dict(enumerate(names))
        ),
        noise_columns=sorted(
            set(scaling[0].get_feature_names_out())
            - set(DropUninformative().fit(features).get_feature_names_out())
        ),
    )
