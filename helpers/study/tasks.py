"""From the description of some experiments to the one fit that they share."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from sklearn.utils.validation import has_fit_parameter

from helpers.evaluation.folds import inner_folds, respecting_groups
from helpers.evaluation.loop import Reading, Task
from helpers.evaluation.resampling import Split
from helpers.models import probes
from helpers.models.components import AtMostPCA
from helpers.models.registry import model_named
from helpers.study.experiments import Experiment
from helpers.study.inputs import Inputs
from helpers.system.lazy import resolve

WATCHED_SHARE = 5  # A learning curve watches one training row in five.


def build_task(
    experiments: Sequence[Experiment], inputs: Inputs, split: Split, number: int
) -> Task:
    """Return the task for one resample, with a reading for each experiment."""
    fit, method, classes = experiments[0].fit, inputs.method, inputs.codes
    model, groups = model_named(fit.model), inputs.dataset.groups
    seed = method.seed + number
    estimator = resolve(model.build)(method.only(*model.settings), seed, **model.arguments)
    if fit.components:
        estimator.set_params(pca=AtMostPCA(fit.components, svd_solver="full"))
    table, monitor = inputs.prepared(model.reads, fit.trained_on), {}
    if model.shuffled_labels:
        classes = classes.copy()
        classes[split.train] = np.random.default_rng(seed).permutation(classes[split.train])
    if fit.learning_curve:
        rows = split.train
        inner_groups = None if groups is None else groups[rows]
        for fold in inner_folds(classes[rows], inner_groups, n_folds=WATCHED_SHARE, seed=seed)[:1]:
            split = Split(rows[fold.train], rows[fold.test])
            monitor = {"monitor": (table[split.test], classes[split.test])}

    def reading(experiment: Experiment) -> Reading:
        tested = inputs.prepared(model.reads, experiment.tested_on or fit.trained_on)
        if experiment.importances:
            rated = partial(probes.importances, most_rows=method.permuted_rows, seed=seed)
            return Reading(tested, rated)
        return Reading(tested, resolve(model.probe) if model.probe and experiment == fit else None)

    estimator, arguments = respecting_groups(estimator, groups, split.train)
    if has_fit_parameter(estimator, "ids"):  # It describes itself in the data's own names.
        estimator.set_params(channels=inputs.dataset.channels)
        arguments["ids"] = inputs.dataset.ids[split.train]
    readings = [reading(experiment) for experiment in experiments]
    return Task(estimator, table, classes, split, arguments | monitor, readings, model.calibrated)
