"""The 40 Kats features against real Kats and against independent references."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.tsa.seasonal import STL

from helpers.features import kats
from helpers.features.kats import smoothing, stl
from helpers.features.rows import feature_table

HOLT = ["holt_alpha", "holt_beta"]
HW = ["hw_alpha", "hw_beta", "hw_gamma"]


def ours(series):
    return pd.DataFrame(feature_table(kats, series), columns=kats.NAMES)


def squared_error(y, period, alpha, beta, gamma=0.0):
    """The textbook recursion, run on the data (column 0) and on each free initial state."""
    level, trend, *season = np.eye(period + 3)[1:]
    errors = []
    for t, value in enumerate(y):
        observed, phase = value * np.eye(period + 3)[0], t % period
        errors.append(observed - level - trend - season[phase])
        new_level = alpha * (observed - season[phase]) + (1 - alpha) * (level + trend)
        season[phase] = gamma * (observed - level - trend) + (1 - gamma) * season[phase]
        level, trend = new_level, beta * (new_level - level) + (1 - beta) * trend
    errors = np.array(errors)
    states = errors[:, 2:]  # the season's mean stands in for the level
    return np.sum((errors[:, 0] - states @ np.linalg.lstsq(states, errors[:, 0])[0]) ** 2)


def assert_closed_forms_agree(table, expected):
    assert list(table) == list(expected)
    for name in table.columns.difference(HOLT + HW):
        np.testing.assert_allclose(table[name], expected[name], rtol=1e-6, atol=1e-9, err_msg=name)
    np.testing.assert_array_equal(table[HW].isna(), expected[HW].isna())


@pytest.fixture(scope="module", params=["golden", "varied"])
def case(request):
    """Series, our features, and those of real Kats."""
    if request.param == "golden":
        cases = json.loads((Path(__file__).parents[1] / "oracle" / "golden.json").read_text())
        series = [np.array(one["values"]) for one in cases]
        return series, ours(series), pd.DataFrame([one["kats"] for one in cases], dtype=float)
    folder = request.getfixturevalue("reference_folder")
    lines = (folder / "varied_series.tsv").read_text().splitlines()
    series = [np.array(line.split()[1:], dtype=float) for line in lines]
    return series, ours(series), pd.read_csv(folder / "varied_kats.csv").drop(columns="series")


def test_closed_forms_agree_with_kats(case):
    assert_closed_forms_agree(*case[1:])


def test_holt_never_fits_much_worse_than_kats(case):
    """Either optimiser can settle in the shallower of two minima."""
    series, table, expected = case
    ratios = [
        squared_error(x, 1, *mine) / squared_error(x, 1, *theirs)
        for x, mine, theirs in zip(series, table[HOLT].values, expected[HOLT].values, strict=True)
    ]
    assert max(ratios) < 1.01


def test_holt_winters_fits_no_worse_than_kats(case):
    series, table, expected = case
    ratios = []
    for row in expected[HW].dropna().index:
        y = stats.boxcox(series[row] / stats.gmean(series[row]))[0]
        mine, theirs = table.loc[row, HW], expected.loc[row, HW]
        ratios.append(squared_error(y, 7, *mine) / squared_error(y, 7, *theirs))
    assert len(ratios) >= 10
    assert np.mean(np.array(ratios) <= 1 + 1e-6) >= 0.98


def test_wafer_agrees_with_kats(wafer_folder, reference_folder):
    files = [wafer_folder / f"Wafer_{split}.tsv" for split in ("TRAIN", "TEST")]
    table = ours([row[1:] for file in files for row in np.loadtxt(file)])
    expected = pd.read_csv(reference_folder / "wafer_kats.csv.gz")
    assert_closed_forms_agree(table, expected)
    assert ((table[HOLT] - expected[HOLT]).abs() <= 0.01).all(axis=1).mean() >= 0.98


@pytest.mark.parametrize("n", [10, 13, 14, 15, 49, 50, 153, 3000, 20_000])
def test_stl_agrees_with_statsmodels(n):
    x = np.random.default_rng(n).normal(size=n).cumsum()
    trend, season = stl.decompose(x[None])
    expected = STL(x, period=7).fit()
    np.testing.assert_allclose(trend[0], expected.trend, atol=1e-8)
    np.testing.assert_allclose(season[0], expected.seasonal, atol=1e-8)


@pytest.mark.parametrize("period", [1, 7])
def test_squared_error_agrees_with_the_textbook_recursion(period):
    rng = np.random.default_rng(period)
    for n in rng.integers(12, 150, size=20):
        y, point = rng.normal(size=n), rng.uniform(size=3) * [1, 1, period > 1]
        alpha, beta, gamma = point[0], point[0] * point[1], (1 - point[0]) * point[2]
        expected = squared_error(y, period, alpha, beta, gamma)
        assert smoothing.best_point(y, period, point[None])[1] == pytest.approx(expected)


def test_box_cox_agrees_with_scipy():
    rng = np.random.default_rng(0)
    for shape in (0.3, 1, 5, 50):
        x = rng.gamma(shape, size=80)
        expected = stats.zscore(stats.boxcox(x)[0])
        np.testing.assert_allclose(stats.zscore(smoothing.box_cox(x)), expected, atol=1e-5)


def test_long_series_recover_the_parameters_that_made_them():
    """Over this many steps the unstable models in the search overflow."""
    rng = np.random.default_rng(0)
    level, trend, season, x = 1e6, 0.0, rng.normal(size=7), []
    for t, error in enumerate(rng.normal(size=30_000)):
        x.append(level + trend + season[t % 7] + error)
        level, trend = level + trend + 0.4 * error, trend + 0.4 * 0.01 * error
        season[t % 7] += 0.2 * error
    np.testing.assert_allclose(ours([np.array(x)]).loc[0, HW], [0.4, 0.01, 0.2], atol=0.02)
