import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from helpers import inference
from helpers.evaluation import metrics
from helpers.summaries.importance import match_components, rank_counts


@pytest.mark.parametrize("seed", range(20))
def test_scores_agree_with_scikit_learn(seed):
    generator = np.random.default_rng(seed)
    n_classes = 2 + seed
    truth = np.r_[np.arange(n_classes), generator.integers(0, n_classes, 50)]
    predicted = np.where(generator.random(len(truth)) < 0.6, truth, 0)
    scores = metrics.overall_scores(truth, predicted)
    assert scores["accuracy"] == pytest.approx(sk.accuracy_score(truth, predicted))
    assert scores["balanced_accuracy"] == pytest.approx(
        sk.balanced_accuracy_score(truth, predicted)
    )
    assert scores["macro_f1"] == pytest.approx(sk.f1_score(truth, predicted, average="macro"))
    ours = metrics.class_scores(metrics.confusion_matrix(truth, predicted, n_classes))
    theirs = sk.precision_recall_fscore_support(truth, predicted, zero_division=np.nan)
    np.testing.assert_allclose(list(ours.values()), theirs[:3])


def test_corrected_test_on_a_worked_case():
    # Mean 2 and variance 1, so the standard error is sqrt(1/3 + 2/3) = 1 and t = 2.
    test = inference.corrected_test(np.array([1.0, 2.0, 3.0]), n_train=3, n_test=2)
    assert test.p == pytest.approx(1 - 2 / np.sqrt(6))
    assert (test.low, test.high) == pytest.approx((2 - 4.30265, 2 + 4.30265), abs=1e-4)
    assert test[-3:] == (3, 0, 0)


@pytest.mark.parametrize("seed", range(10))
def test_the_correction_only_widens_the_ordinary_test(seed):
    differences = np.random.default_rng(seed).normal(0.3, 1, 12)
    ordinary = stats.ttest_1samp(differences, 0).pvalue
    endless = inference.corrected_test(differences, n_train=10**15, n_test=100)
    assert endless.p == pytest.approx(ordinary)
    assert inference.corrected_test(differences, n_train=900, n_test=100).p > ordinary


def test_the_same_margin_every_time_is_judged_by_its_size_in_series():
    def p(margin, resamples):
        return inference.corrected_test(np.full(resamples, margin), n_train=70, n_test=30).p

    assert p(0, 30) == 1
    assert p(0.5, 30) < 1e-9
    assert p(-0.5, 3) < 0.001
    assert p(1 / 30, 2) > 0.05  # One series, twice, shows little.


@pytest.mark.parametrize("seed", range(10))
def test_holm_agrees_with_statsmodels(seed):
    p = np.random.default_rng(seed).random(7) ** 3
    np.testing.assert_allclose(inference.holm(p), multipletests(p, method="holm")[1])


def test_components_are_matched_whatever_their_order_and_sign():
    reference = pd.DataFrame(np.eye(4)[:, :3], list("abcd"), ["PC1", "PC2", "PC3"])
    refitted = pd.DataFrame({"PC1": [0, -1, 0], "PC2": [0.96, 0, 0.28], "PC3": [-0.28, 0, 0.96]})
    matches = match_components(refitted.set_axis(list("abd")), reference)
    assert matches.to_dict() == {"PC1": "PC2", "PC2": "PC1"}


def test_rank_counts():
    counts = rank_counts(pd.DataFrame({"PC1": [0.9, 0.8, 0.1], "PC2": [0.1, 0.2, 0.9]}))
    assert counts.to_numpy().tolist() == [[2, 1], [1, 2]]


@pytest.mark.parametrize("seed", range(10))
def test_the_exact_test_agrees_with_statsmodels(seed):
    first, second = np.random.default_rng(seed).random((2, 60)) < [[0.8], [0.6]]
    expected = mcnemar(pd.crosstab(first, second), exact=True).pvalue
    assert inference.exact_test(first, second).p == pytest.approx(expected)


def test_the_exact_test_counts_a_group_once():
    always, never = np.ones(40, dtype=bool), np.zeros(40, dtype=bool)
    assert inference.exact_test(always, never, np.arange(40) % 2) == (2, 0, 0.5)
    assert inference.exact_test(always, always) == (0, 0, 1)
