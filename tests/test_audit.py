import numpy as np
from support import small_study, waves

from helpers.series import as_series
from helpers.study.perturbations import Noise
from helpers.summaries import audit


def test_a_planted_shortcut_is_found():
    series, _ = waves([120], length=100, noise=1)
    classes = np.repeat([0, 1], 60)
    series[classes == 1, 51] = series[classes == 1, 50]  # One repeated value, and nothing else.
    verdict = audit.verdict(small_study(series, classes))
    assert verdict.feature == "kats__flat_spots"
    assert verdict.one_feature_suffices
    assert verdict.shortcut


def test_a_hard_honest_problem_raises_no_alarm():
    verdict = audit.verdict(small_study(*waves([60, 60], noise=1.2)))
    assert verdict.single_feature_score > 0.55
    assert not verdict.one_feature_suffices
    assert not verdict.shortcut


def test_an_easy_honest_problem_is_not_called_a_shortcut():
    verdict = audit.verdict(small_study(*waves([60, 60], noise=0.05)))
    assert verdict.one_feature_suffices
    assert not verdict.shortcut


def test_texture_on_a_worked_case():
    series = [[0, 0, 0, 9, 8, 8.5, 8, 9, 10, 11], [*range(10)]] * 2
    found = audit.texture(small_study(series, [0, 0, 1, 1]))
    assert found.iloc[:2, :3].to_numpy().tolist() == [[2, 4, 0.5], [0, 0, 1]]


def test_noise_follows_each_channels_own_spread():
    wave = np.sin(np.arange(5000))
    (clean,) = series = as_series([[wave * 1e-170, wave + 100, np.zeros(5000)]])
    added = Noise(0.01).apply(series, np.zeros(1), seed=0)[0] - clean
    np.testing.assert_allclose(np.std(added[:2] / [[1e-170], [1]], axis=1), 0.01 * wave.std(), 0.05)
    assert not added[2].any()
