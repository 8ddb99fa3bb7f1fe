"""The stored archive run is what today's code computes."""

from importlib.resources import files

import pytest

from helpers import data, published
from helpers.settings import Settings
from helpers.study import Study


@pytest.mark.parametrize("model", ["ledger", "short_ledger"])
@pytest.mark.parametrize("name", ["ArrowHead", "GunPoint", "ItalyPowerDemand"])
def test_entries_are_recomputed(name, model, monkeypatch):
    """aeon ships these datasets. Another processor's rounding may change a few predictions."""
    monkeypatch.setenv("FEATUREBOOK_DATA", str(files("aeon") / "datasets" / "data"))
    dataset = data.load(name)
    found = Study(dataset, Settings.with_resamples(2), jobs=1).scores([model])
    stored = published.archive_scores().query("dataset == @name and model == @model")
    assert found["accuracy"].tolist() == pytest.approx(stored["accuracy"][:2].tolist(), abs=0.012)
