"""From the description of an experiment to the fit that it asks for."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import has_fit_parameter

from helpers import models, probes
from helpers.evaluation import Inputs, Probe, Task
from helpers.experiments import NETWORKS, Experiment
from helpers.models.components import AtMostPCA
from helpers.resampling import Split, inner_folds
from helpers.settings import Method

WATCHED_SHARE = 5  # A learning curve watches one training row in five.
PROBES: dict[str, Probe] = {
    "published": probes.tuning,
    "pca_forest": probes.loadings,
    "stump": probes.single_features,
    **dict.fromkeys(NETWORKS, probes.network),
}


def build_task(
    experiment: Experiment,
    inputs_at: Callable[[float], Inputs],
    classes: np.ndarray,
    groups: np.ndarray | None,
    split: Split,
    method: Method,
    seed: int,
) -> Task:
    """Return the task for one resample. `inputs_at` gives the model's inputs at a noise level."""
    estimator = _estimator(experiment, method, seed)
    inputs = inputs_at(experiment.train_noise)
    arguments = group_arguments(estimator, groups, split)
    probe = PROBES.get(experiment.model)
    if experiment.shuffled_labels:
        classes = classes.copy()
        classes[split.train] = np.random.default_rng(seed).permutation(classes[split.train])
    if experiment.importances:
        probe = partial(probes.importances, most_rows=method.permuted_rows, seed=seed)
    if experiment.learning_curve:
        rows = split.train
        inner_groups = None if groups is None else groups[rows]
        for fold in inner_folds(classes[rows], inner_groups, n_folds=WATCHED_SHARE, seed=seed)[:1]:
            split = Split(rows[fold.train], rows[fold.test])
            arguments["monitor"] = (inputs[split.test], classes[split.test])
    noisy = {level: inputs_at(level) for level in experiment.test_noise}
    return Task(estimator, inputs, classes, split, noisy, arguments, probe)


def group_arguments(
    estimator: BaseEstimator, groups: np.ndarray | None, split: Split
) -> dict[str, Any]:
    """Hand the groups to an estimator that makes folds of its own."""
    searches = hasattr(estimator, "param_grid") or hasattr(estimator, "param_distributions")
    if groups is None or not (searches or has_fit_parameter(estimator, "groups")):
        return {}
    return {"groups": groups[split.train]}


def _estimator(experiment: Experiment, method: Method, seed: int) -> BaseEstimator:
    if experiment.model in NETWORKS:
        from helpers.neural import NetworkClassifier

        return NetworkClassifier(experiment.model, random_state=seed)
    estimator = getattr(models, experiment.model)(method, seed)
    if experiment.components:
        estimator.set_params(pca=AtMostPCA(experiment.components, svd_solver="full"))
    return estimator
