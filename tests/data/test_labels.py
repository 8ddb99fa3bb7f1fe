"""Labels and groups from elsewhere, and reading without them."""

import numpy as np
import pandas as pd
import pytest

from helpers.data import checksum, load, load_recordings, summary


@pytest.mark.parametrize("key", ["id", "Wafer"])
@pytest.mark.parametrize("name", ["y.csv", "y.parquet"])
def test_labels_are_joined_by_id(sample, key, name):
    path = sample.save(sample.long().drop(columns="label"))
    table = pd.DataFrame({key: sample.ids, "kind": sample.labels, "lot": list("aabbccdd")})[::-1]
    labels = sample.save(table, name)
    dataset = sample.check(path, labels=labels, label="kind", group="lot")
    assert (dataset.groups.tolist(), dataset.label_source) == (list("aabbccdd"), repr(name))
    sample.refused(path, f"--labels .*{name}")
    sample.refused(path, "--label, from .*'kind', 'lot'", names=labels, labels=labels)
    sample.save(table[1:], name)
    sample.refused(path, "no row has the id 's1'", names=labels, labels=labels, label="kind")


@pytest.mark.parametrize("header", ["", "label\n", "Surface type\n"])
@pytest.mark.parametrize("pair", [("wet floor", "NA"), ("1", "01")])
def test_labels_are_joined_by_position_if_the_counts_agree(sample, header, pair):
    sample.labels = list(pair) * 4
    path = sample.save(sample.lines("{values}"))
    labels = sample.save(header + "\n".join(sample.labels), "kinds.txt")
    sample.check(path, labels=labels)
    sample.save(header + "\n".join(sample.labels * 2), "kinds.txt")
    sample.refused(path, "16 rows, for 8 series", names=labels, labels=labels)


def test_files_beside_a_pair_give_labels_and_subjects(sample):
    counts = np.random.default_rng(0).integers(0, 3, (8, 12))
    for side, rows in (("train", slice(6)), ("test", slice(6, 8))):
        sample.save(pd.DataFrame(counts[rows]), f"X_{side}.txt", header=False, sep=" ")
        sample.save("\n".join("11223344"[rows]), f"subject_{side}.txt")
    sample.values = counts
    sample.save("\n".join(sample.labels[:7]), "labels.csv")
    sample.refused(sample.folder, "labels.csv: 7 rows, for 8 series")
    sample.save("\n".join(sample.labels), "labels.csv")
    assert sample.check(sample.folder).groups.tolist() == list("11223344")
    (sample.folder / "labels.csv").unlink()
    sample.save("\n".join(sample.labels[:6]), "y_train.txt")
    sample.refused(sample.folder, "X_test.txt has no labels.*X_train.txt --labels .*y_train.txt")
    sample.save("\n".join(sample.labels[6:]), "y_test.txt")
    assert sample.check(sample.folder).is_train.sum() == 6


def test_a_flat_folder_is_labelled_by_a_list_of_its_files(sample):
    for row, values in enumerate(sample.values):
        sample.save(pd.DataFrame({"v": values}), f"take{row}.csv")
    read = load_recordings(sample.folder)
    assert (read.labels, read.ids[0]) == (None, "take0")
    files = [f"take{row}.csv" for row in range(8)]
    sample.save(pd.DataFrame({"file": files, "state": sample.labels})[::-1], "labels.csv")
    sample.check(sample.folder)


def test_series_may_lie_in_columns(sample):
    frame = pd.DataFrame(sample.values.T).add_prefix("rec").reset_index(names="time")[::-1]
    path = sample.save(frame)
    sample.refused(path, "--labels FILE")
    labels = sample.save("\n".join(sample.labels), "y.txt")
    assert sample.check(path, labels=labels).ids[1] == "rec1"
    assert np.array_equal(np.concatenate(load_recordings(path).series), sample.values)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", lambda sample: sample.wide().drop(columns="label")),
        ("a.csv", lambda sample: sample.wide().assign(label="")),
        ("a.parquet", lambda sample: sample.long().drop(columns="label")),
        ("a.csv", lambda sample: sample.lines("{values}")),
        ("a.ts", lambda sample: "@classLabel false\n@data\n" + sample.lines("{values}")),
    ],
)
def test_every_form_is_read_without_labels(sample, name, content):
    path = sample.save(content(sample), name)
    read = load_recordings(path)
    assert np.array_equal(np.concatenate(read.series), sample.values)
    assert (read.labels, read.is_train) == (None, None)
    assert "no labels" in summary(read)[0]
    sample.refused(path, "label")


def test_one_recording_or_one_class_is_enough_to_predict(sample):
    assert load_recordings(sample.save(sample.wide()[:1])).labels.tolist() == ["ok"]
    values = sample.values[0]
    for text in ("\n".join(map(str, values)), ",".join(map(str, values))):
        assert load_recordings(sample.save(text)).series[0].tolist() == [values.tolist()]
    path = sample.save(pd.DataFrame({"time": range(12), "z": values, "x": 0}))
    read = load_recordings(path, channels=["x", "z"])
    assert read.series[0].tolist() == [[0] * 12, values.tolist()]


def test_a_first_column_of_counts_is_not_guessed_in_predicting(sample):
    sample.values = np.random.default_rng(0).integers(0, 9, (8, 12))
    path = sample.save(sample.lines("{values}"))
    with pytest.raises(ValueError, match="--label 1 or --label none"):
        load_recordings(path)
    assert np.array_equal(np.concatenate(load_recordings(path, label="none").series), sample.values)


@pytest.mark.parametrize("name", ["subject", "Patient ID", "user_id", "machine", "Device"])
def test_a_subject_column_groups_by_default(sample, name):
    subjects = dict(zip(sample.ids, "aabbccdd", strict=True))
    long = sample.long()
    for frame in (sample.wide().assign(x=list("aabbccdd")), long.assign(x=long.id.map(subjects))):
        path = sample.save(frame.rename(columns={"x": name}))
        dataset = sample.check(path)
        assert not set(dataset.groups[dataset.is_train]) & set(dataset.groups[~dataset.is_train])
        assert f"4 groups from column {name!r}" in summary(dataset)[0]
        assert checksum(dataset) == checksum(load(path, group=name))
        ungrouped = sample.check(path, group="none")
        assert ungrouped.groups is None
        assert ungrouped.attributes[name].tolist() == list("aabbccdd")


def test_a_grouping_that_cannot_be_split_names_both_ways_on(sample):
    path = sample.save(sample.wide().assign(subject=list("abababab")))
    sample.refused(path, "column 'subject'.\n.*another column with --group.*--group none")
    path = sample.save(sample.wide().assign(subject=list("aabbccdd"), user=list("aaaabbbb")))
    sample.refused(path, "--group 'subject', 'user', 'none'")


def test_a_measurement_named_user_is_no_group(sample):
    dataset = load(sample.save(sample.long().assign(user=lambda frame: frame.value * 2)))
    assert (dataset.channels, dataset.groups) == (("user", "value"), None)


def test_facts_about_each_series_follow_it_into_the_split(sample):
    sample.values[0, 10:] = sample.values[2, 3] = np.nan
    frame = sample.wide().assign(lot=list("abcdefgh"), split=["test"] * 2 + ["train"] * 6)
    dataset = load(sample.save(frame))
    assert "".join(dataset.attributes["lot"]) == "cdefghab"
    assert dataset.padding.tolist() == [0, 0, 0, 0, 0, 0, 2, 0]
    assert dataset.filled[:, 0].tolist() == [1, 0, 0, 0, 0, 0, 0, 0]


def test_subjects_that_share_a_series_stay_on_one_side(sample):
    sample.values[6] = sample.values[0]
    dataset = sample.check(sample.save(sample.wide().assign(subject=list("aabbccdd"))))
    assert "".join(dataset.groups) == "aabbccaa"
    assert "never put" in summary(dataset)[-1]
