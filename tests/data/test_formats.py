"""The .ts and .arff formats, folders, and damaged files of any kind."""

import contextlib

import numpy as np
import pandas as pd
import pytest

from helpers.data import load
from helpers.errors import InputError

TS = "# notes\n@problemName x\n@equalLength true\n@classLabel true ok bad\n@data\n"
ATTRIBUTES = "".join(f"@attribute att{n} numeric\n" for n in range(12))
ARFF = f"% notes\n@relation x\n{ATTRIBUTES}@ATTRIBUTE 'the state' {{ok,'bad'}}\n@DATA\n"


def test_ts(sample):
    text = TS + sample.lines("{values}:{label}")
    sample.check(sample.save(text, "a.ts"))
    sample.refused(sample.save(text[:-20], "a.ts"), "line 13: no label")
    sample.refused(sample.save(text[:-2], "a.ts"), "line 13: label 'ba'")
    sample.refused(sample.save(text.replace(":bad", ",1:bad", 1), "a.ts"), "line 7: 13 values")
    sample.refused(sample.save(text.replace(":bad", ":1:bad", 1), "a.ts"), "line 7: 2 channels")
    sample.refused(sample.save(text, "a.ts"), "--group", group="subject")
    sample.refused(sample.save("<html>Busy</html>", "a.ts"), "not a .ts file")


def test_ts_channels_are_lined_up_by_their_timestamps(sample):
    def pairs(steps):
        return ",".join(f"(2024-01-01 10:00:{step:02},{-step})" for step in steps)

    line = f"{pairs(range(11, -1, -1))}:{pairs([0, 1, *range(3, 12)])}"
    text = "@timeStamps true\n" + TS + "".join(f"{line}:{label}\n" for label in sample.labels)
    dataset = load(sample.save(text, "a.ts"))
    assert np.array_equal(dataset.series[0], [-np.arange(12)] * 2)
    assert dataset.interpolated == 8


def test_arff(sample):
    text = ARFF + sample.lines("{values},'{label}'")
    sample.check(sample.save(text, "a.arff"))
    sample.refused(sample.save(text[:-30], "a.arff"), "line 24: 11 values for 13")
    sample.refused(
        sample.save(text.replace(",'ok'", ",?", 1), "a.arff"), "line 17: the label is missing"
    )


def test_relational_arff(sample):
    header = f"@attribute r relational\n{ATTRIBUTES}@end r\n@attribute c {{ok,bad}}\n@data\n"
    dataset = load(sample.save(header + sample.lines("'{values}\\n{values}',{label}"), "a.arff"))
    assert np.array_equal(np.stack(dataset.series), np.stack([sample.values] * 2, axis=1))
    assert dataset.labels.tolist() == sample.labels


def save_recordings(sample, content, parent=""):
    sample.labels = ["bad"] * 4 + ["ok"] * 4
    for row, label in enumerate(sample.labels):
        sample.save(content(sample.values[row]), f"{parent}{label}/rec{row + 8}.csv")
    for name in ("ok/.DS_Store", "ok/README.txt", "ok/plot.png", "docs/notes.md"):
        sample.save("junk", parent + name)
    return sample.folder


@pytest.mark.parametrize(
    "content",
    [
        lambda values: "\n".join(map(str, values)),
        lambda values: ",".join(map(str, values)),
        lambda values: pd.DataFrame({"volts": values, "made": "2024-01-31"}),
        lambda values: pd.Series(values).to_csv(),
        lambda values: pd.Series(values, pd.date_range("2024", periods=12), name="v")[
            ::-1
        ].to_csv(),
        lambda values: "Rate,100\nUnit,7\n" + pd.Series(values, name="v").to_csv(index_label="t"),
        lambda values: pd.DataFrame({"Time (s)": range(12), "v": values, "age": 7})[::-1],
        lambda values: pd.DataFrame({"t": range(12), "v": values}).sort_index(
            axis=1, ascending=bool(values[0] > 0)
        ),
    ],
)
def test_one_file_a_recording(sample, content):
    dataset = sample.check(save_recordings(sample, content))
    assert dataset.ids[:3].tolist() == ["bad/rec8", "bad/rec9", "bad/rec10"]


def test_recordings_may_be_split_by_folder(sample):
    for side in ("train/", "test/"):
        save_recordings(sample, lambda values: pd.DataFrame({"v": values}), side)
    dataset = load(sample.folder)
    assert dataset.given_split
    assert [id.startswith("train/") for id in dataset.ids] == [True] * 8 + [False] * 8
    sample.save("1", "val/ok/a.csv")
    sample.refused(sample.folder, "val: only a train and a test folder")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda values: pd.DataFrame(values), "is '0' a header or data"),
        (lambda values: (",".join(map(str, values)) + "\n") * 10, "more columns than rows"),
        (lambda values: pd.DataFrame({"n": range(12), "v": values})[::-1], "'n' only ever"),
    ],
)
def test_doubtful_recordings_are_refused(sample, content, message):
    sample.refused(save_recordings(sample, content), message)


def test_faulty_recordings_are_named(sample):
    folder = save_recordings(sample, lambda v: "".join(f"{t},{x}\n" for t, x in enumerate(v)))
    sample.refused(folder, "column '1' only ever rises")
    sample.check(folder, time="1")
    sample.save("0,1\n1,2\n2,oops\n", "ok/z.csv")
    sample.refused(folder, "z.csv, line 3", time="1")
    sample.save("0,1.5,2\n1,2,3\n", "ok/z.csv")
    sample.refused(folder, "z.csv: its columns")


def test_a_blank_line_in_a_lone_column_is_a_gap(sample):
    folder = save_recordings(sample, lambda v: "\n".join(map(str, [*v[:5], "", *v[6:]])))
    dataset = load(folder)
    assert (dataset.interpolated, dataset.series[0].shape) == (8, (1, 12))


def test_train_and_test_files(sample):
    frame = sample.long().assign(other=lambda frame: -frame.value)
    sample.save(frame, "Wafer_TRAIN.csv")
    sample.save(frame[frame.columns[::-1]], "Wafer_TEST.csv")
    dataset = load(sample.folder)
    assert dataset.is_train.tolist() == [True] * 8 + [False] * 8
    assert np.array_equal(dataset.series[0], dataset.series[8])
    assert len(set(dataset.ids)) == 16
    assert not dataset.from_archive


@pytest.mark.parametrize("name", ["wide.csv", "long.csv", "a.ts", "a.arff"])
def test_random_damage_is_read_or_refused_but_never_crashes(sample, name):
    text = {
        "wide.csv": sample.wide().to_csv(index=False),
        "long.csv": sample.long(pd.date_range("2024-01-09", periods=12)).to_csv(index=False),
        "a.ts": TS + sample.lines("{values}:{label}"),
        "a.arff": ARFF + sample.lines("{values},{label}"),
    }[name]
    random = np.random.default_rng(0)
    for _ in range(100):
        start = int(len(text) * random.random() ** 3)
        end = start + random.choice([0, 1, 30, len(text)])
        junk = "".join(random.choice(list(",;:\"'\n\t ?e-(é"), random.integers(4)))
        with contextlib.suppress(InputError):
            dataset = load(sample.save(text[:start] + junk + text[end:], name))
            assert all(np.isfinite(one).all() for one in dataset.series)


def test_files_as_users_save_them(inputs_folder):
    clean = load(inputs_folder / "clean.csv")
    refusals = {
        "labels_case": "'normal' and 'Normal'",
        "two_points": "series '1'.*10",
        "cut_off": "line 13",
        "empty": "empty",
        "error_page": "not a .ts file",
    }
    labels = {
        "labels_na": ["None", "NA"],
        "labels_zeros": ["01", "1"],
        "labels_markup": ["<b>@a</b>", "=1+$x$|_"],
    }
    for path in inputs_folder.glob("*.[act]*"):
        if path.stem in refusals:
            with pytest.raises(InputError, match=refusals[path.stem]):
                load(path)
            continue
        dataset = load(path)
        assert dataset.labels.tolist() == labels.get(path.stem, ["Normal", "Faulty"]) * 4, path
        assert dataset.interpolated == (path.stem == "gap")
        if path.stem == "ragged":
            assert [one.shape[1] for one in dataset.series] == list(range(30, 22, -1))
        elif path.stem == "two_channels":
            assert np.stack(dataset.series).shape == (8, 2, 30)
        elif path.stem not in ("gap", "constant", "tiny_scale"):
            assert np.array_equal(np.stack(dataset.series), np.stack(clean.series)), path
