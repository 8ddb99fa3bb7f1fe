import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from helpers.errors import InputError
from helpers.features import FeatureExtractor, extract, transformer
from helpers.series import as_series

X = np.random.default_rng(0).normal(size=(12, 30))
DOES_NOT_APPLY = dict.fromkeys(
    ["check_n_features_in_after_fitting", "check_transformer_general"],
    "series may have other lengths after fitting",
)


@parametrize_with_checks([FeatureExtractor()], expected_failed_checks=lambda _: DOES_NOT_APPLY)
def test_scikit_learn_checks(estimator, check, monkeypatch):
    """The checks use rows of one to ten values, some missing: fill and repeat each one."""

    def extract_repeated(series, **options):
        return extract([np.tile(np.nan_to_num(one), 10) for one in series], **options)

    monkeypatch.setattr(transformer, "extract", extract_repeated)
    check(estimator)


@pytest.mark.parametrize(
    "form", [X, X[:, None], list(X), X.tolist(), pd.DataFrame(X), as_series(X), pd.Series(list(X))]
)
def test_every_form_gives_the_same_table(form):
    extractor = FeatureExtractor()
    table = extractor.fit_transform(form)
    pd.testing.assert_frame_equal(table, extract(X))
    assert list(extractor.get_feature_names_out()) == list(table)


def test_a_dataframe_keeps_its_index_and_may_be_padded():
    frame = pd.DataFrame(X[:2], index=["b", "a"]).astype("Float64")
    frame.iloc[1, 20:] = pd.NA
    lengths = FeatureExtractor().fit_transform(frame)["kats__length"]
    assert lengths.to_dict() == {"b": 30, "a": 20}


def test_gaps_are_filled_on_a_copy():
    gappy, filled = X.copy(), X.copy()
    gappy[3, [0, 7]] = np.nan
    filled[3, [0, 7]] = X[3, 1], np.interp(7, [6, 8], X[3, [6, 8]])
    pd.testing.assert_frame_equal(FeatureExtractor().fit_transform(gappy), extract(filled))
    assert np.isnan(gappy).sum() == 2


def test_lengths_may_change_but_not_channels_or_the_order_of_time():
    frame = pd.DataFrame(X)
    extractor = FeatureExtractor().fit(frame)
    assert extractor.transform([X[0, :15], X[1]])["kats__length"].tolist() == [15, 30]
    with pytest.raises(InputError, match="2 channel"):
        extractor.transform(X.reshape(12, 2, 15))
    with pytest.raises(InputError, match="another order"):
        extractor.transform(frame.iloc[:, ::-1])


def test_a_searched_pipeline_survives_pickling_and_predicts_new_series():
    rng = np.random.default_rng(0)
    labels = np.arange(40) % 2
    noise = [rng.normal(size=n) for n in rng.integers(150, 200, size=40)]
    series = [x.cumsum() if label else x for x, label in zip(noise, labels, strict=True)]
    pipeline = make_pipeline(FeatureExtractor(), DecisionTreeClassifier(random_state=0))
    search = GridSearchCV(pipeline, {"decisiontreeclassifier__max_depth": [1, 2]}, cv=2)
    restored = pickle.loads(pickle.dumps(search.fit(series[:30], labels[:30])))
    assert restored.score(series[30:], labels[30:]) >= 0.9


def test_named_channels_are_matched_by_name():
    frames = [pd.DataFrame({"z": a, "x": b}) for a, b in zip(X[:3], X[3:6], strict=True)]
    extractor = FeatureExtractor().fit(frames)
    table = extractor.transform([frame[["x", "z"]] for frame in frames])
    assert np.allclose(table["kats__mean__z"], X[:3].mean(axis=1))
    with pytest.raises(InputError, match="are 'a', 'b', but were 'x', 'z'"):
        extractor.transform([frames[0].set_axis(["a", "b"], axis=1)])
    with pytest.raises(InputError, match="'label' is no time point"):
        FeatureExtractor().fit(pd.DataFrame(X).assign(label="ok"))
