"""What the book says about Wafer, checked on the real data."""

import pytest
from support import ROOT

from helpers.book import verification
from helpers.summaries import archive, scores
from helpers.reproduction.claims import claims
from helpers.reproduction.findings import failed_findings


@pytest.fixture(scope="module")
def study(wafer):
    wafer.compute_all()
    return wafer


def test_all_thirteen_claims_are_reproduced(study):
    table = claims(study)
    assert len(table) == 13
    assert table["reproduced"].all(skipna=False), table.to_string()


def test_every_worded_finding_holds(study):
    assert failed_findings(study) == {"story": [], "sequel": []}


def test_the_networks_reach_a_useful_level(study):
    accuracy = scores.mean_scores(study, ["mlp", "fcn", "gru"])["accuracy"]
    assert (accuracy >= [0.994, 0.993, 0.990]).all(), accuracy


def test_the_committed_results_are_current(study):
    assert verification.verify(study, verification.read_saved(ROOT / "results"))


def test_the_worded_findings_on_other_datasets_hold(study):
    small, stored = archive.small_datasets(study), archive.stored_run()
    record = archive.head_to_head(stored, "feature_forest")
    assert small["stump"].max() < 0.95
    assert (record.ahead > 0.75 * record.datasets)["pca_forest"]
    assert (record.ahead > record.behind)["Catch22"]
    assert (record.ahead < record.behind)[["TSFresh", "FreshPRINCE", "HC2"]].all()
    assert (record.behind > 0.9 * record.datasets)[["FreshPRINCE", "HC2"]].all()
    assert record.median_gap["pca_forest"] > 0.03  # against about 0.01 on Wafer
    # The stored run is still what today's code gives, on the datasets that aeon also ships.
    both = ["ACSF1", "ArrowHead"], ["pca_forest", "feature_forest"]
    assert (small.loc[both] - stored.loc[both]).abs().max().max() < 0.015
