import json
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV

from helpers.errors import InputError
from helpers.models import LedgerClassifier
from helpers.models.ledger import candidates, many_rows
from helpers.models.ledger.calibration import leave_out

SIZES = [None, 10]


def test_it_finds_a_planted_pattern(model, planted):
    X, y, _ = planted(100, 1)
    assert model.score(X, y) >= 0.95
    assert ((model.decision_function(X) > 0) == model.predict(X)).all()
    assert model.predict_proba(X).sum(axis=1) == pytest.approx(1)


def test_a_prediction_depends_on_its_own_series_alone(model, planted):
    X = [*planted(40, 1)[0], *planted(5, 2, length=77)[0]]
    together = model.predict_proba(X)
    assert (together == np.vstack([model.predict_proba([one]) for one in X])).all()
    threaded = LedgerClassifier.from_state(*model.to_state()).set_params(n_jobs=2)
    assert (together == threaded.predict_proba(X[::-1])[::-1]).all()


def test_sizes_fitted_together_equal_separate_fits_on_any_threads(waves):
    X, y = waves(45, 0)
    sizes = [1, 30, 400, None]
    together = LedgerClassifier(n_jobs=1).fit_sizes(X, y, sizes)
    for size, one in zip(sizes, together, strict=True):
        alone = LedgerClassifier(size, n_jobs=2).fit(X, y)
        assert (one.predict_proba(X) == alone.predict_proba(X)).all()
        assert len(one.describe()) == (size or candidates.KEPT)
        assert len(one.ledger_.features.snippets) <= len(one.describe())


@pytest.mark.parametrize(("scale", "shift"), [(1e-200, 0), (1e200, 0), (0.01, 1e6)])
def test_units_do_not_matter(waves, scale, shift):
    (X, y), (new, _) = waves(30, 0), waves(30, 1)
    expected = LedgerClassifier().fit(X, y).predict_proba(new)
    found = LedgerClassifier().fit(X * scale + shift, y).predict_proba(new * scale + shift)
    assert found == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("size", SIZES)
def test_exact_ties_and_rounding_noise_are_not_read(size):
    generator = np.random.default_rng(0)
    X, y = generator.normal(size=(260, 20)).round().repeat(3, axis=1), np.arange(260) % 2
    X = (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, keepdims=True)
    X += 1e-7 * generator.normal(size=X.shape) * y[:, None]
    model = LedgerClassifier(size).fit(X[:60], y[:60])
    assert model.score(X[60:], y[60:]) < 0.62
    jittered = X + 1e-6 * generator.normal(size=X.shape)
    assert model.predict_proba(jittered) == pytest.approx(model.predict_proba(X), abs=0.01)


@pytest.mark.parametrize("size", SIZES)
def test_unequal_lengths_gaps_and_very_short_series(waves, size):
    def ragged(seed):
        X, y = waves(45, seed, length=120)
        X[:, 7] = np.nan
        return [row[: 40 + 13 * position % 80] for position, row in enumerate(X)], y

    X, y = ragged(0)
    model = LedgerClassifier(size).fit([*X, [1.0, 2.0], [3.0]], [*y, 0, 1])
    assert model.score(*ragged(1)) >= 0.9
    assert np.isfinite(model.predict_proba([[1.0], [1e300, -1e300], np.zeros(5000)])).all()


@pytest.mark.parametrize("length", [10, 100_000])
def test_the_shortest_and_longest_series(length):
    y = np.arange(10) % 2
    noise = np.random.default_rng(0).normal(size=(10, length))
    X = 0.2 * noise + np.sin(np.linspace(0, 6, length)) * (2 * y[:, None] - 1)
    model = LedgerClassifier().fit(X[:6], y[:6])
    assert model.score(X[6:], y[6:]) == 1
    assert model.explain(X[-1]).over_time.shape == (1, length)


@pytest.mark.parametrize("size", SIZES)
def test_tiny_and_unbalanced_classes(waves, size):
    X, y = waves(300, 0, noise=0.2)
    rows = np.r_[np.flatnonzero(y == 0), 1, 4, 7, 2]
    assert LedgerClassifier(size).fit(X[rows], y[rows]).score(*waves(60, 1, noise=0.2)) >= 0.9
    one_each = LedgerClassifier(size).fit(X[:3], y[:3])
    assert one_each.predict(X[:3]).tolist() == [0, 1, 2]
    assert len(one_each.left_out_rows_) == 0
    assert one_each.predict_proba(X).max() < 0.9


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("value", [0.0, 0.1])
def test_identical_series_give_the_commoner_class(size, value):
    model = LedgerClassifier(size).fit(np.full((20, 30), value), ["a"] * 5 + ["b"] * 15)
    assert model.predict_proba([np.arange(30)])[0] == pytest.approx([0.25, 0.75], abs=0.06)
    assert model.explain(np.arange(30)).entries["contribution"].sum() == 0


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("noise", [1.6, 100])
def test_confidence_matches_accuracy(waves, size, noise):
    model = LedgerClassifier(size).fit(*waves(150, 0, noise=noise))
    X, y = waves(600, 1, noise=noise)
    assert model.predict_proba(X).max(axis=1).mean() == pytest.approx(model.score(X, y), abs=0.08)


@pytest.mark.filterwarnings("error")
def test_one_or_two_series_a_class_raise_no_warning():
    X, y = np.random.default_rng(0).normal(size=(30, 20)), np.arange(30) % 20
    assert LedgerClassifier(30).fit(X, y).score(X, y) > 0.9


def test_calibration_leaves_out_whole_groups():
    generator = np.random.default_rng(0)
    groups = np.arange(360) // 3
    X = generator.normal(size=(120, 50))[groups] + 0.1 * generator.normal(size=(360, 50))
    y = groups % 2  # A series gives away its group, and a new group is a toss-up.
    by_row, by_group = LedgerClassifier().fit(X, y), LedgerClassifier().fit(X, y, groups=groups)
    new = generator.normal(size=(50, 50))
    assert (by_row.left_out_proba_.argmax(axis=1) == y).mean() > 0.95
    assert (by_group.left_out_proba_.argmax(axis=1) == y).mean() < 0.65
    sure, unsure = (model.predict_proba(new).max(axis=1).mean() for model in (by_row, by_group))
    assert unsure < 0.65 < 0.75 < sure


@pytest.mark.parametrize("seed", range(20))
def test_folds_keep_groups_whole_and_every_class_in_training(seed):
    generator = np.random.default_rng(seed)
    classes, groups = (
        np.unique(generator.geometric(share, 40), return_inverse=True)[1] for share in (0.5, 0.1)
    )
    folds = leave_out(classes, groups, generator)
    assert np.sum(folds, axis=0).max() == 1
    for held in folds:
        assert not set(groups[held]) & set(groups[~held])
        assert set(classes[~held]) == set(classes)


def test_many_rows_are_weighed_in_one_pass(waves, monkeypatch):
    monkeypatch.setattr(many_rows, "MOST_ROWS", 70)
    monkeypatch.setattr(many_rows, "POOLED_COLUMNS", 500)
    (X, y), (new, truth) = waves(240, 0, noise=1), waves(150, 1, noise=1)
    for model in LedgerClassifier().fit_sizes(X, y, [10, 400, None]):
        assert model.score(new, truth) >= 0.9
        assert model.predict_proba(new).max(axis=1).mean() >= 0.85
        closest = model.describe().query("feature.str.endswith('closest')")
        assert not set(closest["source"]) & set(model.left_out_rows_)
        for feature in closest.head(3).itertuples():
            assert model.measure(X[[feature.source]])[feature.feature].item() < 0.01


def test_the_state_is_plain_and_rebuilds_the_model(model, planted, tmp_path):
    arrays, facts = model.to_state()
    np.savez(tmp_path / "model.npz", allow_pickle=False, **arrays)
    stored = dict(np.load(tmp_path / "model.npz"))
    rebuilt = LedgerClassifier.from_state(stored, json.loads(json.dumps(facts)))
    X = planted(10, 1)[0]
    assert (rebuilt.predict_proba(X) == model.predict_proba(X)).all()
    pd.testing.assert_frame_equal(rebuilt.describe(), model.describe())


def test_a_damaged_or_newer_state_is_refused(both):
    arrays, facts = both["full"].to_state()
    for name in ("matches.snippet", "intervals.part", "snippets.settings"):
        for damaged in (arrays[name] + 10**6, arrays[name][1:]):
            with pytest.raises(InputError, match="damaged"):
                LedgerClassifier.from_state(arrays | {name: damaged}, facts)
    with pytest.raises(InputError, match="newer"):
        LedgerClassifier.from_state(arrays, facts | {"version": 2})


@pytest.mark.parametrize(
    ("size", "X", "y", "message"),
    [
        (0, [[1, 2], [2, 1]], [0, 1], "size must be"),
        (None, [[1, 2], [2, 1]], [0, 0], "one class"),
        (None, [[1, 2], [2, 1]], [0, 1, 1], "2 series but 3 labels"),
        (None, [[1, 2], [2, np.inf]], [0, 1], "Series 1 has an infinite"),
        (None, [[1, 2], []], [0, 1], "Series 1 has no values"),
        (None, [[1, 2], [[1, 2], [3, 4]]], [0, 1], "Series 1 has 2 channel"),
    ],
)
def test_bad_input_is_named(size, X, y, message):
    with pytest.raises(InputError, match=message):
        LedgerClassifier(size).fit(X, y)


def test_it_imports_no_heavy_library():
    code = (
        "import sys; from helpers.models import LedgerClassifier;"
        "print({'torch', 'aeon', 'sklearnex'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_it_works_in_scikit_learns_tools(waves):
    X, y = waves(30, 0)
    search = GridSearchCV(LedgerClassifier(n_jobs=1), {"size": [1, 10]}, cv=2)
    model = pickle.loads(pickle.dumps(search.fit(pd.DataFrame(X), y).best_estimator_))
    assert model.size == 10
    with pytest.raises(InputError, match="another order"):
        model.predict(pd.DataFrame(X).iloc[:, ::-1])
    with pytest.raises(NotFittedError):
        LedgerClassifier().predict(X)
