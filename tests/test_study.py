"""The resample loop and the result cache."""

import ast
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from support import ROOT, SMALL, featurebook, small_study, waves, write_table

from helpers import cache, evaluation, experiments, models
from helpers.cache import Cache

SERIES, CLASSES = waves([16, 16], noise=1.5)


@pytest.fixture
def fits(monkeypatch):
    """The tasks that were really fitted."""
    done, real = [], evaluation.fit_and_predict
    monkeypatch.setattr(evaluation, "fit_and_predict", lambda task: done.append(task) or real(task))
    return done


def scores(folder, series=SERIES, classes=CLASSES, **options):
    return small_study(series, classes, cache=Cache(folder), **options).scores(["pca_forest"])


def test_results_do_not_depend_on_the_number_of_processes(tmp_path):
    one, two = (
        small_study(SERIES, CLASSES, cache=Cache(tmp_path / str(jobs)), jobs=jobs)
        for jobs in (1, 2)
    )
    pd.testing.assert_frame_equal(one.scores(experiments.MODELS), two.scores(experiments.MODELS))


def test_your_own_estimator_gets_the_same_resamples():
    study = small_study(SERIES, CLASSES)
    own = study.evaluate(models.stump(), name="stump")
    pd.testing.assert_frame_equal(own, study.scores(["stump"]))


def test_a_stored_result_is_reused(tmp_path, fits):
    pd.testing.assert_frame_equal(scores(tmp_path), scores(tmp_path))
    assert len(fits) == SMALL.resamples


@pytest.mark.parametrize(
    "change",
    [
        {"series": SERIES + np.eye(*SERIES.shape) * 1e-9},
        {"classes": np.roll(CLASSES, 2)},
        {"is_train": np.arange(32) % 2 == 1},
        {"groups": np.arange(32) % 8},
        {"settings": replace(SMALL, method=replace(SMALL.method, variance=0.9))},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_change_of_data_or_settings_is_recomputed(tmp_path, fits, change):
    scores(tmp_path)
    scores(tmp_path, **change)
    assert len(fits) == 2 * SMALL.resamples


def test_a_change_of_library_is_recomputed(tmp_path, fits, monkeypatch):
    scores(tmp_path)
    monkeypatch.setattr(cache, "library_versions", lambda: {"numpy": "99"})
    monkeypatch.setattr(cache, "_software", cache._software.__wrapped__)
    scores(tmp_path)
    assert len(fits) == 2 * SMALL.resamples


def test_a_change_of_code_is_recomputed(tmp_path):
    shutil.copytree(ROOT / "helpers", tmp_path / "helpers")
    table = write_table(tmp_path / "data.csv", *waves([24, 8]))

    def accuracy():
        featurebook("evaluate", table, "--models=majority", "--jobs=1", "--out=.", cwd=tmp_path)
        return pd.read_csv(tmp_path / "means.csv")["accuracy"].item()

    before = accuracy()
    source = tmp_path / "helpers/models/__init__.py"
    source.write_text(source.read_text().replace('"most_frequent"', '"constant", constant=1'))
    assert accuracy() == pytest.approx(1 - before)


def test_nothing_is_stored_once_the_code_has_changed_under_a_run(tmp_path, monkeypatch):
    store = Cache(tmp_path)
    monkeypatch.setattr(cache, "code_checksum", lambda: "edited")
    store.write(("key",), 1)
    assert store.read(("key",)) is None


def test_keyed_code_imports_no_unkeyed_code():
    """Otherwise an edit could change a result and leave its key alone."""
    package = ROOT / "helpers"
    for path in package.rglob("*.py"):
        layer = path.relative_to(package).parts[0].removesuffix(".py")
        if layer in {*cache.UNKEYED, "__main__"}:
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("helpers"):
                names = node.module.split(".")[1:2] or [alias.name for alias in node.names]
                assert not set(names) & (cache.UNKEYED - {"data"}), path


def test_an_interrupted_run_resumes(tmp_path, fits, monkeypatch):
    counting = evaluation.fit_and_predict

    def stop_at_the_third(task):
        if len(fits) == 2:
            raise KeyboardInterrupt
        return counting(task)

    with monkeypatch.context() as patch:
        patch.setattr(evaluation, "fit_and_predict", stop_at_the_third)
        with pytest.raises(KeyboardInterrupt):
            scores(tmp_path)
    assert len(scores(tmp_path)) == len(fits) == SMALL.resamples


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:-9] + b"x" * 9])
def test_a_damaged_entry_is_recomputed(tmp_path, fits, damage):
    expected = scores(tmp_path)
    for path in tmp_path.rglob("*.pickle"):
        path.write_bytes(damage(path.read_bytes()))
    pd.testing.assert_frame_equal(scores(tmp_path), expected)
    assert len(fits) == 2 * SMALL.resamples


def test_two_runs_at_once_agree(tmp_path):
    def run(out):
        arguments = ("GunPoint", "--models=stump", "--resamples=5", "--jobs=1", "--out", out)
        assert featurebook("evaluate", *arguments, FEATUREBOOK_CACHE=tmp_path).returncode == 0
        return (out / "scores.csv").read_text()

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(run, [tmp_path / "a", tmp_path / "b"])
    assert first == second == run(tmp_path / "c")


def test_series_too_short_for_features_are_kept():
    series = [one[: 4 if row == 3 else None] for row, one in enumerate(SERIES)]
    study = small_study(series, CLASSES)
    assert study.features().isna().all(axis=1).tolist() == [row == 3 for row in range(32)]
    assert study.scores(["feature_forest"])["n_test"].eq(16).all()


def test_the_stream_labels_every_point_and_its_forest_beats_chance():
    study = small_study(*waves([60, 20], noise=0.1))
    stream = study.stream()
    assert stream.truth.sum() == 10 * 40
    assert {len(one) for one in (stream.signal, *stream.detections.values())} == {40 * 40}
    assert np.mean(stream.detections["Feature forest"] == stream.truth) > 0.85
