"""The resample loop and the result cache."""

import errno
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import psutil
import pytest
from support import ROOT, SMALL, featurebook, small_study, waves, write_table

from helpers import models
from helpers.book import plan
from helpers.errors import InputError
from helpers.evaluation import loop
from helpers.features import extraction
from helpers.features.glossary import GLOSSARY
from helpers.models.registry import MODELS
from helpers.study import cache, inputs, sources
from helpers.study.cache import Cache, Entry, Key
from helpers.study.experiments import Experiment
from helpers.study.perturbations import Noise

SERIES, CLASSES = waves([16, 16], noise=1.5)


@pytest.fixture
def fits(monkeypatch):
    """The tasks that were really fitted."""
    done, real = [], loop.fit_and_predict
    monkeypatch.setattr(loop, "fit_and_predict", lambda task: done.append(task) or real(task))
    return done


def scores(folder, series=SERIES, classes=CLASSES, **options):
    return small_study(series, classes, cache=Cache(folder), **options).scores(["pca_forest"])


@pytest.mark.slow
def test_results_do_not_depend_on_the_number_of_processes(tmp_path):
    one, two = (
        small_study(SERIES, CLASSES, cache=Cache(tmp_path / str(jobs)), jobs=jobs)
        for jobs in (1, 2)
    )
    pd.testing.assert_frame_equal(one.scores(list(MODELS)), two.scores(list(MODELS)))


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
        {"settings": replace(SMALL, method=replace(SMALL.method, seed=1))},
        {"settings": replace(SMALL, method=replace(SMALL.method, trees=26))},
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
    monkeypatch.setattr(cache, "_platform", cache._platform.__wrapped__)
    scores(tmp_path)
    assert len(fits) == 2 * SMALL.resamples


@pytest.mark.slow
def test_a_change_of_code_is_recomputed(tmp_path):
    shutil.copytree(ROOT / "helpers", tmp_path / "helpers")
    table = write_table(tmp_path / "data.csv", *waves([24, 8]))

    def accuracy():
        featurebook("evaluate", table, "--models=majority", "--jobs=1", "--out=.", cwd=tmp_path)
        return pd.read_csv(tmp_path / "means.csv")["accuracy"].item()

    before = accuracy()
    source = tmp_path / "helpers/models/pipelines.py"
    source.write_text(source.read_text().replace('"most_frequent"', '"constant", constant=1'))
    assert accuracy() == pytest.approx(1 - before)


def test_nothing_is_stored_once_the_code_has_changed_under_a_run(tmp_path, monkeypatch):
    path, source = sources.snapshot()["helpers.errors"]
    monkeypatch.setitem(sources.snapshot(), "helpers.errors", (path, source + b"# as it was"))
    for code, kept in (("helpers.errors", False), ("helpers.inference", True)):
        Cache(tmp_path).write(Key((), (code,)), Entry(1, 0))
        assert bool(Cache(tmp_path).read(Key((), (code,)))) == kept


def test_a_new_threshold_recomputes_only_the_models_on_components(tmp_path, fits, monkeypatch):
    wanted = ["published", "pca_forest", "feature_forest", "stump", "perceptron"]
    small_study(SERIES, CLASSES, cache=Cache(tmp_path)).scores(wanted)
    fits.clear()
    monkeypatch.setattr(extraction, "extract", None)
    settings = replace(SMALL, method=replace(SMALL.method, variance=0.9))
    small_study(SERIES, CLASSES, cache=Cache(tmp_path), settings=settings).scores(wanted)
    assert len(fits) == 2 * SMALL.resamples


@pytest.mark.parametrize(
    ("module", "depends"),
    [
        ("helpers.neural.designs", {"mlp"}),
        ("helpers.models.forests", {"stump", "pca_forest"}),
        ("helpers.features.kats.stl", {"features", "mlp", "stump", "pca_forest"}),
        ("helpers.evaluation.grouping", {"features", "mlp", "stump", "pca_forest"}),
        ("helpers.prose", set()),
    ],
)
def test_a_result_is_keyed_on_the_code_that_makes_it(module, depends):
    study = small_study(SERIES, CLASSES)
    keys = {name: study._key(Experiment(name), 0) for name in ("mlp", "stump", "pca_forest")}
    keys["features"] = study.inputs.key("features")
    assert {name for name, key in keys.items() if module in sources.reachable(key.code)} == depends


def test_a_model_cannot_read_a_setting_that_its_key_lacks(monkeypatch):
    monkeypatch.setitem(MODELS, "pca_forest", replace(MODELS["pca_forest"], settings=("trees",)))
    with pytest.raises(AttributeError, match="variance"):
        small_study(SERIES, CLASSES).scores(["pca_forest"])


def test_scores_importances_and_the_noise_test_share_one_fit(tmp_path, fits):
    alone = Experiment("feature_forest")
    wanted = [alone, replace(alone, importances=True), replace(alone, tested_on=Noise(3.0))]
    together = small_study(SERIES, CLASSES, cache=Cache(tmp_path / "together"))
    together.compute(wanted)
    assert len(fits) == SMALL.resamples
    apart = small_study(SERIES, CLASSES, cache=Cache(tmp_path / "apart"))
    answers = [
        [[run.predicted.tolist() for run in study.runs(one)] for one in wanted]
        for study in (together, apart)
    ]
    assert answers[0] == answers[1]
    assert answers[0][0] != answers[0][2]


@pytest.mark.parametrize("kind", inputs.PER_SERIES)
def test_a_row_of_a_shared_input_depends_on_its_own_series_alone(kind):
    others = np.r_[SERIES[:1], 5 + 3 * SERIES[:0:-1]]
    first, second = (
        np.asarray(small_study(series, classes).inputs.prepared(kind))[0]
        for series, classes in ((SERIES, CLASSES), (others, CLASSES[::-1]))
    )
    np.testing.assert_equal(first, second)


def test_only_the_published_protocol_reads_anything_fitted_to_all_rows():
    pooled = [name for name, model in MODELS.items() if model.reads not in inputs.PER_SERIES]
    assert pooled == ["published"]


def test_the_reproduction_gets_its_64_columns_and_no_others(tmp_path, monkeypatch):
    real = extraction.extract
    monkeypatch.setattr(extraction, "extract", lambda *a, **k: real(*a, **k).assign(kats__new=1))
    study = small_study(SERIES, CLASSES, cache=Cache(tmp_path))
    assert list(study.inputs.prepared("features")) == list(GLOSSARY)
    assert [study.inputs.prepared(kind).shape[1] for kind in ("catch22", "Kats")] == [24, 40]


def test_there_are_fewer_resamples_where_fewer_splits_exist():
    groups = np.arange(32) % 2
    study = small_study(SERIES, CLASSES, groups=groups)
    assert study.settings.resamples == study.settings.side_resamples == 2
    assert len(study.scores(["majority"])) == len(study.evaluate(models.stump(), resamples=9)) == 2
    with pytest.raises(InputError, match="only 2 distinct"):
        study.split(2)


def test_a_full_cache_costs_only_a_notice(tmp_path, monkeypatch, capsys, fits):
    def full(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    expected = scores(tmp_path / "roomy")
    monkeypatch.setattr(cache, "replacing", full)
    pd.testing.assert_frame_equal(scores(tmp_path / "full"), expected)
    assert capsys.readouterr().err.count("No space left on device") == 1
    assert len(fits) == 2 * SMALL.resamples


def test_a_cache_that_cannot_be_made_costs_only_a_notice(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert len(scores(tmp_path / "file" / "cache")) == SMALL.resamples
    assert "Carrying on" in capsys.readouterr().err


@pytest.mark.slow
def test_workers_end_when_their_parent_is_killed():
    code = (
        "import os, time; from joblib import delayed; from helpers.system.workers import pool\n"
        "def work(): os.write(1, b'%d\\n' % os.getpid()); time.sleep(100)\n"
        "pool(2)(delayed(work)() for _ in range(2))"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        workers = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        parent.kill()

    def running(worker):
        try:
            return worker.wait(2) is not None
        except psutil.TimeoutExpired:
            return worker.status() != psutil.STATUS_ZOMBIE  # ended, but nothing has reaped it

    assert all(any(not running(worker) for _ in range(10)) for worker in workers)


def test_an_interrupted_run_resumes(tmp_path, fits, monkeypatch):
    counting = loop.fit_and_predict

    def stop_at_the_third(task):
        if len(fits) == 2:
            raise KeyboardInterrupt
        return counting(task)

    with monkeypatch.context() as patch:
        patch.setattr(loop, "fit_and_predict", stop_at_the_third)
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


@pytest.mark.slow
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
    stream = plan.stream(study)
    assert stream.truth.sum() == 10 * 40
    assert {len(one) for one in (stream.signal, *stream.detections.values())} == {40 * 40}
    assert np.mean(stream.detections["Feature forest"] == stream.truth) > 0.85
