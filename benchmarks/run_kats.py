"""Run real Kats: `KATS_PYTHON benchmarks/run_kats.py SERIES.npz RESULT.npz`.

This runs on Python 3.8, in the environment of tests/oracle/environment.yml. The result holds
the features, their names and the seconds that they took, after a warm-up.
"""

import logging
import sys
import time

import numpy as np
import pandas as pd
from kats.consts import TimeSeriesData
from kats.tsfeatures.tsfeatures import TsFeatures


def dated(x: np.ndarray) -> TimeSeriesData:
    days = pd.date_range("1700-01-01", periods=len(x), freq="D")
    return TimeSeriesData(pd.DataFrame({"time": days, "value": x}))


def main(source: str, target: str) -> None:
    logging.disable()  # Kats logs a warning for every series that is not positive
    series = [dated(x) for x in np.load(source).values()]
    model = TsFeatures()
    model.transform(series[0])  # Kats compiles on first use
    start = time.perf_counter()
    rows = [model.transform(one) for one in series]
    seconds = time.perf_counter() - start
    table = pd.DataFrame(rows)
    np.savez(target, features=table.to_numpy(float), names=list(table), seconds=seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
