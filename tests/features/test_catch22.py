"""The catch22 columns are pycatch22's values, whichever route computes them."""

import numpy as np
import pandas as pd
import pycatch22
import pytest

from helpers.features import catch22
from helpers.features.rows import feature_table


def shapes(n):
    rng, time = np.random.default_rng(n), np.arange(n)
    noise = rng.normal(size=n)
    yield from (noise, noise.cumsum(), np.round(noise.cumsum()), rng.standard_cauchy(n))
    yield from (1.0 * (time == 3), 1.0 * (time > n // 3), time % 5.0, time**2.0, 1e9 + noise)
    yield np.sin(time / rng.uniform(1, 40)) + noise / 10


@pytest.mark.parametrize("n", [10, 11, 37, 152, catch22.LONG, catch22.LONG + 501])
def test_values_are_identical_to_pycatch22s(n):
    series = list(shapes(n))
    expected = [pycatch22.catch22_all(x.tolist(), catch24=True) for x in series]
    assert expected[0]["names"] == catch22.NAMES
    np.testing.assert_array_equal(feature_table(catch22, series), [e["values"] for e in expected])


def test_wafer_agrees_with_the_stored_run(wafer_folder, reference_folder):
    series = list(np.loadtxt(wafer_folder / "Wafer_TRAIN.tsv")[:, 1:])
    expected = pd.read_csv(reference_folder / "wafer_catch22.csv.gz", nrows=len(series))
    np.testing.assert_allclose(feature_table(catch22, series), expected, rtol=1e-9, atol=1e-12)
