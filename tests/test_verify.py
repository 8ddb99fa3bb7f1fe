"""`featurebook verify`, on honest and edited results."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
from support import ROOT, featurebook

from helpers import data
from helpers.book import verification
from helpers.book.saved import read_saved
from helpers.book.score_files import result_tables, write_description
from helpers.cli import main
from helpers.evaluation.metrics import overall_scores
from helpers.export import write_csv
from helpers.settings import QUICK
from helpers.study import Study

CHECK = ("verify", "--models=pca_forest", "--jobs=1")
RELEASED = ROOT / "tests/fixtures/results-format-1"  # `render GunPoint --quick` at 6ee2c52


@pytest.fixture(scope="module")
def study():
    return Study(data.load("GunPoint"), QUICK, jobs=1)


@pytest.fixture
def results(study, tmp_path):
    for name, table in result_tables(study, ["published", "pca_forest"]).items():
        write_csv(table, tmp_path / "results" / f"{name}.csv")
    write_description(tmp_path / "results", study, "GunPoint", {})
    return tmp_path / "results"


def test_honest_results_pass_without_the_cache(results, tmp_path):
    result = featurebook(*CHECK, cwd=tmp_path, FEATUREBOOK_CACHE=tmp_path / "cache")
    assert result.returncode == 0, result.stdout
    assert "identical" in result.stdout
    assert not (tmp_path / "cache").exists()


@pytest.mark.slow
def test_changed_code_fails(results, tmp_path):
    source = shutil.copytree(ROOT / "helpers", tmp_path / "helpers") / "models/pipelines.py"
    source.write_text(source.read_text().replace("method.variance", "1"))
    result = featurebook(*CHECK, cwd=tmp_path)
    assert result.returncode == 1
    assert "MISMATCH" in result.stdout


EDITS = {
    "resample": lambda table: table.drop(table.index[table["model"] == "pca_forest"][-1]),
    "accuracy": lambda table: table.assign(accuracy=table["accuracy"] + 0.001),
    "balanced_accuracy": lambda table: table.assign(balanced_accuracy=1),
    "macro_f1": lambda table: table.assign(macro_f1=table["macro_f1"] + 0.003),
    "errors": lambda table: table.assign(errors=table["errors"] - 1),
    "n_test": lambda table: table.assign(errors=2 * table["errors"], n_test=2 * table["n_test"]),
    "repeated": lambda table: pd.concat([table, table]),
}


@pytest.mark.parametrize("name", ["scores", "noise"])
@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_to_any_column_fails(study, results, name, edit):
    path = results / f"{name}.csv"
    EDITS[edit](pd.read_csv(path)).to_csv(path, index=False)
    assert not verification.verify(study, read_saved(results), ["pca_forest"]).passed


def test_scores_of_another_archive_dataset_fail(study, results):
    path = results / "scores.csv"
    path.write_text(path.read_text().replace("GunPoint", "Coffee"))
    assert not verification.verify(study, read_saved(results), ["pca_forest"]).passed


@pytest.mark.parametrize(("times", "passes"), [(1, True), (2, True), (21, False)])
def test_near_perfect_scores_are_judged_by_their_errors(times, passes):
    truth = np.repeat([0, 1], [5499, 665])

    def table(errors):
        answers = (np.where(np.arange(len(truth)) < count, 1, truth) for count in errors)
        rows = pd.DataFrame(overall_scores(truth, predicted) for predicted in answers)
        return rows.assign(model="forest", resample=range(len(errors)))

    errors = np.repeat([1, 0], [8, 22])
    report = verification.compare_scores(table(times * errors[::-1]), table(errors), ["model"])
    assert report["status"].item().startswith("MISMATCH") != passes


def test_a_folder_of_the_first_release_is_read_whole_and_verified(study):
    saved = read_saved(RELEASED)
    assert set(saved.models) == set(saved.tables["scores"]["model"])
    assert saved.settings == QUICK
    # The networks are left out: on 150 test series, another processor can move them too far.
    assert verification.verify(
        study, saved, ["published", "feature_forest", "stump", "shuffled"]
    ).passed


def test_results_that_are_missing_or_too_new_are_refused(results, tmp_path, capsys):
    (empty := tmp_path / "empty").mkdir()
    assert main([*CHECK, "--results", str(empty)]) == 1
    assert "scores.csv" in capsys.readouterr().err
    (results / "run.json").write_text(json.dumps({"format": 99}))
    assert main([*CHECK, "--results", str(results)]) == 1
    assert "newer featurebook" in capsys.readouterr().err
