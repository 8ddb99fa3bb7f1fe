"""The summaries, on predictions that are few enough to work out by hand."""

import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from helpers import published
from helpers.evaluation.resampling import Split
from helpers.evaluation.run import Run
from helpers.models import LedgerClassifier
from helpers.settings import Settings
from helpers.summaries import archive, importance, ledger, scores


def study_of(runs):
    """A stand-in with 15 training and 10 test series, and three resamples."""
    return SimpleNamespace(
        runs=lambda experiment: runs[getattr(experiment, "model", experiment)],
        split=lambda number: Split(np.arange(15), np.arange(15, 25)),
        dataset=SimpleNamespace(name="Toy", from_archive=True),
        settings=Settings.with_resamples(3),
    )


def right(*counts):
    return [Run(np.ones(10), np.arange(10) < count, {}, 0, 0) for count in counts]


def test_paired():
    study = study_of({"a": right(7, 8, 9), "b": right(6, 6, 6), "c": right(8, 7)})
    table = scores.paired(study, [("a", "b"), ("a", "c")])
    # Differences of 0.1, 0.2 and 0.3: the standard error is 0.1 * sqrt(1/3 + 10/15) = 0.1.
    first, p = table.loc["a", "b"], 2 * stats.t.sf(2, df=2)
    assert first[["difference", "p", "p_holm"]].tolist() == pytest.approx([0.2, p, 2 * p])
    assert first[["low", "high"]].tolist() == pytest.approx([0.2 - 0.43027, 0.2 + 0.43027], 1e-4)
    assert first[["wins", "ties", "losses", "significant"]].tolist() == [3, 0, 0, False]
    # Only the two resamples that both have count, and no interval goes past 1.
    second = table.loc["a", "c"]
    assert second[["wins", "losses", "low", "high", "p"]].tolist() == pytest.approx(
        [1, 1, -1, 1, 1]
    )


def test_against_bakeoff(monkeypatch):
    theirs = {
        "far worse": [0.1, 0.2, 0.3, 1],
        "worse": [0.9, 0.5, 0.9, 1],
        "level, but rounded": [0.899999, 0.8, 0.7, 1],
        "better": [0.8, 0.8, 1, 0],
    }
    monkeypatch.setattr(published, "bakeoff", lambda name: pd.DataFrame(theirs).T)
    record = scores.against_bakeoff(study_of({"a": right(7, 8, 9)}), ["a"]).loc["a"]
    assert record.to_dict() == {"ahead": 2, "level": 1, "behind": 1, "significant": 1}


def test_feature_importances():
    def run(names, gini, permutation, loadings=None):
        table = pd.DataFrame({"gini": gini, "permutation": permutation}, index=names)
        return Run(np.ones(1), np.ones(1), {"importance": table, "loadings": loadings}, 0, 0)

    turned = pd.DataFrame({"PC1": [0.6, -0.8], "PC2": [0.8, 0.6]}, index=["x", "y"])
    runs = {
        # The second resample dropped y, which counts as no importance there.
        "feature_forest": [run(["x", "y"], [0.2, 0.8], [0, 0.4]), run(["x"], [1.0], [0.1])],
        "pca_forest": [
            run(["PC1", "PC2"], [0.75, 0.25], [0, 0], turned),
            run(["PC1"], [1.0], [0], pd.DataFrame({"PC1": [-1.0]}, index=["x"])),
        ],
    }
    table = importance.feature_importances(study_of(runs))
    assert list(table.index) == ["x", "y"]
    # Through the components, x gets 0.36 * 0.75 + 0.64 * 0.25 = 0.43, and then all.
    np.testing.assert_allclose(table, [[0.6, 0.05, 0.715], [0.4, 0.2, 0.285]])


def test_head_to_head_skips_datasets_that_a_rival_lacks():
    means = pd.DataFrame({"ours": [0.9, 0.1 + 0.2, 0.5, 0.5], "theirs": [0.8, 0.3, 0.7, np.nan]})
    record = archive.head_to_head(means, "ours").loc["theirs"]
    assert record.tolist() == pytest.approx([3, 1, 1, 1, 0])


def test_standings_keep_the_design_and_confirmation_sets_apart():
    means = pd.DataFrame({"a": [0.2, 0.4, 0.9], "b": 0.6}, ["Beef", "GesturePebbleZ2", "GunPoint"])
    np.testing.assert_allclose(archive.standings(means), [[0.6, 0.6, 0.6], [0.3, 0.9, 0.5]])


def test_signed_rank_tests_are_exact_for_a_clean_sweep_and_adjusted():
    ours = np.linspace(0.5, 0.9, 6)
    means = pd.DataFrame({"ours": ours, "worse": ours * 0.9, "same": ours})
    tests = archive.signed_rank_tests(means, "ours")
    assert tests["p_holm"].tolist() == pytest.approx([2 * 2 / 2**6, 1])


def test_a_card_points_to_what_its_sentence_names():
    generator = np.random.default_rng(0)
    names = np.repeat(["quiet", "bump"], 20)
    series = generator.normal(0, 0.3, (40, 2, 60))
    series[20:, 1, 30:42] += 3 * np.hanning(12)
    model = LedgerClassifier(10, channels=["x", "y"], n_jobs=1).fit(series, names)
    found = ledger.cards(model, series, names, ["quiet", "bump"], 10)
    assert found[0].meaning.endswith("in y")
    for card in found:
        if steps := re.search(r"steps (\d+) to (\d+) of series (\d+), in (.)", card.meaning):
            first, last, row = map(int, steps.groups()[:3])
            expected = series[row, "xy".index(steps[4]), first : last + 1]
            assert card.magnified()[0][1].tolist() == expected.tolist()
    favoured = found[0].values[(names == "bump") == bool(found[0].favours)]
    assert (favoured.mean() > found[0].values.mean()) == found[0].when_high
    assert any(card.kind == "snippet" for card in found)
