import pickle
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from support import SMALL, small_study, waves

from helpers import models
from helpers.errors import InputError
from helpers.evaluation.folds import inner_folds
from helpers.evaluation.loop import Reading, Task, fit_and_predict
from helpers.evaluation.resampling import Split
from helpers.features import FeatureExtractor, extract
from helpers.models import forests
from helpers.models.components import pooled_components
from helpers.models.pipelines import tuned_forest
from helpers.models.registry import MODELS
from helpers.models.screening import DropUninformative
from helpers.models.single_feature import BestSingleFeature

MOMENTS = {"catch22__DN_Mean", "catch22__DN_Spread_Std", "kats__mean", "kats__var"}


def kept(series):
    return set(DropUninformative().fit(extract(series)).get_feature_names_out())


def normalised(series):
    return ((series.T - series.mean(axis=1)) / series.std(axis=1)).T.round(6)


@pytest.mark.parametrize("build", [models.pca_forest, models.feature_forest, models.stump])
def test_test_rows_cannot_change_the_fitted_model(build):
    series, classes = waves([30, 30])
    features = extract(series)
    split = Split(np.arange(0, 60, 2), np.arange(1, 60, 2))
    altered, wrong = features.copy(), classes.copy()
    altered.iloc[split.test] = np.random.default_rng(0).normal(50, 9, (30, 64))
    wrong[split.test] = 1 - wrong[split.test]

    def probe(model, *_):
        return {"inputs": model[:-1].transform(features), "answers": model.predict(features)}

    readings = [Reading(probe=probe)]
    first, second = (
        fit_and_predict(Task(build(SMALL.method), table, labels, split, {}, readings))[0].details
        for table, labels in ((features, classes), (altered, wrong))
    )
    np.testing.assert_equal(first, second)


def test_pooled_components_do_see_test_rows_and_follow_the_definition():
    features = extract(waves([30, 30])[0])
    pca = pooled_components(features, 0.8)
    usable = features[pca.loadings.index]
    expected = np.linalg.eigvalsh(usable.fillna(usable.median()).corr())[::-1]
    np.testing.assert_allclose(pca.eigenvalues[:10], expected[:10])
    assert pca.shares[pca.kept[:-1]].sum() <= 0.8 < pca.shares[pca.kept].sum()
    np.testing.assert_allclose(pca.scores.var(), pca.eigenvalues[pca.kept])


@pytest.mark.parametrize("unit", [1, 1e-12, 1e12])
def test_rounding_noise_is_judged_against_the_series(unit):
    series, _ = waves([20, 20])
    assert kept(series * unit) >= MOMENTS
    assert not kept(normalised(series) * unit) & MOMENTS
    assert "kats__length" not in kept(series * unit)


def test_each_channel_has_its_own_scale():
    series, _ = waves([20, 20])
    columns = kept(np.stack([normalised(series) * 1e6, series * 1e-6], axis=1))
    assert "kats__mean__1" in columns
    assert "kats__mean__0" not in columns


@pytest.mark.parametrize("unit", [1e-165, 1e-12, 1e100])
def test_a_difference_in_level_is_found_in_any_unit(unit):
    classes = np.repeat([0, 1], 20)
    series = np.random.default_rng(0).normal(size=(40, 30)) - 10 - 3 * classes[:, None]
    scores = small_study(series * unit, classes).scores(["stump", "feature_forest"])
    assert scores.groupby("model")["accuracy"].mean().min() > 0.85


def test_identical_series_are_refused():
    with pytest.raises(InputError, match="No feature varies"):
        kept(np.ones((4, 20)))


@pytest.mark.parametrize("seed", range(5))
def test_the_search_chooses_as_a_full_grid_search_does(seed):
    generator = np.random.default_rng(seed)
    X = generator.normal(size=(128, 8))  # Folds of 16, so that equal scores tie exactly.
    y = (X[:, 0] + generator.normal(0, 0.7, 128) > 0).astype(int)
    forest = forests.forest(15, seed)
    folds = inner_folds(y, None, n_folds=8, seed=seed)
    full = GridSearchCV(forest, {"max_features": [2, 5, 8]}, cv=folds).fit(X, y)
    tuned = forests.TunedForest(forest, 8, seed).fit(X, y)
    assert tuned.max_features_ == full.best_params_["max_features"]
    assert tuned.predict(X + 0.3).tolist() == full.predict(X + 0.3).tolist()


def test_groups_reach_the_inner_folds(monkeypatch):
    series, classes = waves([20, 20], seed=5)
    groups, seen = np.arange(40) % 8, []

    def spy(labels, inner_groups, **options):
        seen.append(inner_groups)
        return inner_folds(labels, inner_groups, **options)

    monkeypatch.setattr(forests, "inner_folds", spy)
    study = small_study(series, classes, groups=groups)
    study.evaluate(tuned_forest(SMALL.method), extract(series).fillna(0), resamples=1)
    assert [one.tolist() for one in seen] == [groups[study.split(0).train].tolist()]


class Spy(DummyClassifier):
    """Notes the groups of the rows that it is fitted on and asked about: their first column."""

    overlaps: ClassVar[list[set]] = []

    def fit(self, X, y):
        self.seen_ = set(X[:, 0])
        return super().fit(X, y)

    def predict(self, X):
        self.overlaps.append(self.seen_ & set(X[:, 0]))
        return super().predict(X)


@pytest.mark.parametrize("cv", [None, 2, GroupKFold(2)], ids=str)
@pytest.mark.parametrize("depth", range(3))
def test_a_search_keeps_groups_whole_however_deep_in_a_pipeline(cv, depth):
    groups = np.arange(64) % 8
    model = GridSearchCV(Spy(), {"strategy": ["prior"]}, cv=cv, error_score="raise")
    for _ in range(depth):
        model = make_pipeline(FunctionTransformer(), model)
    Spy.overlaps.clear()
    small_study(*waves([32, 32]), groups=groups).evaluate(model, groups[:, None], resamples=1)
    assert len(Spy.overlaps) >= 3
    assert not any(Spy.overlaps)


def test_the_forest_learns_a_very_rare_class():
    generator = np.random.default_rng(0)
    X, new = generator.normal(size=(5000, 4)), generator.normal(size=(200, 4))
    X[:10, 0] += 10
    new[:, 0] += 10
    assert forests.forest(50, 0).fit(X, np.arange(5000) < 10).predict(new).mean() > 0.9


@pytest.mark.parametrize("counts", [[2, 2], [20, 2], [4, 2, 2, 6]])
def test_every_model_answers_for_small_classes_and_most_learn_them(counts):
    classes = np.repeat(range(len(counts)), counts)
    series = np.sin(np.arange(40) * (0.3 + 0.6 * classes[:, None]))
    series += np.random.default_rng(0).normal(0, 0.01, series.shape)
    scores = small_study(series, classes).scores(list(MODELS)).groupby("model")
    assert scores["n_test"].min().to_dict() == dict.fromkeys(MODELS, sum(counts) // 2)
    balanced = scores["balanced_accuracy"].mean()
    assert balanced["majority"] == pytest.approx(1 / len(counts))
    assert balanced[["feature_forest", "stump", "mlp"]].min() > 0.7


def test_the_stump_takes_the_telling_column_and_gives_each_class_a_range():
    y = np.repeat(["a", "b", "c"], [40, 8, 8])
    X = np.random.default_rng(0).normal(size=(56, 4))
    X[:, 2] = pd.factorize(y)[0]
    stump = BestSingleFeature().fit(X, y)
    assert stump.best_ == 2
    assert stump.predict([[9, 9, 1.1, 9], [9, 9, 7, 9]]).tolist() == ["b", "c"]


def test_the_stump_breaks_a_tie_by_separation():
    X = [[0, 0.0, 0], [4, 0.1, 4], [5, 5.0, 5], [9, 5.1, 9]]
    assert BestSingleFeature().fit(X, [0, 0, 1, 1]).best_ == 1


def test_a_model_fits_raw_series_and_survives_pickling():
    series, classes = waves([20, 20], noise=0.2)
    model = make_pipeline(FeatureExtractor(), models.feature_forest())
    fitted = pickle.loads(pickle.dumps(clone(model).fit(series, np.array(["x", "y"])[classes])))
    assert fitted.predict(waves([2, 2], noise=0.2, seed=1)[0]).tolist() == list("xxyy")
