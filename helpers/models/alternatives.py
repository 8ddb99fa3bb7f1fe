"""The same inputs, given to classifiers other than a forest."""

from functools import partial

from sklearn.base import BaseEstimator
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC

from helpers.models.pipelines import preparation, tuned_forest
from helpers.settings import Method

UNTUNED = {
    "nearest": partial(KNeighborsClassifier, 1),
    "svm": SVC,
    "logistic": partial(LogisticRegression, max_iter=1000),
}


def protocol(method: Method, seed: int) -> BaseEstimator:
    """The published protocol's classifier: the original's, unless a variant names another."""
    if method.classifier == "forest":
        return tuned_forest(method, seed)
    return UNTUNED[method.classifier]()


def on_features(method: Method, seed: int, classifier: str) -> Pipeline:
    return Pipeline([*preparation(), (classifier, UNTUNED[classifier]())])


def on_components(method: Method, seed: int, classifier: str) -> Pipeline:
    pca = PCA(n_components=method.variance, svd_solver="full")
    return Pipeline([*preparation(), ("pca", pca), (classifier, UNTUNED[classifier]())])
