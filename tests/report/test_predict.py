import html
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from support import waves

from helpers import deployment
from helpers.deployment.logs import event_scores


def long_table(series, labels, channels):
    frames = (
        pd.DataFrame(one.T, columns=channels).assign(run=f"r{n}", clock=range(40), state=label)
        for n, (one, label) in enumerate(zip(series, labels, strict=True))
    )
    return pd.concat(frames)


def write_log(path, states, seed):
    """A log that spends 100 rows in each state in turn, with a faster wave in a fault."""
    states = np.repeat(states, 100)
    values = np.sin(np.cumsum(np.where(states == "fault", 1.2, 0.3)))
    values += np.random.default_rng(seed).normal(0, 0.1, len(states))
    pd.DataFrame({"time": range(len(states)), "x": values, "state": states}).to_csv(
        path, index=False
    )
    return path


def test_answers_are_the_same_with_and_without_labels(run, fitted, tmp_path):
    _, said = run("predict", fitted / "model", fitted / "new.csv", "--out", tmp_path / "a.csv")
    assert "Accuracy 100.0% (32 of 32 series)" in said
    _, said = run(
        "predict", fitted / "model", fitted / "unlabelled.csv", "--out", tmp_path / "b.csv"
    )
    assert "Accuracy" not in said
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    answers = pd.read_csv(tmp_path / "a.csv")
    assert list(answers) == [
        *("id", "predicted", "probability", "unfamiliar", "probability_=fault", "probability_ok")
    ]
    assert answers["predicted"].tolist() == ["ok"] * 20 + ["'=fault"] * 12
    np.testing.assert_allclose(answers.iloc[:, 4:].sum(axis=1), 1, atol=1e-5)


def test_odd_series_are_counted_and_explained(run, fitted, tmp_path):
    table = pd.read_csv(fitted / "unlabelled.csv").head(3)
    table.iloc[1] /= 10
    table.iloc[2] = np.random.default_rng(0).normal(0, 0.7, 40)
    table.assign(id=["<i>a</i>", "b", "c"]).to_csv(tmp_path / "odd.csv", index=False)
    outputs = "--out", tmp_path / "out.csv", "--explain", tmp_path / "why.html"
    _, said = run("predict", fitted / "model", tmp_path / "odd.csv", *outputs)
    assert "2 of 3 series unfamiliar" in said
    assert pd.read_csv(tmp_path / "out.csv")["unfamiliar"].tolist() == [False, True, True]
    page = (tmp_path / "why.html").read_text(encoding="utf-8")
    assert (page.count("data:image/png"), page.count("Unfamiliar:")) == (3, 2)
    assert "<i>a" not in page and "Series <i>a</i>" in html.unescape(page)
    meanings = deployment.load(fitted / "model").classifier.describe()["meaning"]
    assert any(meaning[1:] in page for meaning in meanings)
    assert run("predict", fitted / "model", tmp_path / "odd.csv", *outputs)[0] == 0


def test_channels_are_matched_by_name_down_to_one_recording(run, tmp_path):
    (signal, classes), (noise, _) = waves([6, 6], noise=0.2), waves([12], noise=3)
    table = long_table(np.stack([noise, signal], axis=1), classes, ["hum", "flow"])
    table.to_csv(tmp_path / "train.csv", index=False)
    model, new, out = tmp_path / "model", tmp_path / "new.csv", tmp_path / "out.csv"
    how = "--id=run", "--time=clock", "--label=state"
    assert run("fit", tmp_path / "train.csv", *how, "--size=3", "--out", model)[0] == 0
    assert "(12 of 12 series)" in run("predict", model, tmp_path / "train.csv", "--out", out)[1]
    expected = pd.read_csv(out).iloc[-1, 1:].tolist()

    one = pd.DataFrame({"Hum": noise[-1], "extra": noise[0], "flow": signal[-1]})
    one.to_csv(new, index=False)
    assert run("predict", model, new, "--out", out)[0] == 0
    assert pd.read_csv(out).iloc[:, 1:].to_numpy().tolist() == [expected]
    one.drop(columns="flow").to_csv(new, index=False)
    status, said = run("predict", model, new, "--out", out)
    assert status == 1 and "needs channel 'flow'" in said


def test_a_log_is_labelled_along_its_length(run, tmp_path):
    train = write_log(tmp_path / "train.csv", ["ok", "ok", "ok", "fault", "fault"], 0)
    log = write_log(tmp_path / "new.csv", ["ok", "fault", "ok", "fault", "ok"], 1)
    model, out, rows = tmp_path / "model", tmp_path / "out.csv", tmp_path / "rows.csv"
    run("fit", train, "--label=state", "--window=20", "--step=10", "--size=3", "--out", model)
    status, said = run("predict", model, log, "--out", out, "--rows", rows, "--positive", "Fault")
    assert status == 0
    assert pd.read_csv(out)[["start", "end"]].iloc[[0, -1]].values.tolist() == [[0, 19], [480, 499]]
    detected, truth = (
        pd.read_csv(rows)["predicted"] == "fault",
        pd.read_csv(log)["state"] == "fault",
    )
    assert (detected == truth).mean() > 0.9
    scores = {line.split()[1]: line.split()[2:5] for line in said.splitlines() if line[:3] == "by "}
    counts = [(detected & truth).sum(), (detected & ~truth).sum(), (~detected & truth).sum()]
    assert scores["point"] == list(map(str, counts))
    assert scores["overlap"] == ["2", "0", "0"] and scores["segment"][0] == "2"
    assert "is none of" in run("predict", model, log, "--out", out, "--positive", "x")[1]

    cut = pd.DataFrame(pd.read_csv(log)["x"].to_numpy().reshape(-1, 20)).add_prefix("t")
    cut.to_csv(tmp_path / "cut.csv", index=False)
    assert run("predict", model, tmp_path / "cut.csv", "--out", out)[0] == 0
    assert len(pd.read_csv(out)) == 25


def test_no_event_spans_a_break_or_unlabelled_rows():
    truth, detected = np.array([1, 1, 1, 1, 0, 1]), np.array([1, 0, 0, 0, 1, 0])
    labelled = np.array([1, 1, 1, 1, 0, 1], bool)
    overlap = event_scores(truth, detected, np.array([0, 0, 1, 1, 1, 1]), labelled)["overlap"]
    assert (overlap.tp, overlap.fp, overlap.fn) == (1, 0, 2)


def test_no_command_replaces_a_file_of_the_users(run, fitted, tmp_path):
    mine, model, new = tmp_path / "mine.csv", fitted / "model", fitted / "new.csv"
    mine.write_text("my notes")
    before = {path: path.read_bytes() for path in (mine, model, new)}
    for arguments in (
        *(["predict", model, new, "--out", path] for path in (*before, tmp_path)),
        ["predict", model, new, "--out", tmp_path / "out.csv", "--explain", mine],
        ["predict", model, new, "--out", tmp_path / "out", "--explain", tmp_path / "out"],
        *(["fit", new, "--out", path] for path in (mine, new)),
    ):
        assert run(*arguments)[0] == 1
    assert {path: path.read_bytes() for path in before} == before
    assert list(tmp_path.iterdir()) == [mine]


def test_memory_does_not_grow_with_features_times_series(fitted):
    model = deployment.load(fitted / "model")
    recordings, peaks = model.read(fitted / "unlabelled.csv"), []
    model.predict(recordings)
    for copies in (10, 40):
        series = list(recordings.series) * copies
        tracemalloc.start()
        model.predict(series)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert (peaks[1] - peaks[0]) / (30 * len(recordings.series)) < 500  # bytes a series


@pytest.mark.slow
def test_predict_loads_no_heavy_library(fitted, tmp_path):
    arguments = ["predict", f"{fitted}/model", f"{fitted}/new.csv", f"--out={tmp_path}/out.csv"]
    code = f"import sys, helpers.cli as c; assert c.main({arguments}) == 0; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"torch", "sklearn", "sklearnex", "aeon", "matplotlib", "helpers.study"}
