"""`features` and `evaluate`, as users call them."""

import csv
import errno
import sys

import numpy as np
import pandas as pd
import pytest
from support import featurebook, waves, write_table

from helpers.cli import main
from helpers.features import extract
from helpers.system import files

SERIES, CLASSES = waves([6, 6])


def run(*arguments):
    return main([*map(str, arguments), "--jobs=1"])


@pytest.fixture
def table(tmp_path):
    return write_table(tmp_path / "waves.csv", SERIES, np.array(["=1+1", "-1"])[CLASSES])


def test_features_are_written_exactly_and_labels_cannot_run(table, tmp_path):
    out = tmp_path / "new" / "features.csv"
    assert run("features", table, "--out", out) == 0
    written = pd.read_csv(out, float_precision="round_trip")
    assert list(written.columns[:3]) == ["id", "split", "label"]
    pd.testing.assert_frame_equal(
        written.iloc[:, 3:].astype(float), extract(SERIES), check_exact=True
    )
    assert {row["label"] for row in csv.DictReader(out.read_text().splitlines())} == {"'=1+1", "-1"}


def test_gaps_constant_series_and_duplicates_are_reported(tmp_path, capsys):
    series = SERIES.copy()
    series[0], series[1, 5], series[6:] = 1, np.nan, series[6]
    assert (
        run("features", write_table(tmp_path / "a.csv", series, CLASSES), "--out", tmp_path / "f")
        == 0
    )
    said = capsys.readouterr().err
    assert "1 missing value was interpolated" in said
    assert "missing for 1 series (id 1)" in said
    assert "2 test series also occur in the training set" in said


@pytest.mark.parametrize("command", ["features", "evaluate", "render"])
def test_a_refusal_is_one_line_and_leaves_no_output(command, tmp_path, capsys):
    path = write_table(tmp_path / "one.csv", SERIES, "same")
    assert run(command, path, "--out", tmp_path / "out") == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "one.csv" in line
    assert "two classes" in line
    assert not (tmp_path / "out").exists()


def test_features_will_not_overwrite_its_input(table):
    before = table.read_bytes()
    assert run("features", table, "--out", table) == 1
    assert table.read_bytes() == before


def test_evaluate_will_not_overwrite_a_strangers_file(table, tmp_path):
    (tmp_path / "means.csv").write_text("mine")
    assert run("evaluate", table, "--models=majority", "--out", tmp_path) == 1
    assert (tmp_path / "means.csv").read_text() == "mine"


def test_a_named_dataset_never_falls_back(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FEATUREBOOK_DATA", str(tmp_path))
    assert run("render", "Wafer", "--out", tmp_path / "book") == 1
    assert "GunPoint" not in capsys.readouterr().err


def test_render_says_how_to_get_quarto(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert run("render", "GunPoint", "--out", tmp_path / "book") == 1
    assert "quarto.org" in capsys.readouterr().err


def test_evaluate_goes_on_past_a_failure(table, tmp_path, capsys):
    datasets = ("GunPoint", tmp_path / "absent.csv", table)
    assert (
        run("evaluate", *datasets, "--models=stump,majority", "--resamples=2", "--out", tmp_path)
        == 1
    )
    assert "absent.csv" in capsys.readouterr().err.splitlines()[-1]
    scores = pd.read_csv(tmp_path / "scores.csv")
    assert scores.groupby("dataset").size().to_dict() == {"GunPoint": 4, "waves": 4}


@pytest.mark.slow
def test_a_dask_cluster_gives_identical_scores(tmp_path):
    from distributed import LocalCluster

    def evaluate(name, *more):
        arguments = ["GunPoint", "--models=published,pca_forest,mlp", "--resamples=3", *more]
        folder = tmp_path / name
        result = featurebook("evaluate", *arguments, "--out", folder, FEATUREBOOK_CACHE=folder)
        assert result.returncode == 0, result.stderr
        return (folder / "scores.csv").read_text()

    options = {"host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster:
        remote = evaluate("remote", "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 0
    assert remote == evaluate("local", "--jobs=1")


def test_the_scheduler_needs_its_extra(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert run("evaluate", "GunPoint", "--out", tmp_path, "--scheduler=tcp://127.0.0.1:9") == 1
    assert "pip install distributed" in capsys.readouterr().err


@pytest.mark.parametrize("command", [[], ["render"], ["features"], ["evaluate"], ["verify"]])
def test_help_has_examples(command, capsys):
    with pytest.raises(SystemExit):
        main([*command, "--help"])
    assert "examples:\n  featurebook" in capsys.readouterr().out


def test_evaluate_runs_the_published_protocol_only_when_it_is_named(table, tmp_path):
    assert run("evaluate", table, "--resamples=1", "--out", tmp_path) == 0
    models = set(pd.read_csv(tmp_path / "means.csv")["model"])
    assert "feature_forest" in models
    assert "published" not in models


@pytest.mark.parametrize("command", ["features", "evaluate", "render"])
def test_a_read_only_folder_is_refused_before_the_data_is_read(
    command, tmp_path, monkeypatch, capsys
):
    def refuse(dir):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(files.tempfile, "TemporaryFile", refuse)  # The superuser ignores modes.
    assert run(command, "absent.csv", "--out", tmp_path / "new" / "out") == 1
    assert f"Cannot write in {tmp_path}: Permission denied" in capsys.readouterr().err
