"""A dataset, the settings, and every result that follows from them.

This is the only caller of the cache. The modelling libraries are imported where a
result has to be computed, so a chapter that reads stored results starts quickly.
"""

import time
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import Any, Literal

import numpy as np
import pandas as pd
from tqdm import tqdm

from helpers import data, experiments
from helpers.cache import Cache, Store
from helpers.data import Dataset
from helpers.experiments import Experiment, Repeated
from helpers.metrics import overall_scores
from helpers.noise import add_noise
from helpers.resampling import Split, resample, sorted_classes
from helpers.results import Components, Run, Stream
from helpers.series import MIN_LENGTH
from helpers.settings import FULL, Settings

TIMED_SERIES = 200
PREFIXES = {"features": "", "catch22": "catch22__", "kats": "kats__"}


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
        self.settings = settings
        self.cache = cache or Cache()
        self.jobs = jobs
        self.progress = progress
        self._store = Store(self.cache, (data.checksum(dataset), settings.method))
        self._splits: dict[int, Split] = {}
        self._prepared: dict[tuple[str, float], Any] = {}
        self._noisy: dict[float, np.ndarray] = {0.0: dataset.series}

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

    def split(self, number: int) -> Split:
        if number not in self._splits:
            dataset = self.dataset
            self._splits[number] = resample(
                dataset.labels, dataset.is_train, number, dataset.groups
            )
        return self._splits[number]

    def series(self, noise: float = 0.0) -> np.ndarray:
        if noise not in self._noisy:
            self._noisy[noise] = add_noise(self.dataset.series, noise, self.settings.method.seed)
        return self._noisy[noise]

    def features(self, noise: float = 0.0) -> pd.DataFrame:
        """Return one row of features a series, after adding noise at this level."""

        def compute() -> pd.DataFrame:
            from helpers.features import extract

            series, channels = self.series(noise)[self._measurable], self.dataset.channels
            table = extract(series, channels=channels, n_jobs=self.jobs, progress=self.progress)
            return table.set_axis(self._measurable).reindex(range(len(self.codes)))

        return self._store.get(("features", float(noise)), compute).copy(deep=False)

    def extraction_seconds(self) -> float:
        """Return the time that one core needs for the features of the training series."""

        def compute() -> float:
            from helpers.features import extract

            series = self.dataset.series[np.intersect1d(self.split(0).train, self._measurable)]
            sample = series[:: max(1, len(series) // TIMED_SERIES)]
            extract(sample[:1], n_jobs=1)  # Loading compiled code is not part of the cost.
            started = time.perf_counter()
            extract(sample, n_jobs=1)
            return (time.perf_counter() - started) * len(series) / len(sample)

        return self._store.get(("extraction time",), compute)

    def components(self) -> Components:
        """Return the original study's principal components, fitted on all rows."""

        def compute() -> Components:
            from helpers.models.components import pooled_components

            return pooled_components(self.features(), self.settings.method.variance)

        return self._store.get(("components",), compute)

    def stream(self) -> Stream:
        """Return detections of the rarest class in a stream of test series."""

        def compute() -> Stream:
            from helpers.stream import detect_events

            is_event = self.codes == len(self.classes) - 1
            series, method = self.dataset.series, self.settings.method
            return detect_events(series, is_event, self.split(0), method, self.jobs)

        return self._store.get(("stream",), compute)

    def runs(self, experiment: str | Repeated) -> list[Run]:
        """Return one run a resample, of a named model or any other experiment."""
        if isinstance(experiment, str):
            experiment = experiments.named(experiment, self.settings)
        self.compute([experiment])
        return [self._store[key].value for key in _run_keys([experiment])]

    def scores(self, models: Sequence[str]) -> pd.DataFrame:
        """Return one row for each model and resample."""
        self.compute([experiments.named(model, self.settings) for model in models])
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
        from helpers.evaluation import Task, run_all
        from helpers.tasks import group_arguments

        inputs = self._inputs(on) if isinstance(on, str) else on
        if len(inputs) != len(self.codes):
            raise ValueError(f"Expected {len(self.codes)} rows, one a series, not {len(inputs)}.")
        splits = [self.split(number) for number in range(resamples or self.settings.resamples)]
        arguments = partial(group_arguments, estimator, self.dataset.groups)
        tasks = [Task(estimator, inputs, self.codes, s, fit_arguments=arguments(s)) for s in splits]
        runs = {position: run for position, run, _ in run_all(tasks, self.jobs)}
        return self._score(name, [runs[position] for position in range(len(tasks))])

    @cached_property
    def others(self) -> list["Study"]:
        """The same study on each of the small archive datasets that aeon ships."""
        return [
            Study(data.load(name), self.settings, cache=self.cache, jobs=self.jobs)
            for name in experiments.OTHER_DATASETS
        ]

    def compute(self, wanted: Iterable[Repeated], title: str = "") -> float:
        """Make sure that these runs exist, and return the seconds that they took in all."""
        keys = _run_keys(wanted)
        missing = [key for key in keys if key not in self._store]
        if missing:
            from helpers.evaluation import run_all

            finished = run_all([self._task(*key) for key in missing], self.jobs)
            title = title or self.dataset.name
            bar = tqdm(finished, title, len(missing), unit="fit", disable=not self.progress)
            for position, run, seconds in bar:
                self._store.keep(missing[position], run, seconds)
        return sum(self._store[key].seconds for key in keys)

    def compute_all(self) -> dict[str, float]:
        """Compute all that the book shows, and return the seconds that each stage took."""
        levels = (0.0, *self.settings.method.noise_levels)
        for level in levels:
            self.features(level)
        self.extraction_seconds()
        seconds = {
            "Features, clean and noisy": sum(self._store["features", x].seconds for x in levels)
        }
        for title, wanted in experiments.stages(self.settings).items():
            seconds[title] = self.compute(wanted, title)
        self.stream()
        seconds["Event detection"] = self._store["stream",].seconds
        wanted = [experiments.named(model, self.settings) for model in experiments.AUDITED]
        others = tqdm(self.others, "Other datasets", unit="dataset", disable=not self.progress)
        return seconds | {"Other datasets": sum(other.compute(wanted) for other in others)}

    @cached_property
    def _measurable(self) -> np.ndarray:
        """The rows long enough to have features. A few archive datasets have shorter ones."""
        return np.flatnonzero([one.shape[1] >= MIN_LENGTH for one in self.dataset.series])

    def _inputs(self, kind: str, noise: float = 0.0) -> Any:
        """Return one of the inputs that experiments name. Tasks share it, and so do workers."""
        if (kind, noise) not in self._prepared:
            if kind == "components":
                inputs = self.components().scores[self.components().kept]
            elif kind == "nothing":
                inputs = np.zeros((len(self.codes), 1))
            elif kind == "series":
                inputs = self.series(noise)
                if len({one.shape for one in inputs}) == 1:
                    inputs = np.stack(list(inputs))
            else:
                features = self.features(noise)
                inputs = features.loc[:, features.columns.str.startswith(PREFIXES[kind])]
            self._prepared[kind, noise] = inputs
        return self._prepared[kind, noise]

    def _task(self, experiment: Experiment, number: int) -> Any:
        from helpers.tasks import build_task

        inputs_at = partial(self._inputs, experiment.inputs)
        method, groups = self.settings.method, self.dataset.groups
        split, seed = self.split(number), method.seed + number
        return build_task(experiment, inputs_at, self.codes, groups, split, method, seed)

    def _score(self, model: str, runs: list[Run]) -> pd.DataFrame:
        return pd.DataFrame(
            {"dataset": self.dataset.name, "model": model, "resample": number}
            | overall_scores(run.truth, run.predictions[0])
            for number, run in enumerate(runs)
        )


def _run_keys(wanted: Iterable[Repeated]) -> list[tuple[Experiment, int]]:
    keys = [(experiment, number) for experiment, count in wanted for number in range(count)]
    return list(dict.fromkeys(keys))
