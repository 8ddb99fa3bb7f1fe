from dataclasses import replace

import numpy as np
from support import small_study, waves

from helpers.series import as_series
from helpers.study import Study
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


def test_an_easy_honest_problem_is_not_called_a_shortcut():
    verdict = audit.verdict(small_study(*waves([60, 60], noise=0.05)))
    assert verdict.one_feature_suffices
    assert not verdict.shortcut


def test_honest_counts_are_no_shortcut_however_much_noise_costs():
    classes = np.repeat([0, 1], 60)
    series = np.random.default_rng(0).poisson(0.5 + classes[:, np.newaxis] / 2, (120, 100))
    assert not audit.verdict(small_study(series, classes)).shortcut


def test_the_stored_audit_follows_what_the_checksum_leaves_out():
    study = small_study(*waves([20, 20], noise=2))
    assert audit.checked(study)["missing"].verdict == "clear"
    patchy = replace(study.dataset, filled=5 * study.codes[:, np.newaxis])
    assert audit.checked(Study(patchy, cache=study.cache, jobs=1))["missing"].verdict == "shortcut"


def test_noise_follows_each_channels_own_spread():
    wave = np.sin(np.arange(5000))
    (clean,) = series = as_series([[wave * 1e-170, wave + 100, np.zeros(5000)]])
    added = Noise(0.01).apply(series, np.zeros(1), seed=0)[0] - clean
    np.testing.assert_allclose(np.std(added[:2] / [[1e-170], [1]], axis=1), 0.01 * wave.std(), 0.05)
    assert not added[2].any()
