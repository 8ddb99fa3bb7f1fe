"""A dataset, its splits, and the results that follow from them.

The modelling libraries are imported where a result has to be computed, so a chapter that
reads stored results starts quickly.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from tqdm import tqdm

from helpers import data
from helpers.data import Dataset
from helpers.errors import InputError
from helpers.evaluation import resampling
from helpers.evaluation.metrics import overall_scores
from helpers.evaluation.resampling import Split, sorted_classes
from helpers.evaluation.run import Run
from helpers.models.loadings import Components
from helpers.models.registry import model_named
from helpers.settings import FULL, Settings
from helpers.study.cache import Cache, Entry, Key
from helpers.study.experiments import Experiment
from helpers.study.inputs import Inputs
from helpers.study.perturbations import Perturbation, as_perturbation

Numbered = tuple[Experiment, int]  # an experiment on one resample


class Study:
    """Computes a result when it is first asked for, and stores it."""

    def __init__(
        self,
        dataset: Dataset,
        settings: Settings = FULL,
        *,
        cache: Cache | None = None,
        jobs: int = -1,
        progress: bool = False,
    ) -> None:
        self.dataset = dataset
        self.requested = settings
        self.cache = cache or Cache()
        self.jobs = jobs
        self.progress = progress
        # Every result depends on this file and on what it imports: the splits and the loop.
        names = hashlib.sha256(repr(dataset.ids.tolist()).encode()).hexdigest()
        self._subject = Key((data.checksum(dataset), names, dataset.grouped_by_copies), (__name__,))
        self.inputs = Inputs(dataset, self.codes, settings.method, self.cache, self._subject)
        self.inputs.extraction = {"n_jobs": jobs, "progress": progress}
        self._keys: dict[Experiment, Key] = {}

    @cached_property
    def settings(self) -> Settings:
        """The requested settings, with fewer resamples if the data has no more distinct splits."""
        return self.requested.at_most(len(self.splits(max(self.requested.counts))))

    @cached_property
    def labels(self) -> list[str]:
        """The distinct labels, from the commonest to the rarest."""
        counts = pd.Series(self.dataset.labels).value_counts()
        return sorted(sorted_classes(counts.index), key=lambda label: -counts[label])

    @cached_property
    def classes(self) -> list[str]:
        """The name to display for each of `labels`."""
        return [self.dataset.class_names.get(label, label) for label in self.labels]

    @cached_property
    def codes(self) -> np.ndarray:
        """Each series' position in `classes`."""
        return pd.Index(self.labels).get_indexer(self.dataset.labels).astype(np.int16)

    def splits(self, most: int) -> list[Split]:
        """Return the first `most` resamples, or all that there are."""
        labels, is_train, groups = self.dataset.labels, self.dataset.is_train, self.dataset.groups
        copies = self.dataset.grouped_by_copies
        return self.stored(
            Key(("splits", most)),
            lambda: resampling.resamples(labels, is_train, most, groups, copies=copies),
        ).value

    def split(self, number: int) -> Split:
        splits = self.splits(max(number + 1, *self.requested.counts))
        if number >= len(splits):
            raise InputError(
                f"There is no resample {number}: the data has only {len(splits)} distinct splits."
            )
        return splits[number]

    def series(self, noise: Perturbation | float | None = None) -> np.ndarray:
        """Return the series, after noise at this level or any other perturbation."""
        return self.inputs.series(as_perturbation(noise))

    def features(self, noise: Perturbation | float | None = None) -> pd.DataFrame:
        """Return the 64 features a channel for each of `series(noise)`."""
        return self.inputs.named(as_perturbation(noise), None)

    def components(self) -> Components:
        """Return the original study's principal components, fitted on all rows."""
        return self.inputs.components()

    def runs(self, experiment: Experiment | str) -> list[Run]:
        """Return one run a resample, of a named model or any other experiment."""
        return [entry.value for entry in self.compute([experiment])]

    def scores(self, models: Sequence[str]) -> pd.DataFrame:
        """Return one row for each model and resample."""
        self.compute(models)
        return pd.concat([self._score(m, self.runs(m)) for m in models], ignore_index=True)

    def evaluate(
        self,
        estimator: Any,
        on: Literal["features", "series"] | pd.DataFrame | np.ndarray = "features",
        *,
        name: str = "custom",
        resamples: int | None = None,
    ) -> pd.DataFrame:
        """Score your own estimator on the same resamples. Nothing is stored.

        `on` is "features", "series", or a table or array of your own with a row a series.
        Series come as a 3-D array or, if their lengths differ, as an array of 2-D arrays.
        """
        from helpers.evaluation.folds import respecting_groups
        from helpers.evaluation.loop import Task, run_all

        inputs = self.inputs.prepared(on) if isinstance(on, str) else on
        if len(inputs) != len(self.codes):
            raise ValueError(f"Expected {len(self.codes)} rows, one a series, not {len(inputs)}.")
        tasks = []
        for split in self.splits(resamples or self.settings.resamples):
            model, arguments = respecting_groups(estimator, self.dataset.groups, split.train)
            tasks.append(Task(model, inputs, self.codes, split, arguments))
        runs = {position: run for position, (run,), _ in run_all(tasks, self.jobs)}
        return self._score(name, [runs[position] for position in range(len(tasks))])

    def varied(self, **choices: Any) -> "Study":
        """Return the same study under other choices of method. Results in common are shared."""
        settings = replace(self.requested, method=replace(self.requested.method, **choices))
        shared: dict[str, Any] = {"cache": self.cache, "jobs": self.jobs, "progress": self.progress}
        return self if settings == self.requested else Study(self.dataset, settings, **shared)

    def stored(self, key: Key, compute: Callable[[], Any]) -> Entry:
        """Return any other result about this dataset. `key` names its settings and its code."""
        return self.cache.get(self._subject.including(key), compute)

    def compute(self, wanted: Iterable[Experiment | str], title: str = "") -> list[Entry]:
        """Return these experiments' runs, in order. Those asked for together share their fits."""
        experiments = [Experiment(one) if isinstance(one, str) else one for one in wanted]
        keys = {
            (experiment, number): self._key(experiment, number)
            for experiment in experiments
            for number in range(experiment.resamples(self.settings))
        }
        entries = {run: entry for run, key in keys.items() if (entry := self.cache.read(key))}
        missing: dict[Numbered, list[Experiment]] = defaultdict(list)
        for experiment, number in keys:
            if (experiment, number) not in entries:
                missing[experiment.fit, number].append(experiment)
        for (experiment, number), entry in self._fit(missing, title) if missing else ():
            entries[experiment, number] = entry
            self.cache.write(keys[experiment, number], entry)
        return [entries[run] for run in keys]

    def _fit(
        self, fits: Mapping[Numbered, list[Experiment]], title: str
    ) -> Iterator[tuple[Numbered, Entry]]:
        """Make each fit once, and yield a run for each experiment that reads it."""
        from helpers.evaluation.loop import run_all
        from helpers.study.tasks import build_task

        work = [(number, sharing) for (_, number), sharing in fits.items()]
        tasks = [build_task(sharing, self.inputs, self.split(n), n) for n, sharing in work]
        finished = run_all(tasks, self.jobs)
        title = title or self.dataset.name
        bar = tqdm(finished, title, len(tasks), unit="fit", disable=not self.progress)
        for position, runs, seconds in bar:
            number, sharing = work[position]
            for experiment, run in zip(sharing, runs, strict=True):
                yield (experiment, number), Entry(run, seconds / len(runs))

    def _key(self, experiment: Experiment, number: int) -> Key:
        if experiment not in self._keys:
            model = model_named(experiment.model)
            # A count of components replaces the share of variance.
            used = {"seed", *model.settings} - ({"variance"} if experiment.components else set())
            used |= {"permuted_rows"} if experiment.importances else set()
            code = tuple(path.split(":")[0] for path in (model.build, model.probe) if path)
            facts = repr(experiment), repr(model), repr(self.requested.method.only(*sorted(used)))
            changes = (experiment.trained_on, experiment.tested_on)
            read = (self.inputs.key(model.reads, change) for change in changes)
            self._keys[experiment] = Key(facts, code).including(*read)
        key = self._keys[experiment]
        return key._replace(facts=(key.facts, number))

    def _score(self, model: str, runs: list[Run]) -> pd.DataFrame:
        return pd.DataFrame(
            {"dataset": self.dataset.name, "model": model, "resample": number}
            | overall_scores(run.truth, run.predicted)
            for number, run in enumerate(runs)
        )
