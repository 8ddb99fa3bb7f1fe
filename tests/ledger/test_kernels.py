"""The fast code against the plain definitions."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge, RidgeCV

from helpers.models.ledger import matching, ridge
from helpers.models.ledger.intervals import plan_intervals, view_of
from helpers.models.ledger.scores import moments
from helpers.models.ledger.selection import forward_selection
from helpers.models.ledger.snippets import distance_profile, draw_snippets


def plain_window(x, trace, form, gap, unit, centre):
    if trace == matching.ACTIVITY:
        x = np.abs(np.r_[x[1] - x[0], np.diff(x)])

    def block(start):
        return x[np.clip(start, 0, max(len(x) - gap, 0)) :][:gap].mean()

    steps = centre + gap * np.arange(-4, 5)
    if trace == matching.SLOPE:
        window = np.array([block(at) - block(at - gap) for at in steps]) / unit
    else:
        window = np.array([block(at - gap // 2) for at in steps]) / unit
    if form == matching.AS_IS:
        return window
    return (window - window.mean()) / np.sqrt(window.var() + matching.FLAT**2)


@pytest.fixture(scope="module")
def drawn():
    generator = np.random.default_rng(0)
    series = [generator.normal(size=(2, length)).cumsum(axis=1) for length in (90, 130, 200)]
    snippets = draw_snippets(series, np.array([0, 1, 1]), generator)
    return series, snippets.take(np.sort(generator.choice(len(snippets), 40, replace=False)))


@pytest.mark.parametrize("length", [2, 11, 150])
def test_summaries_equal_their_definitions(drawn, length):
    _, snippets = drawn
    series = np.random.default_rng(length).normal(size=(2, length)).cumsum(axis=1)
    for row, (channel, trace, form, gap) in enumerate(snippets.settings):
        centres = range(0, length, max(1, gap // 3))
        unit = snippets.unit[row]
        windows = [plain_window(series[channel], trace, form, gap, unit, at) for at in centres]
        d = ((np.array(windows) - snippets.readings[row]) ** 2).mean(axis=1)
        away = np.abs(np.arange(len(d)) - snippets.place[row] * len(d))
        nearby = away < max(snippets.radius[row] * len(d), 1)
        coverage = np.maximum(1 - d / snippets.limit[row], 0).mean()
        [found] = snippets.measure(series[None], np.full(4, row), np.arange(4))
        assert found**2 == pytest.approx([d.min(), d.max(), d[nearby].min(), coverage], abs=1e-4)
        profile = distance_profile(snippets.readings[row], snippets.windows(series, row))
        assert profile == pytest.approx(d, abs=1e-4)


def test_a_snippet_is_where_it_says_it_is(drawn):
    series, snippets = drawn
    for row, (first, last) in enumerate(snippets.steps):
        windows = snippets.windows(series[snippets.source[row]], row)
        window = round(snippets.place[row] * len(windows))
        assert windows[window] == pytest.approx(snippets.readings[row], abs=1e-5)
        assert first <= window * matching.stride_of(snippets.settings[row, 3]) <= last


@pytest.mark.parametrize("length", [1, 3, 37, 100])
def test_interval_quantiles_equal_numpys(length):
    generator = np.random.default_rng(length)
    intervals, x = plan_intervals(1, 100, generator), generator.normal(size=(1, length)).round(1)
    expected = []
    for row, view in enumerate(intervals.settings[:, 1]):
        values = view_of(x, view)[0]
        first, last = intervals.take([row]).steps(len(values))[0]
        inside = np.sort(values[first : last + 1])
        rank = int(intervals.quantile[row] * (len(inside) - 1) + 0.5)
        expected.append(inside[rank] - intervals.centred[row] * inside.mean())
    assert intervals.measure(x[None])[0] == pytest.approx(expected, abs=1e-5)


def test_moments_split_the_variance():
    table = np.random.default_rng(0).random((30, 4)).astype(np.float32)
    classes, rows = np.arange(30) % 3, np.arange(4, 30)
    mean, variance, between = moments(table, rows, classes)
    of_class = np.array([table[rows][classes[rows] == c].mean(axis=0) for c in classes[rows]])
    assert mean == pytest.approx(table[rows].mean(axis=0), rel=1e-5)
    assert variance == pytest.approx(table[rows].var(axis=0), rel=1e-4)
    assert between == pytest.approx(of_class.var(axis=0), rel=1e-3)


def test_both_ridge_solvers_agree_with_scikit_learn():
    generator = np.random.default_rng(0)
    rows = generator.normal(size=(50, 20)) / 20**0.5
    targets = rows[:, :2] + 0.1 * generator.normal(size=(50, 2))
    weights, penalty = ridge.fit_ridge(rows - rows.mean(axis=0), targets - targets.mean(axis=0))
    assert penalty == pytest.approx(RidgeCV(ridge.PENALTIES).fit(rows, targets).alpha_)
    expected = Ridge(penalty).fit(rows, targets)
    assert weights == pytest.approx(expected.coef_.T, abs=1e-4)
    running = ridge.RunningRidge(20, 2)
    running.add(rows[:30], targets[:30])
    running.add(rows[30:], targets[30:])
    [(weights, intercepts)] = running.fit([penalty])
    assert weights == pytest.approx(expected.coef_.T, abs=1e-4)
    assert intercepts == pytest.approx(expected.intercept_, abs=1e-4)


def test_selection_prefers_a_new_distinction_to_a_repeated_one():
    members = np.eye(3)[np.arange(90) % 3]
    signal = members[:, [0, 0, 0, 1]] * [3, 3, 3, 2]
    table = signal + 0.3 * np.random.default_rng(0).normal(size=signal.shape)
    first, second = forward_selection(table, members, 2)
    assert first < 3
    assert second == 3
