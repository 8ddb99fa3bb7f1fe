"""The study's models. Each function returns an unfitted scikit-learn estimator."""

from sklearn.base import BaseEstimator
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from helpers.models.forests import TunedForest, forest
from helpers.models.screening import DropUninformative
from helpers.models.stump import BestSingleFeature
from helpers.settings import FULL, Method


def published(method: Method = FULL.method, seed: int = 0) -> BaseEstimator:
    """The original's classifier. Its inputs are components fitted on all rows."""
    return TunedForest(forest(method.trees, seed), folds=method.folds, random_state=seed)


def pca_forest(method: Method = FULL.method, seed: int = 0) -> Pipeline:
    """Every step is fitted on the training rows alone."""
    return Pipeline(
        [
            ("screen", DropUninformative()),
            ("impute", SimpleImputer(strategy="median")),
            ("scale", StandardScaler()),
            ("pca", PCA(n_components=method.variance, svd_solver="full")),
            ("forest", forest(method.trees, seed)),
        ]
    )


def feature_forest(method: Method = FULL.method, seed: int = 0) -> Pipeline:
    """The same pipeline without its PCA."""
    return Pipeline([step for step in pca_forest(method, seed).steps if step[0] != "pca"])


def stump(method: Method = FULL.method, seed: int = 0) -> Pipeline:
    """The same preparation, then the best single feature."""
    return Pipeline([*feature_forest(method, seed).steps[:-1], ("stump", BestSingleFeature())])


def majority(method: Method = FULL.method, seed: int = 0) -> BaseEstimator:
    """Always answer the commonest training class."""
    return DummyClassifier(strategy="most_frequent")
