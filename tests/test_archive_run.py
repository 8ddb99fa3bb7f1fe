"""The stored run on the archive: it is whole, current, and says what the book says it does."""

import numpy as np
import pytest

from helpers import data, published
from helpers.settings import Settings
from helpers.study import Study
from helpers.summaries import archive

MODELS = ["ledger", "short_ledger", "feature_forest", "pca_forest"]


def test_every_model_has_every_resample_of_the_same_data():
    scores = published.archive_scores()
    assert scores.groupby("model").size().to_dict() == dict.fromkeys(MODELS, 93 * 5)
    assert not scores.duplicated(["dataset", "model", "resample"]).any()
    assert scores.groupby("dataset")["data_checksum"].nunique().eq(1).all()
    assert scores.groupby("model")["code_checksum"].nunique().eq(1).all()
    np.testing.assert_allclose(scores["accuracy"], 1 - scores["errors"] / scores["n_test"])


@pytest.mark.parametrize("name", ["ArrowHead", "GunPoint"])
def test_the_forests_entries_are_recomputed(name):
    """aeon ships these datasets. Another forest library draws other random numbers."""
    study = Study(data.load(name), Settings.with_resamples(published.ARCHIVE_RESAMPLES), jobs=1)
    found = study.scores(MODELS[2:]).groupby("model")["accuracy"].mean()
    assert (found - published.archive_means().loc[name, found.index]).abs().max() < 0.015


def test_the_published_means_are_those_of_the_same_datasets_and_resamples():
    compared = archive.stored_run().dropna()
    assert (len(compared), (compared.index <= archive.LAST_FOR_DESIGN).sum()) == (78, 39)
    means = 100 * compared.mean()[["HC2", "MR-Hydra", "FreshPRINCE"]]
    assert means.tolist() == pytest.approx([87.80, 87.00, 83.54], abs=0.005)


def test_the_worded_findings_hold():
    stored = archive.stored_run()
    forest = archive.head_to_head(stored, "feature_forest")
    assert (forest.ahead > 0.75 * forest.datasets)["pca_forest"]
    assert (forest.behind > 0.8 * forest.datasets)[["FreshPRINCE", "HC2"]].all()
    field = archive.standings(stored.dropna())["Both"]
    assert field["ledger"] > field["HC2"] > field["short_ledger"]
    against = archive.signed_rank_tests(stored.dropna(), "ledger").loc["HC2"]
    assert against["p"] < 0.001
    assert against["ahead"] > against["behind"]
    assert field["HC2"] - field["feature_forest"] > 0.05
    assert np.isnan(stored["HC2"][(stored.feature_forest - stored.ledger).idxmax()])
    everyone = published.archive_means().dropna().mean().drop(MODELS).sort_values(ascending=False)
    assert everyone.index[0] == "HC2"
    assert {"H-InceptionTime", "MR-Hydra"} <= set(everyone.index[:5])
    stated = archive.calibration("ledger")
    assert stated["confidence"].corr(stated["accuracy"]) > 0.7
    assert (stated["accuracy"] - stated["confidence"]).idxmax() == "Fungi"
