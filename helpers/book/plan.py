"""What the book computes about its dataset."""

import re
import time

import numpy as np
import pandas as pd

from helpers.errors import InputError, listed, shown
from helpers.models.registry import CONTROLS, FEATURE_MODELS, LEDGERS, NETWORKS, SHORT_LEDGER
from helpers.reproduction import ringing
from helpers.series import too_short
from helpers.study import Study
from helpers.study.cache import Entry, Key
from helpers.study.experiments import Experiment
from helpers.study.perturbations import Noise
from helpers.summaries import audit, ledger, scores
from helpers.summaries.events import Stream

NOISE_TESTED = (*audit.AUDITED, *NETWORKS)
TIMED_SERIES = 200
LEDGER_SIZES, SIZED_RESAMPLES = (1, 3, 10, 100, 1000), 3
UNEVENTFUL = re.compile(
    "normal|ok|okay|healthy|good|control|idle|none|no|negative|false|pass|0", re.I
)


def stages(study: Study) -> dict[str, list[Experiment]]:
    """Return every resampled experiment under the title of its stage, longest fits first."""

    def with_noise(models: tuple[str, ...]) -> list[Experiment]:
        return [one for name in models for one in audit.noise_experiments(study, name).values()]

    counts = study.settings.method.component_counts
    return {
        "Published protocol": [Experiment("published")],
        "Ledgers": [
            *map(Experiment, LEDGERS),
            *(one for name in LEDGERS for one in ledger.noise_test(study, name).values()),
        ],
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
    entries["Published protocol"] += _gini_forests(study)
    entries["Ledgers"].append(_sized_ledgers(study))
    entries["Event detection"] = [_stream(study)]
    entries["Audit"] = [audit.stored_checks(study), *ringing.compute(study)]
    extraction_seconds(study)
    return {title: sum(entry.seconds for entry in found) for title, found in entries.items()}


def size_curve(study: Study) -> pd.DataFrame:
    """Return the ledger's error rate on the first resamples (rows) for each number of features."""
    curve, full = (
        _sized_ledgers(study).value.copy(),
        len(ledger.first_model(study, "ledger").describe()),
    )
    for model, size in (("short_ledger", SHORT_LEDGER), ("ledger", full)):
        curve[size] = 1 - scores.accuracies(study.runs(model))[: len(curve)]
    return curve.sort_index(axis=1).loc[:, :full]


def event_class(study: Study) -> int:
    """Return the class asked for, or else the rarest whose name does not say that all is well."""
    if (wanted := study.requested.positive) is None:
        codes = range(len(study.classes))
        return max(codes, key=lambda code: (not UNEVENTFUL.fullmatch(study.classes[code]), code))
    for names in (study.labels, study.classes):
        if wanted in names:
            return names.index(wanted)
    raise InputError(
        f"--positive: there is no class {shown(wanted)}, only {listed(study.classes)}."
    )


def stream(study: Study) -> Stream:
    """Return detections of the event class in a stream of test series."""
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


def _gini_forests(study: Study) -> list[Entry]:
    """A variant with another classifier still needs the forest, for its importances."""
    forests = study.varied(classifier="forest")
    return [] if forests is study else forests.compute(["published"], "Published forest")


def _sized_ledgers(study: Study) -> Entry:
    count = min(SIZED_RESAMPLES, study.settings.slow_resamples)

    def compute() -> pd.DataFrame:
        from helpers.book.sizes import errors_by_size

        return errors_by_size(study, LEDGER_SIZES, count)

    facts = "sizes", LEDGER_SIZES, count, study.settings.method.seed
    return study.stored(Key(facts, ("helpers.book.sizes",)), compute)


def _stream(study: Study) -> Entry:
    method = study.settings.method.only("seed", "stream_series", "trees")
    event = event_class(study)

    def compute() -> Stream:
        from helpers.book.stream import detect_events

        is_event = study.codes == event
        return detect_events(study.series(), is_event, study.split(0), method, study.jobs)

    return study.stored(Key(("stream", method, event), ("helpers.book.stream",)), compute)
