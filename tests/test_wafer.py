"""What the book says about Wafer, checked on the real data."""

import pytest
from support import ROOT

from helpers.book import plan, verification
from helpers.book.saved import read_saved
from helpers.models.registry import MODELS
from helpers.reproduction.claims import claims
from helpers.reproduction.findings import FLAGS, failed_findings
from helpers.summaries import scores


@pytest.fixture(scope="module")
def study(wafer):
    plan.compute_all(wafer)
    return wafer


def test_all_thirteen_claims_are_reproduced(study):
    table = claims(study)
    assert len(table) == 13
    assert table["reproduced"].all(skipna=False), table.to_string()


def test_every_worded_finding_holds(study):
    assert failed_findings(study, plan.stream(study)) == {flag: [] for flag in FLAGS}


def test_the_networks_reach_a_useful_level(study):
    accuracy = scores.mean_scores(study, ["mlp", "fcn", "gru"])["accuracy"]
    assert (accuracy >= [0.994, 0.993, 0.990]).all(), accuracy


def test_the_committed_results_are_current(study):
    saved = read_saved(ROOT / "results")
    outcome = verification.verify(study, saved)
    assert outcome.passed, "\n".join(outcome.details)
    assert (saved.settings, saved.models) == (study.settings, list(MODELS))


def test_a_variant_is_not_judged_against_the_claims(study):
    variant = study.varied(classifier="nearest")
    assert claims(variant)["reproduced"].isna().all()
