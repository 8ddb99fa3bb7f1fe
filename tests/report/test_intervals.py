import numpy as np
import pytest
from scipy.stats import binomtest

from benchmarks.coverage import SETTINGS, rates
from helpers.report.choice import FULL, SHORT, answerers, recommend
from helpers.report.intervals import Design

ALONE = Design(np.arange(300) % 2, np.arange(300))


@pytest.mark.parametrize("name", SETTINGS)
def test_intervals_hold_the_truth(name):
    found = rates(SETTINGS[name], 150)
    assert found["covered"] >= 0.91  # 95%, less two standard errors of so few runs
    assert found["too high"] <= 0.05


def test_without_groups_it_is_the_exact_binomial_interval_for_two_thirds_of_the_series():
    exact = binomtest(160, 200).proportion_ci()
    assert ALONE.score(np.arange(300) >= 60) == pytest.approx((0.8, *exact), abs=1e-3)


def test_a_perfect_score_on_few_groups_is_no_certainty():
    hits, rows = np.ones(400, bool), np.arange(400)
    mixed, pure = (Design(codes, rows // 100).score(hits) for codes in (rows % 2, rows // 200))
    assert pure.low < 0.5 < mixed.low < 0.75 and mixed.high == 1


def test_the_full_ledger_must_be_clearly_better():
    rows = np.arange(300)
    assert recommend({SHORT: rows >= 60, FULL: rows >= 30}, ALONE) == FULL
    assert recommend({SHORT: rows >= 32, FULL: rows >= 30}, ALONE) == SHORT
    one_group_differs = Design(rows % 2, rows // 60)
    assert recommend({SHORT: rows >= 60, FULL: rows >= 30}, one_group_differs) == SHORT


def test_choosing_between_equal_ledgers_does_not_raise_the_headline():
    generator, folds, excess = np.random.default_rng(0), np.arange(300) // 60, []
    for _ in range(200):
        hits = {name: generator.random(300) < 0.7 for name in (SHORT, FULL)}
        headline = np.where(answerers(hits, ALONE, folds) == FULL, hits[FULL], hits[SHORT]).mean()
        assert headline <= hits[recommend(hits, ALONE)].mean()
        excess.append(headline - np.mean(list(hits.values())))
    assert np.mean(excess) < 0.003


def test_a_lead_that_rests_on_one_fold_is_discounted():
    rows = np.arange(300)
    hits = {SHORT: rows >= 30, FULL: rows >= 0}
    assert recommend(hits, ALONE) == FULL
    assert set(answerers(hits, ALONE, rows // 60)[:60]) == {SHORT}
