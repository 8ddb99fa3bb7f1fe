"""The models on the 64 features. Each function returns an unfitted estimator."""

from sklearn.base import BaseEstimator
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from helpers.models.forests import TunedForest, forest
from helpers.models.screening import DropUninformative
from helpers.models.single_feature import BestSingleFeature
from helpers.settings import FULL, Method


def tuned_forest(method: Method = FULL.method, seed: int = 0) -> BaseEstimator:
    """The original's classifier. Its inputs are components fitted on all rows."""
    return TunedForest(forest(method.trees, seed), folds=method.folds, random_state=seed)


def preparation() -> list[tuple[str, BaseEstimator]]:
    return [
        ("screen", DropUninformative()),
        ("impute", SimpleImputer(strategy="median")),
        ("scale", StandardScaler()),
    ]


def pca_forest(method: Method = FULL.method, seed: int = 0) -> Pipeline:
    """Every step is fitted on the training rows alone."""
    pca = PCA(n_components=method.variance, svd_solver="full")
    return Pipeline([*preparation(), ("pca", pca), ("forest", forest(method.trees, seed))])


def feature_forest(method: Method = FULL.method, seed: int = 0) -> Pipeline:
    """The same pipeline without its PCA."""
    return Pipeline([*preparation(), ("forest", forest(method.trees, seed))])


def stump(method: Method = FULL.method, seed: int = 0) -> Pipeline:
    """The same preparation, then the best single feature."""
    return Pipeline([*preparation(), ("stump", BestSingleFeature())])


def majority(method: Method = FULL.method, seed: int = 0) -> BaseEstimator:
    """Always answer the commonest training class."""
    return DummyClassifier(strategy="most_frequent")
