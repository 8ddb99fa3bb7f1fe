import numpy as np
import pytest
from scipy import stats

from benchmarks.simulations import build, normalised, printed
from helpers.audit import resolution, statistics
from helpers.audit.sample import Sample


def test_a_contrast_is_fishers_exact_test():
    marked = np.array([1] * 9 + [0] * 3 + [1] * 2 + [0] * 8, dtype=bool)
    first = statistics.contrast(marked, ~marked, np.repeat([0, 1], [12, 10]), np.arange(22))[0]
    assert first.gap == pytest.approx(9 / 12 - 2 / 10)
    assert first.p == pytest.approx(stats.fisher_exact([[9, 3], [2, 8]], "greater").pvalue)


def test_series_that_cannot_be_judged_make_no_contrast():
    codes = np.repeat([0, 1], 20)
    found = statistics.contrast(codes == 0, np.zeros(40, bool), codes, np.arange(40))
    assert [one.p for one in found] == [1, 1]


def test_a_perfect_score_has_the_exact_interval():
    found = statistics.score(np.ones(40), np.arange(40) % 2, np.arange(40))
    assert found == pytest.approx((1, 0.025 ** (1 / 40), 1))


@pytest.mark.parametrize("size", [1, 10])
def test_intervals_cover_the_truth_with_or_without_groups(size):
    generator, groups = np.random.default_rng(0), np.arange(200) // size
    covered = []
    for _ in range(300):
        hits = generator.random(200) < generator.beta(1.6, 0.4, 200)[groups]
        _, low, high = statistics.score(hits, groups % 2, groups)
        covered.append(low <= 0.8 <= high)
    assert 0.93 <= np.mean(covered) < 0.995


@pytest.mark.parametrize("seed", range(10))
def test_a_grid_survives_normalising_and_printing(seed):
    generator = np.random.default_rng(seed)
    counts = generator.normal(0, 10 ** generator.uniform(0.5, 3.5), 100).round()
    smooth = generator.normal(size=100)
    found = resolution.measure([printed(normalised(one), 8) for one in (counts, smooth)])
    assert found.step[0] == pytest.approx(1 / counts.std(), rel=1e-3)
    assert found.step[1] < 1e-6


def test_a_sample_keeps_the_rare_class_whole():
    generator = np.random.default_rng(0)
    dataset = build(generator, lambda code: generator.normal(size=10), (900, 30))
    sample = Sample(dataset, np.arange(930)).at_most(200, 10**6)
    assert np.bincount(sample.codes).tolist() == [170, 30]
