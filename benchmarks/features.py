"""Time the features beside real Kats: `python -m benchmarks.features --kats-python PATH`.

tests/oracle/environment.yml says how to get that interpreter. Prints Markdown tables.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from joblib.externals.loky import get_reusable_executor

from benchmarks.tables import print_header, print_row
from helpers.data import load
from helpers.features import extract, kats
from helpers.features.extraction import in_chunks
from helpers.features.rows import feature_table
from helpers.series import as_series

Series = Sequence[np.ndarray]


def run_kats(kats_python: str | Path, series: Series) -> tuple[pd.DataFrame, float]:
    """Return real Kats' features of one-channel series, and its warm time in seconds."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "series.npz"), Path(folder, "result.npz")
        np.savez(source, *(one[0] for one in as_series(series)))
        script = Path(__file__).with_name("run_kats.py")
        # -I keeps this folder's module names from hiding Kats' imports.
        run = subprocess.run([kats_python, "-I", script, source, target], capture_output=True)
        if run.returncode:
            raise RuntimeError(f"Kats failed:\n{run.stderr.decode()[-2000:]}")
        with np.load(target) as result:
            table = pd.DataFrame(result["features"], columns=result["names"])
            return table, float(result["seconds"])


def kats_seconds(kats_python: str | Path, series: Series) -> float:
    return run_kats(kats_python, series)[1]


def median_seconds(work: Callable[[Series], object], series: Series) -> float:
    """The median of three runs leaves out a first that compiles or starts workers."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work(series)
        times.append(time.perf_counter() - start)
    return sorted(times)[1]


def our_kats(series: Series) -> None:
    """The 40 Kats features alone and in one process, as Kats runs."""
    for chunk in in_chunks(series):
        feature_table(kats, chunk)


def command(_: Series) -> None:
    """The whole command, start-up included, with no stored result."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [sys.executable, "-m", "helpers", "features", "Wafer", "--out", f"{folder}/X.csv"],
            env=os.environ | {"FEATUREBOOK_CACHE": f"{folder}/cache"},
            capture_output=True,
            check=True,
        )


def walks(lengths: Sequence[int]) -> list[np.ndarray]:
    """Noisy random walks around zero."""
    rng = np.random.default_rng(0)
    series = [rng.normal(size=n).cumsum() + rng.normal(size=n) for n in lengths]
    return [x - x.mean() for x in series]


def first_share(series: Series, share: float) -> Series:
    return series[: max(1, round(share * len(series)))]


def peak_mib() -> float:
    """Return the peak memory of the largest process so far, workers included."""
    get_reusable_executor().shutdown()  # a child is counted once it has ended
    peak = max(
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def print_scaling(wafer: Series, share: float) -> None:
    print_header("Input", "Series", "All 64 (s)", "Microseconds a value", "Peak so far (MiB)")
    inputs: dict[str, Series] = {f"Length {n:,}": walks([n] * 20) for n in (1_000, 10_000, 100_000)}
    inputs |= {"Wafer": list(wafer), "Wafer ten times": list(wafer) * 10}
    for name, series in inputs.items():
        series = first_share(series, share)
        # One process for the lengths, so that the rows compare.
        n_jobs = 1 if name.startswith("Length") else -1
        seconds = median_seconds(partial(extract, n_jobs=n_jobs), series)
        each = 1e6 * seconds / sum(map(len, series))
        name += ", one process" if n_jobs == 1 else ", all cores"
        print_row(name, len(series), f"{seconds:.2f}", f"{each:.2f}", f"{peak_mib():.0f}")


def print_comparison(kats_python: str, wafer: Series, share: float) -> None:
    inputs = {
        "Wafer": wafer,
        "Positive, length 152": [x - x.min() + 1 for x in walks([152] * 200)],
        "Long, length 5,000": walks([5_000] * 10),
        "Ragged, lengths 50 to 549": walks(range(50, 550)),
    }
    print_header("Input", "Series", "What is timed here", "Kats (s)", "Here (s)", "Times faster")
    for name, series in inputs.items():
        series = first_share(series, share)
        theirs = kats_seconds(kats_python, series)
        ours: dict[str, Callable[[Series], None]] = {
            "40 Kats features, warm, one process": our_kats
        }
        if name == "Wafer" and share == 1:
            ours["`featurebook features Wafer`, all 64"] = command
        for what, work in ours.items():
            seconds = median_seconds(work, series)
            times = f"{theirs:.2f}", f"{seconds:.3f}", f"{theirs / seconds:.0f}"
            print_row(name, len(series), what, *times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kats-python", required=True, help="an interpreter that has Kats 0.2.0")
    parser.add_argument(
        "--share", type=float, default=1, help="share of the series to use; below 1 for a trial"
    )
    options = parser.parse_args()
    wafer = [one[0] for one in load("Wafer").series]
    print_scaling(wafer, options.share)  # first, or Kats' memory would be counted
    print_comparison(options.kats_python, wafer, options.share)


if __name__ == "__main__":
    main()
