"""The one resample loop. Every model in the book goes through it."""

import functools
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from joblib import delayed
from sklearn.base import BaseEstimator, clone
from threadpoolctl import ThreadpoolController

from helpers.evaluation.resampling import Split
from helpers.evaluation.run import Run
from helpers.system import quiet
from helpers.system.workers import pool

Inputs: TypeAlias = pd.DataFrame | np.ndarray
# Reads something off a fitted model, given the test inputs and their classes.
Probe = Callable[[Any, Any, np.ndarray], dict[str, Any]]


class Reading(NamedTuple):
    """One use of a fitted model: predict the test rows of some inputs, and probe it."""

    inputs: Inputs | None = None  # by default those that it was trained on
    probe: Probe | None = None


@dataclass(frozen=True)
class Task:
    """One fit: `inputs` and `classes` hold every row, and `split` divides them."""

    estimator: BaseEstimator
    inputs: Inputs
    classes: np.ndarray
    split: Split
    fit_arguments: Mapping[str, Any] = field(default_factory=dict)
    readings: Sequence[Reading] = (Reading(),)
    with_confidence: bool = False


def fit_and_predict(task: Task) -> list[Run]:
    """Fit on the training rows once, and return a run for each reading of the test rows."""
    train, test = task.split
    truth, runs = task.classes[test], []
    # One thread, so that sums round the same way however many processes there are.
    with _thread_pools().limit(limits=1), quiet.about_many_classes():
        started = time.thread_time()
        model = clone(task.estimator)
        model.fit(task.inputs.take(train, axis=0), task.classes[train], **task.fit_arguments)
        fit_seconds = time.thread_time() - started
        for inputs, probe in task.readings:
            tested = (task.inputs if inputs is None else inputs).take(test, axis=0)
            started = time.thread_time()
            if task.with_confidence:
                chances = model.predict_proba(tested)
                answers, confidence = model.classes_[chances.argmax(axis=1)], chances.max(axis=1)
            else:
                answers, confidence = model.predict(tested), None
            seconds = fit_seconds, time.thread_time() - started
            details = probe(model, tested, truth) if probe else {}
            runs.append(Run(truth, np.asarray(answers, truth.dtype), details, *seconds, confidence))
    return runs


def run_all(tasks: Iterable[Task], jobs: int = -1) -> Iterator[tuple[int, list[Run], float]]:
    """Yield each task's position, runs and seconds, as it finishes."""
    # joblib takes a worker's growth on large inputs for a leak, and safely restarts it.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
    parallel = pool(jobs, return_as="generator_unordered")
    return parallel(delayed(_timed)(position, task) for position, task in enumerate(tasks))


@functools.cache
def _thread_pools() -> ThreadpoolController:
    """Find the numerical libraries once: the search takes longer than a small fit."""
    return ThreadpoolController()


def _timed(position: int, task: Task) -> tuple[int, list[Run], float]:
    started = time.perf_counter()
    return position, fit_and_predict(task), time.perf_counter() - started
