"""What the book computes about its dataset."""

import time

import numpy as np

from helpers.errors import InputError
from helpers.models.registry import CONTROLS, FEATURE_MODELS, LEDGERS, NETWORKS
from helpers.series import too_short
from helpers.study import Study
from helpers.study.cache import Entry, Key
from helpers.study.experiments import Experiment
from helpers.study.perturbations import Noise
from helpers.summaries import audit, ledger
from helpers.summaries.events import Stream

NOISE_TESTED = (*audit.AUDITED, *NETWORKS)
TIMED_SERIES = 200


def stages(study: Study) -> dict[str, list[Experiment]]:
    """Return every resampled experiment under the title of its stage, longest fits first."""

    def with_noise(models: tuple[str, ...]) -> list[Experiment]:
        return [one for name in models for one in audit.noise_experiments(study, name).values()]

    counts = study.settings.method.component_counts
    return {
        "Published protocol": [Experiment("published")],
        "Ledgers": [one for name in LEDGERS for one in ledger.noise_test(study, name)],
        "Corrected models, controls and noise test": [
            *(Experiment(name) for name in (*CONTROLS, *FEATURE_MODELS) if name != "published"),
            *(Experiment(name, importances=True) for name in ("feature_forest", "pca_forest")),
            *(Experiment("pca_forest", components=count) for count in counts),
            *with_noise(audit.AUDITED),
        ],
        "Networks": [
            *(Experiment(name, learning_curve=True) for name in NETWORKS),
            *with_noise(NETWORKS[::-1]),
        ],
    }


def compute_all(study: Study) -> dict[str, float]:
    """Compute all that the book shows, and return the seconds that each stage took."""
    if study.settings.resamples < 2:
        raise InputError(
            f"{study.dataset.name} can be split in one way only, and the book needs two. "
            "`featurebook evaluate` can score that split."
        )
    changes = [None, *map(Noise, study.settings.method.noise_levels)]
    entries = {"Features, clean and noisy": [study.inputs.features(one) for one in changes]}
    entries |= {title: study.compute(wanted, title) for title, wanted in stages(study).items()}
    entries["Event detection"] = [_stream(study)]
    extraction_seconds(study)
    return {title: sum(entry.seconds for entry in found) for title, found in entries.items()}


def stream(study: Study) -> Stream:
    """Return detections of the rarest class in a stream of test series."""
    return _stream(study).value


def extraction_seconds(study: Study) -> float:
    """Return the time that one core needs for the features of the training series."""

    def compute() -> float:
        from helpers.features import extract

        rows = np.intersect1d(study.split(0).train, np.flatnonzero(~too_short(study.series())))
        sample = study.series()[rows[:: max(1, len(rows) // TIMED_SERIES)]]
        extract(sample[:1], n_jobs=1)  # Loading compiled code is not part of the cost.
        started = time.thread_time()
        extract(sample, n_jobs=1)
        return (time.thread_time() - started) * len(rows) / len(sample)

    return study.stored(Key(("extraction time", TIMED_SERIES)), compute).value


def _stream(study: Study) -> Entry:
    method = study.settings.method.only("seed", "stream_series", "trees")

    def compute() -> Stream:
        from helpers.book.stream import detect_events

        is_event = study.codes == len(study.classes) - 1
        return detect_events(study.series(), is_event, study.split(0), method, study.jobs)

    return study.stored(Key(("stream", method), ("helpers.book.stream",)), compute)
