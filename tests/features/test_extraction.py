import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from helpers.errors import InputError
from helpers.features import catch22, extract, extraction, kats
from helpers.features.glossary import GLOSSARY, describe

pytestmark = pytest.mark.filterwarnings("error")
DEGREES = np.array([(catch22.DEGREES | kats.DEGREES).get(f.name, 0) for f in GLOSSARY.values()])


def walks(*lengths):
    rng = np.random.default_rng(0)
    return [5 + rng.normal(size=n).cumsum() for n in lengths]


def run_python(code, **variables):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=os.environ | variables, text=True).strip()


def test_a_row_depends_only_on_its_own_series():
    series = [*walks(*[40] * 9, 10, 23, 100), np.ones(40)]
    alone = pd.concat([extract([x]) for x in series], ignore_index=True)
    pd.testing.assert_frame_equal(extract(series), alone, check_exact=True)


def test_workers_give_the_same_bits(monkeypatch):
    series = walks(*range(20, 60))
    expected = extract(series, n_jobs=1)
    monkeypatch.setattr(extraction, "CHUNK_VALUES", 100)
    pd.testing.assert_frame_equal(extract(series, n_jobs=2), expected, check_exact=True)


def test_each_channel_gets_its_own_columns():
    first, second = walks(30, 30)
    table = extract([[first, second]], channels=["a__b", "c"])
    assert list(table) == [f"{column}__{name}" for name in ("a__b", "c") for column in GLOSSARY]
    np.testing.assert_array_equal(table.to_numpy().reshape(2, 64), extract([first, second]))
    assert describe("kats__var__a__b").title == "variance (a__b)"
    assert extract([[first, second]]).columns[-1] == "kats__hw_gamma__1"


@pytest.mark.parametrize("scale", [1e-300, 1e-165, 1e200, 1e300])
def test_extreme_scales_leave_scale_free_features_alone(scale):
    x = walks(80)[0] + 20
    plain, scaled = extract([x, x * scale]).to_numpy()
    np.testing.assert_allclose(scaled[DEGREES == 0], plain[DEGREES == 0], rtol=1e-9)
    np.testing.assert_allclose(scaled[DEGREES == 1], plain[DEGREES == 1] * scale, rtol=1e-9)
    assert not np.isinf(scaled).any()


@pytest.mark.parametrize("value", [0.0, 0.1, -3.0, 1e200])
def test_a_constant_series_has_only_the_features_that_are_defined(value):
    row = extract([np.full(50, value)]).iloc[0].dropna().rename(lambda c: describe(c).name)
    zeros = "DN_Spread_Std var lumpiness stability hurst std1st_der crossing_points binarize_mean"
    expected = dict.fromkeys([*zeros.split(), "spikiness", "level_shift_size"], 0.0)
    expected |= dict.fromkeys(["DN_Mean", "mean", "histogram_mode"], value)
    assert row.to_dict() == expected | {"length": 50, "flat_spots": 5}


def test_rounding_noise_is_not_described():
    line, flat = extract([0.1 * np.arange(50), [0.3, 0.1 + 0.2] * 25]).to_dict("records")
    assert line["kats__linearity"] == pytest.approx(1)
    for name in ("unitroot_kpss", "diff1y_acf1", "seasonality_strength", "peak", "holt_alpha"):
        assert np.isnan(line[f"kats__{name}"])
    assert np.isnan(flat["kats__y_acf1"])


def test_awkward_series_give_no_infinity_and_no_warning():
    rng = np.random.default_rng(0)
    series = []
    for n in rng.integers(10, 60, size=20):
        time, noise = np.arange(n), rng.normal(size=n)
        series += [time == 0, 1 + (time == n - 1), time % 2, 1 + time % 7, np.exp(30 * noise)]
        series += [1 + 1e-13 * (time == 4), 1e-300 + (time == 4), 1e308 * np.sign(noise)]
    table = extract(series)
    assert not np.isinf(table.to_numpy()).any()
    assert table["kats__entropy"].between(-1e-9, 1).all()
    holt = table[["kats__holt_alpha", "kats__holt_beta"]].dropna().to_numpy()
    assert ((holt[:, 1] >= 0) & (holt[:, 1] <= holt[:, 0]) & (holt[:, 0] <= 1)).all()


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ([], "0 value"),
        ([1, 2], "2 value"),
        ([*range(9), np.nan], "9 value"),
        ([1, *[np.nan] * 7, *range(5)], "mostly missing"),
        ([*range(10), np.inf], "infinite"),
        (np.ones((2, 12)), "2 channel"),
    ],
)
def test_a_bad_series_is_refused_by_position(bad, cause):
    with pytest.raises(InputError, match=f"Series 1 .*{cause}"):
        extract([np.arange(12), bad])


def test_no_series_give_an_empty_table():
    assert extract([]).shape == (0, 64)


def test_the_bar_shows_only_when_asked(capsys):
    extract(walks(20))
    assert capsys.readouterr() == ("", "")
    extract(walks(20), progress=True)
    assert "1/1" in capsys.readouterr().err


def test_titles_are_short_and_unique():
    titles = {feature.title for feature in GLOSSARY.values()}
    assert len(titles) == 64
    assert all(len(title) <= 28 for title in titles)


def test_heavy_libraries_load_only_when_needed():
    loaded = "print({'numba', 'sklearn', 'scipy', 'statsmodels'} & set(sys.modules))"
    code = f"import sys, helpers.features.glossary; from helpers.features import extract; {loaded}"
    assert run_python(code) == "set()"


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache folder the XDG way")
def test_compiled_code_goes_to_the_users_cache(tmp_path):
    code = "from helpers.features.kats import stl; stl.window_start(1, 2, 1)"
    run_python(code, XDG_CACHE_HOME=str(tmp_path), NUMBA_CACHE_DIR="")
    assert list((tmp_path / "featurebook" / "numba").rglob("*.nbi"))


def test_a_dataframe_keeps_its_index_and_may_hold_only_time_points():
    frame = pd.DataFrame(walks(20, 20, 20), index=[7, 2, 5]).add_prefix("t")
    means = extract(frame)["kats__mean"]
    pd.testing.assert_series_equal(means, frame.mean(axis=1), check_names=False)
    for name in ("label", "state"):
        with pytest.raises(InputError, match=f"'{name}' is no time point"):
            extract(frame.assign(**{name: [0, 1, 0]}))


def test_frames_with_a_column_for_each_channel_are_read_by_name():
    names = [f"lead_{letter}" for letter in "abcdefghijkl"]
    frame = pd.DataFrame(np.transpose(walks(*[40] * 12)), columns=names)
    expected = extract([frame.to_numpy().T] * 2, channels=names)
    pd.testing.assert_frame_equal(extract([frame.iloc[:, ::-1], frame]), expected)
    with pytest.raises(InputError, match="transpose"):
        extract([pd.DataFrame(frame.to_numpy())])
    with pytest.raises(InputError, match="'time' is no channel"):
        extract([frame.assign(time=range(40))])
    with pytest.raises(InputError, match="Series 1 has channels"):
        extract([frame, frame.iloc[:, 1:]])
