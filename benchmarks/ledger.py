"""Time the ledger beside aeon's classifiers: `python -m benchmarks.ledger`.

Every time is processor time on one thread, after a first call that compiles. None of the
datasets was used to design the ledger. Prints Markdown tables, and stores the times on the
usual datasets for the book.
"""

import argparse
import resource
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from threadpoolctl import threadpool_limits

from benchmarks.tables import print_header, print_row
from helpers import published
from helpers.data import load
from helpers.export import write_csv
from helpers.models import LedgerClassifier
from helpers.models.registry import SHORT_LEDGER
from helpers.prose import model_title

DATASETS = ("ItalyPowerDemand", "GunPoint", "MedicalImages", "OSULeaf", "Haptics", "Wafer")
LEDGERS = {
    "ledger": LedgerClassifier(n_jobs=1),
    "short_ledger": LedgerClassifier(SHORT_LEDGER, n_jobs=1),
}


def peers() -> dict[str, BaseEstimator]:
    import torch
    from aeon.classification.convolution_based import MultiRocketHydraClassifier
    from aeon.classification.interval_based import QUANTClassifier
    from aeon.classification.shapelet_based import RDSTClassifier

    torch.set_num_threads(1)
    return {
        "MR-Hydra": MultiRocketHydraClassifier(random_state=0),
        "QUANT": QUANTClassifier(random_state=0),
        "RDST": RDSTClassifier(random_state=0),
    }


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def arrays(name: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    dataset = load(name)
    return np.stack(list(dataset.series)), dataset.labels.astype(str), dataset.is_train


def fit_and_predict(model: BaseEstimator, X: np.ndarray, y: np.ndarray, train: np.ndarray) -> None:
    clone(model).fit(X[train], y[train]).predict(X[~train])


def growth() -> None:
    """Fit noisy copies of Wafer, and random walks of growing length."""
    generator, (X, y, _) = np.random.default_rng(0), arrays("Wafer")
    print_header("Training set", "Seconds to fit", "Microseconds a value", "Peak so far (MiB)")

    def fit(series: np.ndarray, labels: np.ndarray) -> None:
        taken = seconds(partial(clone(LEDGERS["ledger"]).fit, series, labels))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print_row(
            f"{len(series):,} of length {series.shape[-1]:,}",
            taken,
            taken / series.size * 1e6,
            peak,
        )

    for length in (1_000, 10_000, 100_000):
        fit(generator.normal(size=(50, length)).cumsum(axis=1), np.arange(50) % 2)
    for count in (len(X), 3 * len(X), 10 * len(X)):
        rows = np.arange(count) % len(X)
        fit(generator.normal(X[rows], 0.01), y[rows])


def latency() -> None:
    X, y, train = arrays("Wafer")
    print_header("One Wafer series", "Predict (ms)", "Explain (ms)")
    for name, model in LEDGERS.items():
        fitted = clone(model).fit(X[train], y[train])
        calls = partial(fitted.predict, X[-1:]), partial(fitted.explain, X[-1])
        print_row(
            model_title(name),
            *(1000 * np.median([seconds(call) for _ in range(21)]) for call in calls),
        )


def race(names: list[str]) -> pd.DataFrame:
    others = peers()
    for model in others.values():
        warm_up(model)
    print_header(
        "Dataset",
        "Train",
        "Test",
        "Length",
        *(f"{model_title(name)} (s)" for name in LEDGERS | others),
    )
    times = []
    for name in names:
        X, y, train = arrays(name)
        models = (LEDGERS | others).values()
        times.append([seconds(partial(fit_and_predict, model, X, y, train)) for model in models])
        print_row(name, train.sum(), (~train).sum(), X.shape[-1], *times[-1])
    means = np.exp(np.log(times).mean(axis=0))
    print_row("Geometric mean, over the ledger's", "", "", "", *means / means[0])
    table = pd.DataFrame(times, pd.Index(names, name="dataset"), list(LEDGERS | others))
    return table.rename_axis(columns="model").stack().round(3).reset_index(name="seconds")


def warm_up(model: BaseEstimator) -> None:
    X = np.random.default_rng(0).normal(size=(24, 1, 40))
    fit_and_predict(model, X, np.arange(24) % 2, np.arange(24) < 20)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", nargs="*", default=DATASETS, help="archive names, or paths")
    names = parser.parse_args().datasets
    with threadpool_limits(1):
        for model in LEDGERS.values():
            warm_up(model)
        growth()  # before aeon is imported, which would count towards the peak
        latency()
        times = race(names)
    if names == DATASETS:
        write_csv(times, published.FOLDER / "costs.csv")


if __name__ == "__main__":
    main()
