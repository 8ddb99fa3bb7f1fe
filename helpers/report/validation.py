"""Cross-validation over whole groups: every series is tested once, by every model."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from tqdm import tqdm

from helpers.data.dataset import first_copies
from helpers.errors import InputError
from helpers.evaluation.folds import inner_folds
from helpers.evaluation.loop import Reading, Task, run_all
from helpers.evaluation.resampling import Split
from helpers.evaluation.run import Run
from helpers.models.ledger.classifier import LedgerClassifier
from helpers.models.registry import MODELS
from helpers.report.choice import FULL, SHORT, answerers, recommend
from helpers.report.intervals import Design
from helpers.study import Study
from helpers.study.cache import Key
from helpers.study.experiments import Experiment
from helpers.study.tasks import build_task

BASELINES = ("feature_forest", "stump", "majority")
FOLDS, QUICK_FOLDS = 5, 3
SHARES = (0.25, 0.5)  # of the training side, for the learning curve
ENOUGH_GROUPS = 5  # in each class, for the learning curve to drop whole ones


@dataclass(frozen=True, eq=False)
class Validation:
    """Held-out answers. Classes are numbered as in `Study.classes`."""

    design: Design
    fold_of: np.ndarray
    predicted: Mapping[str, np.ndarray]  # by model
    chances: Mapping[str, np.ndarray]  # by ledger, shaped (series, classes)
    ledgers: list[Mapping[str, LedgerClassifier]]  # by fold
    recommended: str
    curve: Mapping[float, np.ndarray]  # mean training size -> the recommended ledger's hits
    curve_by_groups: bool
    on_given_split: Run | None

    @cached_property
    def hits(self) -> dict[str, np.ndarray]:
        return {name: answers == self.design.codes for name, answers in self.predicted.items()}

    @cached_property
    def answerers(self) -> np.ndarray:
        return answerers(self.hits, self.design, self.fold_of)

    @cached_property
    def headline(self) -> np.ndarray:
        """The probabilities behind the headline score."""
        return np.where((self.answerers == FULL)[:, None], self.chances[FULL], self.chances[SHORT])


class BothLedgers(BaseEstimator):
    """Measuring the series is most of a ledger's fit, so the two share it."""

    def __init__(self, ledger: LedgerClassifier) -> None:
        self.ledger = ledger

    def fit(self, X: Any, y: Any, groups: Any = None, ids: Any = None) -> Self:
        fitted = self.ledger.fit_sizes(X, y, [size_of(SHORT), size_of(FULL)], groups, ids)
        self.fitted_ = dict(zip((SHORT, FULL), fitted, strict=True))
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self.fitted_[SHORT].predict(X)


def size_of(ledger: str) -> int | None:
    return MODELS[ledger].arguments["size"]


def cross_validate(study: Study, quick: bool = False) -> Validation:
    facts = quick, study.dataset.given_split, study.dataset.from_archive, study.requested.method
    code = (__name__, *(MODELS[name].build.split(":")[0] for name in (FULL, *BASELINES)))
    key = Key((*facts, [MODELS[name] for name in (SHORT, FULL, *BASELINES)]), code)
    return study.stored(key, lambda: _cross_validate(study, quick)).value


def _cross_validate(study: Study, quick: bool) -> Validation:
    design, codes = _design(study), study.codes
    folds = _folds(design, QUICK_FOLDS if quick else FOLDS)
    fold_of = _gathered(folds, [np.full(len(fold.test), n) for n, fold in enumerate(folds)])

    def task(model: str, split: Split, number: int) -> Task:
        return build_task([Experiment(model)], study.inputs, split, number)

    tasks = [_both(task(FULL, fold, number)) for number, fold in enumerate(folds)]
    tasks += [task(name, fold, n) for name in BASELINES for n, fold in enumerate(folds)]
    both, *others = _in_rows(_run(study, tasks, "Cross-validating"), len(folds))
    chances = {name: np.zeros((len(codes), len(study.classes))) for name in (SHORT, FULL)}
    for fold, run in zip(folds, both, strict=True):
        for name, ledger in run.details["ledgers"].items():  # It may have missed a rare class.
            chances[name][np.ix_(fold.test, ledger.classes_)] = run.details[name]
    predicted = {name: table.argmax(axis=1) for name, table in chances.items()}
    for name, runs in zip(BASELINES, others, strict=True):
        predicted[name] = _gathered(folds, [run.predicted for run in runs])
    chosen = recommend({name: predicted[name] == codes for name in chances}, design)

    by_groups = bool(pd.Series(design.groups).groupby(codes).nunique().min() >= ENOUGH_GROUPS)
    units = design.groups if by_groups else np.arange(len(codes))
    thinned = [
        [Split(_thinned(fold.train, codes, units, share), fold.test) for fold in folds]
        for share in SHARES[quick:]
    ]
    tasks = [task(chosen, split, n) for splits in thinned for n, split in enumerate(splits)]
    tasks += [task(chosen, study.split(0), 0)] if study.dataset.given_split else []
    runs = _run(study, tasks, "With less data")
    given = runs.pop() if study.dataset.given_split else None
    curve = {
        _mean_size(splits): _gathered(folds, [run.predicted for run in row]) == codes
        for splits, row in zip(thinned, _in_rows(runs, len(folds)), strict=True)
    } | {_mean_size(folds): predicted[chosen] == codes}
    ledgers = [run.details["ledgers"] for run in both]
    return Validation(design, fold_of, predicted, chances, ledgers, chosen, curve, by_groups, given)


def _design(study: Study) -> Design:
    dataset = study.dataset
    groups = np.arange(len(study.codes)) if dataset.groups is None else dataset.groups
    if dataset.from_archive:  # Reading leaves its copies untied, to match published resamples.
        groups = first_copies(dataset.series)
    return Design(study.codes.astype(int), pd.factorize(groups)[0])


def _folds(design: Design, count: int) -> list[Split]:
    is_grouped = design.groups.max() + 1 < len(design.groups)
    folds = inner_folds(design.codes, design.groups if is_grouped else None, n_folds=count, seed=0)
    if sum(len(fold.test) for fold in folds) < len(design.codes):
        units = "groups" if is_grouped else "series"
        raise InputError(
            "There is too little data to test every series: without some of them, only one class "
            f"is left to train on. Each class needs at least two {units}."
        )
    return folds


def _both(task: Task) -> Task:
    arguments = task.inputs, task.classes, task.split, task.fit_arguments
    return Task(BothLedgers(task.estimator), *arguments, [Reading(probe=_probe)])


def _probe(model: BothLedgers, inputs: np.ndarray, truth: np.ndarray) -> dict[str, Any]:
    chances = {name: ledger.predict_proba(inputs) for name, ledger in model.fitted_.items()}
    return {"ledgers": model.fitted_, **chances}


def _thinned(rows: np.ndarray, codes: np.ndarray, units: np.ndarray, share: float) -> np.ndarray:
    """Keep a share of the units, and some of every class. A smaller share keeps a subset."""
    shuffled = np.random.default_rng(0).permutation(units.max() + 1)[units[rows]]
    rarest = pd.Series(codes[rows]).groupby(shuffled).max()
    turn, alike = rarest.groupby(rarest).cumcount(), rarest.groupby(rarest).transform("size")
    firsts = pd.Series(shuffled).groupby(codes[rows]).min()
    return rows[np.isin(shuffled, [*rarest.index[turn < share * alike], *firsts])]


def _run(study: Study, tasks: list[Task], title: str) -> list[Run]:
    finished = run_all(tasks, study.jobs)
    bar = tqdm(finished, title, len(tasks), unit="fit", disable=not study.progress)
    runs = {position: run for position, (run,), _ in bar}
    return [runs[position] for position in range(len(tasks))]


def _in_rows(runs: list[Run], width: int) -> list[list[Run]]:
    return [runs[first : first + width] for first in range(0, len(runs), width)]


def _gathered(folds: list[Split], parts: list[np.ndarray]) -> np.ndarray:
    """Put each fold's values for its test series back in the dataset's order."""
    return np.concatenate(parts)[np.concatenate([fold.test for fold in folds]).argsort()]


def _mean_size(splits: list[Split]) -> float:
    return float(np.mean([len(split.train) for split in splits]))
