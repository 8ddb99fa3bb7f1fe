"""The one resample loop. Every model in the book goes through it."""

import functools
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import BaseEstimator, clone
from threadpoolctl import ThreadpoolController

from helpers.resampling import Split
from helpers.results import Run

Inputs: TypeAlias = pd.DataFrame | np.ndarray
# Reads something off a fitted model, given the test inputs and their classes.
Probe = Callable[[Any, Any, np.ndarray], dict[str, Any]]


@dataclass(frozen=True)
class Task:
    """One fit: `inputs` and `classes` hold every row, and `split` divides them."""

    estimator: BaseEstimator
    inputs: Inputs
    classes: np.ndarray
    split: Split
    noisy_inputs: Mapping[float, Inputs] = field(default_factory=dict)  # also predicted
    fit_arguments: Mapping[str, Any] = field(default_factory=dict)
    probe: Probe | None = None


def fit_and_predict(task: Task) -> Run:
    """Fit on the training rows and predict the test rows."""
    train, test = task.split
    truth = task.classes[test]
    # One thread, so that sums round the same way however many processes there are.
    with _thread_pools().limit(limits=1):
        started = time.perf_counter()
        model = clone(task.estimator)
        model.fit(task.inputs.take(train, axis=0), task.classes[train], **task.fit_arguments)
        fit_seconds = time.perf_counter() - started
        predictions = {
            level: np.asarray(model.predict(inputs.take(test, axis=0)), dtype=truth.dtype)
            for level, inputs in {0.0: task.inputs, **task.noisy_inputs}.items()
        }
        details = task.probe(model, task.inputs.take(test, axis=0), truth) if task.probe else {}
    return Run(truth, predictions, details, fit_seconds)


def run_all(tasks: Iterable[Task], jobs: int = -1) -> Iterator[tuple[int, Run, float]]:
    """Yield each task's position, run and seconds, as it finishes."""
    # joblib mistakes a worker's growth on importing PyTorch for a leak, and safely restarts it.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
    parallel = Parallel(n_jobs=jobs, return_as="generator_unordered")
    return parallel(delayed(_timed)(position, task) for position, task in enumerate(tasks))


@functools.cache
def _thread_pools() -> ThreadpoolController:
    """Find the numerical libraries once: the search takes longer than a small fit."""
    return ThreadpoolController()


def _timed(position: int, task: Task) -> tuple[int, Run, float]:
    started = time.perf_counter()
    return position, fit_and_predict(task), time.perf_counter() - started
