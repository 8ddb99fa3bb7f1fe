"""Event detection on a stream made by laying a dataset's series end to end."""

import numpy as np

from helpers.evaluation.loop import Task, fit_and_predict
from helpers.evaluation.resampling import Split
from helpers.features import extract
from helpers.models.pipelines import feature_forest
from helpers.series import MIN_LENGTH
from helpers.settings import Method
from helpers.summaries.events import Stream

STEPS_PER_WINDOW = 4
MOST_VALUES = 1_000_000  # in each stream, so that long series do not make this the slowest stage


def detect_events(
    series: np.ndarray, is_event: np.ndarray, split: Split, method: Method, jobs: int
) -> Stream:
    """Train the feature forest on windows of the training stream and run it on the test stream.

    A window is as long as a typical series. It takes the label of its middle point, and
    its prediction covers the points that are nearer to its middle than to any other's.
    """
    generator = np.random.default_rng(method.seed)
    window = max(MIN_LENGTH, int(np.median([one.shape[1] for one in series])))
    step = window // STEPS_PER_WINDOW
    most = max(10, min(method.stream_series, MOST_VALUES // (window * len(series[0]))))
    train_rows, test_rows = (_sample(rows, is_event, most, generator) for rows in split)
    train_signal, train_truth = _end_to_end(series[train_rows], is_event[train_rows])
    signal, truth = _end_to_end(series[test_rows], is_event[test_rows])
    train_windows, train_labels = _windows(train_signal, train_truth, window, step)
    windows, labels = _windows(signal, truth, window, step)

    features = extract(train_windows + windows, n_jobs=jobs)
    sides = Split(*np.split(np.arange(len(features)), [len(train_windows)]))
    forest = feature_forest(method, method.seed)
    (run,) = fit_and_predict(Task(forest, features, np.r_[train_labels, labels], sides))

    by_window = {
        "Feature forest": run.predicted,
        "Always on": np.ones_like(labels),
        "Random": generator.random(len(labels)) < train_labels.mean(),
    }
    detections = {
        name: np.repeat(flags, step)[: len(truth)].astype(bool) for name, flags in by_window.items()
    }
    return Stream(signal[0], truth.astype(bool), detections, len(test_rows), window, step)


def _sample(
    rows: np.ndarray, is_event: np.ndarray, most: int, generator: np.random.Generator
) -> np.ndarray:
    """Return about `most` rows in random order, with events in proportion and never none."""
    share = min(1, most / len(rows))
    kinds = (rows[is_event[rows]], rows[~is_event[rows]])
    kept = [generator.permutation(kind)[: max(1, round(share * len(kind)))] for kind in kinds]
    return generator.permutation(np.concatenate(kept))


def _end_to_end(series: np.ndarray, is_event: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    lengths = [one.shape[1] for one in series]
    return np.concatenate(list(series), axis=1), np.repeat(is_event, lengths).astype(np.int16)


def _windows(
    signal: np.ndarray, truth: np.ndarray, window: int, step: int
) -> tuple[list[np.ndarray], np.ndarray]:
    """Return a window around the middle of each step, shifted inward at the stream's ends."""
    middles = np.minimum(np.arange(0, len(truth), step) + step // 2, len(truth) - 1)
    starts = np.clip(middles - window // 2, 0, max(0, len(truth) - window))
    return [signal[:, start : start + window] for start in starts], truth[middles]
