import re

import numpy as np
import pytest
from support import ROOT

from helpers.errors import InputError
from helpers.models import LedgerClassifier


@pytest.mark.parametrize("length", [3, 120, 301])
def test_the_parts_add_up(model, length):
    series = np.random.default_rng(length).normal(size=(3, length))
    told = model.explain(series)
    assert told.label == model.predict([series])[0] != told.rival
    assert told.margin == pytest.approx(abs(model.decision_function([series])[0]), abs=1e-12)
    assert told.over_time.shape == series.shape
    for total in (told.entries["contribution"].sum(), told.whole + told.over_time.sum()):
        assert total == pytest.approx(told.margin - told.baseline, abs=1e-9)


def test_the_rival_is_the_runner_up(waves):
    X, y = waves(30, 0)
    model = LedgerClassifier(10).fit(X, np.array(["a", "b", "c"])[y])
    told, [probabilities] = model.explain(X[0]), model.predict_proba(X[:1])
    *_, second, first = probabilities.argsort()
    assert [told.label, told.rival] == model.classes_[[first, second]].tolist()
    assert told.margin == pytest.approx(np.log(probabilities[first] / probabilities[second]))


def test_the_peak_lands_on_a_planted_pattern(model, planted):
    X, y, starts = planted(60, 1)
    hits = []
    for series, start in zip(X[y == 1], starts[y == 1], strict=True):
        channel, step = divmod(model.explain(series).over_time.argmax(), series.shape[1])
        hits.append(channel == 1 and start <= step < start + 20)
    assert np.mean(hits) >= 0.8


def test_erasing_the_most_evidence_hurts_more_than_erasing_at_random(model, planted):
    X, y, _ = planted(40, 2)
    X, generator = X[y == 1], np.random.default_rng(0)
    aimed, blind = X.copy(), X.copy()
    for row, series in enumerate(X):
        stretches = model.explain(series).over_time.reshape(-1, 10).sum(axis=1)
        aimed[row].reshape(-1, 10)[stretches.argsort()[-3:]] = 0
        blind[row].reshape(-1, 10)[generator.choice(len(stretches), 3, replace=False)] = 0
    assert (model.decision_function(aimed) < model.decision_function(blind)).mean() >= 0.9
    assert model.predict(aimed).mean() < 0.5 < model.predict(blind).mean()


def test_every_feature_has_a_name_and_a_sentence(model):
    table = model.describe()
    assert table["feature"].is_unique
    assert table["importance"].sum() == pytest.approx(1)
    assert table["channel"].iloc[0] == "y"
    for row in table.dropna().itertuples():
        origin = f"steps {row.first_step} to {row.last_step} of series run {row.source}"
        assert row.meaning.endswith(f"{origin}, in {row.channel}")


def test_an_interval_is_what_its_sentence_says_in_the_users_units():
    y = np.arange(20) % 2
    X = 500 + 20 * np.random.default_rng(0).normal(size=(20, 64)) + 100 * y[:, None]
    model = LedgerClassifier().fit(X, y)
    entry = (
        model.explain(X[0]).entries.set_index("meaning").loc["the lowest value in steps 16 to 31"]
    )
    assert entry["value"] == pytest.approx(X[0, 16:32].min())
    assert model.locate(entry["feature"], X[0]).steps == (16, 31)


def test_a_snippet_is_located_on_its_own_source(both, planted):
    model, X = both["full"], planted(60, 0)[0]
    table = model.describe().query("family == 'snippet shape' and feature.str.contains('closest')")
    for row in table.head(5).itertuples():
        found = model.locate(row.feature, X[row.source])
        assert found.steps == (row.first_step, row.last_step)
        assert found.window == pytest.approx(found.snippet, abs=1e-4)
        assert found.overlay.shape == found.at.shape
    with pytest.raises(InputError, match="no feature 'nothing'"):
        model.locate("nothing", X[0])


def test_the_manuals_example_runs(capsys):
    page = (ROOT / "docs/ledger.md").read_text(encoding="utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    assert capsys.readouterr().out.startswith("bump")
