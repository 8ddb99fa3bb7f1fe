"""The stored runs, against what today's code computes."""

import pandas as pd
import pytest

from benchmarks.audit_calibration import DIGITS, SEEDS, trial
from benchmarks.simulations import HONEST, PLANTED
from helpers import data, published
from helpers.audit import run_audit
from helpers.summaries import audit_runs

LOOKED_AT = [
    "Car",
    "CinCECGTorso",
    "DistalPhalanxOutlineAgeGroup",
    "DistalPhalanxTW",
    "FaceAll",
    "FacesUCR",
    "FordA",
    "MiddlePhalanxOutlineAgeGroup",
    "MiddlePhalanxTW",
    "MixedShapesRegularTrain",
    "MixedShapesSmallTrain",
    "NonInvasiveFetalECGThorax1",
    "NonInvasiveFetalECGThorax2",
    "ProximalPhalanxOutlineAgeGroup",
    "Wafer",
]


def test_the_calibration_meets_its_targets():
    counts = audit_runs.calibration()
    assert set(counts.loc["honest"].index) == set(HONEST)
    assert set(counts.loc["planted"].index) == set(PLANTED)
    rates = counts["raised"] / counts["datasets"]
    assert rates["honest"].mean() <= 0.05
    assert rates["planted"].mean() >= 0.95


def test_the_calibrations_errors_and_some_other_entries_recur():
    stored = published.audit_run("calibration").fillna({"raised": ""})
    erred = (stored["raised"] == "") == (stored["kind"] == "planted")
    chosen = pd.concat([stored[erred].head(3), stored[stored["seed"] == SEEDS[0]].iloc[::5]])
    for row in chosen.itertuples():
        assert trial(row.family, row.seed)["raised"] == row.raised


def assert_as_stored(dataset):
    stored, fresh = audit_runs.outcomes(dataset.name), run_audit(dataset).table()
    assert list(fresh["check"]) == list(stored.index)
    # The forest's scores differ between libraries. The other checks do not use it to judge.
    exact = ~fresh["check"].isin(["order", "noise", "duplicates"]).to_numpy()
    assert list(fresh["verdict"][exact]) == list(stored["verdict"][exact])
    assert list(fresh["forest"]) == pytest.approx(list(stored["forest"]), abs=0.05)
    if data.checksum(dataset)[:DIGITS] == stored["data_checksum"].iloc[0]:
        scores = list(stored["balanced_accuracy"][exact])
        assert list(fresh["balanced_accuracy"][exact]) == pytest.approx(scores, abs=0.005)


@pytest.mark.parametrize("name", ["GunPoint", "ArrowHead"])
def test_an_archive_entry_recurs(name):
    assert_as_stored(data.load(name))


def test_wafers_entry_recurs(wafer_folder):
    assert_as_stored(data.load("Wafer"))


def test_what_the_chapter_says_of_the_archive_holds():
    # The raw values behind each of these were looked at. Look before adding to the list.
    assert audit_runs.flagged() == LOOKED_AT
    counts = published.audit_run("distinct_values").groupby(["dataset", "label"])["distinct"]
    assert counts.max()["FordA", "-1"] < counts.min()["FordA", "1"]
    assert set(audit_runs.outcomes("FordB")["verdict"]) == {"clear"}
    assert audit_runs.outcomes("CinCECGTorso").loc["grid", "verdict"] == "shortcut"
    for name in set(LOOKED_AT) - {"Wafer", "FordA", "CinCECGTorso"}:
        check = "padding" if "Phalanx" in name else "interpolation"
        assert audit_runs.outcomes(name).loc[check, "verdict"] == "shortcut"
    ford_a, ford_b = (published.bakeoff(name).mean(axis=1) for name in ("FordA", "FordB"))
    assert ford_a["TSFresh"] > ford_a["HC2"] and ford_b["TSFresh"] < ford_b["HC2"]


def test_a_ranking_on_a_worked_case():
    means = pd.DataFrame(
        {"A": [1.0, 0.7, 0.7], "ledger": [0.5, 0.8, 0.8], "B": [0.5, 0.7, 0.7]}, ["x", "y", "z"]
    )
    found = audit_runs.ranking(["x", "elsewhere"], means)
    assert found.places.to_dict("list") == {"all": [1, 2, 3], "without": [2, 1, 2]}
    assert (found.datasets, found.removed, found.largest_move) == (3, 1, 1)
    assert (found.leaders("all"), found.leaders("without")) == (["A"], ["ledger"])
    assert list(found.ours.index) == ["ledger"]
