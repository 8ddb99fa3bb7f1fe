"""Running logs."""

import numpy as np
import pandas as pd
import pytest

from helpers.data import load, load_recordings, summary


def make_log(lengths=(25,) * 8):
    """Return runs of two labels in turn, two runs a user. The whole part of x is the row."""
    run = np.repeat(np.arange(len(lengths)), lengths)
    x = np.arange(len(run)) + np.random.default_rng(0).random(len(run)) / 2
    activity = np.where(run % 2, "sit", "walk")
    return pd.DataFrame(
        {"user": run // 2, "activity": activity, "time": np.arange(len(run)), "x": x}
    )


def rows(dataset):
    return np.concatenate(dataset.series).astype(int)


@pytest.mark.parametrize("seed", range(8))
def test_windows_span_no_label_subject_or_break(sample, seed):
    random = np.random.default_rng(seed)
    lengths, step = random.integers(24, 50, 12), int(random.integers(1, 14))
    log, piece = make_log(lengths), np.repeat(np.arange(12), lengths)
    log.loc[piece == 2, "activity"] = "sit"  # only the user changes before it, only time after
    log.loc[piece >= 3, "time"] += 1000
    saved = [log, log.sample(frac=1, random_state=seed)][seed % 2]
    dataset = load(sample.save(saved), window=12, step=step)
    ends = lengths.cumsum()
    starts = [
        at for end, n in zip(ends, lengths, strict=True) for at in range(end - n, end - 11, step)
    ]
    assert sorted(rows(dataset).tolist()) == [list(range(at, at + 12)) for at in starts]
    first = rows(dataset)[:, 0]
    assert dataset.labels.tolist() == log.activity[first].tolist()
    assert dataset.groups.tolist() == log.user[first].astype(str).tolist()
    assert np.array_equal(saved.index[dataset.windows.rows[dataset.windows.start]], first)


@pytest.mark.parametrize("has_user", [True, False])
def test_without_subjects_a_run_stays_on_one_side(sample, has_user):
    log = make_log() if has_user else make_log().drop(columns=["user", "time"])
    dataset = load(sample.save(log), window=10, step=5, group="none")
    run = rows(dataset)[:, 0] // 25
    assert not set(run[dataset.is_train]) & set(run[~dataset.is_train])
    assert "8 groups from unbroken runs" in summary(dataset)[0]


def test_a_clock_that_starts_again_is_a_break_and_a_lost_row_is_a_gap(sample):
    log = make_log().assign(time=np.arange(200) % 25, user=lambda log: log.user // 2).drop(index=3)
    dataset = load(sample.save(log), window=20)
    assert rows(dataset)[:, 0].tolist() == list(range(0, 200, 25))
    assert dataset.interpolated == 1
    assert summary(dataset)[1] == "data: 40 of 199 rows lie in no window."


def test_in_predicting_labels_do_not_move_the_windows(sample):
    log = make_log()
    labelled = load_recordings(sample.save(log), window=20)
    bare = load_recordings(sample.save(log.drop(columns="activity")), window=20)
    assert np.array_equal(rows(labelled), rows(bare))
    assert rows(bare)[:4, 0].tolist() == labelled.windows.start[:4].tolist() == [0, 20, 30, 50]
    assert labelled.labels[:3].tolist() == ["walk", "sit", "sit"]
    assert labelled.windows.labels.tolist() == log.activity.tolist()
    assert (bare.labels, bare.windows.labels, bare.windows.times[30]) == (None, None, "30")


def test_a_log_without_a_header_may_close_its_rows(sample):
    text = make_log().to_csv(index=False, header=False).replace("\n", ";\n")
    path = sample.save(text, "log.txt")
    sample.refused(path, "--label 2 --group 1 --time 3 --window N")
    dataset = load(path, window=25)
    assert np.array_equal(np.concatenate(dataset.series).ravel(), make_log().x)
    assert dataset.groups.tolist() == list("00112233")


def test_folders_of_logs_and_of_long_recordings(sample):
    log = make_log()
    sample.save(log[:150], "pair/train.csv")
    sample.save(log[150:], "pair/test.csv")
    dataset = load(sample.folder / "pair", window=12)
    assert np.array_equal(dataset.is_train, rows(dataset)[:, 0] < 150)
    assert len(set(dataset.ids)) == 16
    for run, part in log.groupby(log.index // 25):
        sample.save(part[["time", "x"]], f"classes/{part.activity.iloc[0]}/{run}.csv")
    dataset = load(sample.folder / "classes", window=12)
    assert dataset.labels.tolist() == log.activity[rows(dataset)[:, 0]].tolist()
    assert len(set(dataset.groups)) == 8


def test_refusals(sample):
    path = sample.save(make_log())
    sample.refused(path, r"You can cut a running log with --window N\.")
    sample.refused(path, "two labels.*--window", id="user")
    sample.refused(path, "longest unbroken run has 25 rows", window=26)
    sample.refused(sample.save(make_log()[:50].drop(columns="user")), "two runs", window=10)
    sample.refused(sample.save(sample.wide()), "--window does not apply", window=10)
    brief = make_log()
    brief.loc[:2, "activity"] = "fall"
    sample.refused(sample.save(brief, "brief.csv"), "'fall' gets no window.*3 rows", window=10)
    for wrong in ({"window": 9}, {"step": 5}, {"window": 10, "step": 0}):
        with pytest.raises(ValueError, match="at least"):
            load(path, **wrong)
