import csv

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from helpers.data import load


@pytest.mark.parametrize(
    "how",
    [
        {},
        {"sep": ";", "decimal": ","},
        {"sep": "\t", "decimal": ",", "header": False},
        {"sep": " "},
        {"sep": "|"},
        {"decimal": ","},
        {"header": False},
        {"index": True},
        {"index": True, "index_label": "Unnamed: 0"},
        {"quoting": csv.QUOTE_ALL},
        {"encoding": "utf-8-sig", "lineterminator": "\r\n"},
        {"lineterminator": ",,\n\n"},
    ],
    ids=str,
)
def test_ways_of_saving_give_the_same_numbers(sample, how):
    sample.check(sample.save(sample.wide(), **how))


@pytest.mark.parametrize(
    "names",
    [
        range(12),
        np.arange(12) / 2 + 400,
        [f"t-{n}" for n in range(12, 0, -1)],
        [f"att-{n}" for n in range(1, 13)],
        [f"lag{n}" for n in range(12, 0, -1)],
        [f"t{n}_ch1" for n in range(12)],
        pd.date_range("2023-12-25", periods=12).strftime("X%Y.%m.%d"),
        pd.date_range("2023-08-01", periods=12, freq="MS").strftime("%YM%m"),
        [f"{n * 5} ms" for n in range(12)],
        pd.date_range("2023-12-25", periods=12).strftime("%d/%m/%Y"),
        pd.date_range("2023-08-01", periods=12, freq="MS").strftime("%b %Y"),
    ],
)
def test_time_columns_may_have_any_numbered_names(sample, names):
    sample.check(sample.save(sample.wide(list(names))))


def test_columns_are_ordered_by_time_not_position(sample):
    sample.check(sample.save(sample.wide().sort_index(axis=1)))


@pytest.mark.parametrize("name", ["data.csv", "data.parquet"])
def test_metadata_never_becomes_time_points(sample, name):
    frame = sample.wide().assign(subject=[1, 1, 2, 2] * 2, age=40, ID=range(10, 18), date="1/2/24")
    dataset = sample.check(sample.save(frame.set_axis([5, 3, 1, 7, 9, 0, 2, 4]), name, index=True))
    assert dataset.ids.tolist() == [str(n) for n in range(10, 18)]
    assert (dataset.name, dataset.from_archive, dataset.group_column) == ("data", False, "subject")
    assert dataset.ignored_columns == ("age", "date")


def test_row_names_and_header_marks_of_r_and_numpy(sample):
    frame = sample.wide().set_axis(list("12345678"))
    how = {"index": True, "quoting": csv.QUOTE_NONNUMERIC}
    sample.check(sample.save(frame, sep=" ", index_label=False, **how))
    sample.check(sample.save(frame, index_label="...1", **how))
    sample.check(sample.save("# " + frame.to_csv(sep=" ", index=False)))


@pytest.mark.parametrize("kind", [pa.list_, pa.large_list, lambda item: pa.list_(item, 12)])
def test_a_parquet_cell_may_hold_a_whole_series(sample, kind):
    path = sample.folder / "data.parquet"
    lists = pa.array(sample.values.tolist(), kind(pa.float64()))
    pq.write_table(pa.table({"x": lists, "label": sample.labels}), path, row_group_size=3)
    sample.check(path)
    ragged = [row[: 10 + at % 3] for at, row in enumerate(sample.values)]
    dataset = load(sample.save(sample.wide()[["label"]].assign(x=ragged, y=ragged), path.name))
    assert dataset.channels == ("x", "y")
    assert np.array_equal(dataset.series[1], [ragged[1]] * 2)


def test_numbered_sensors_are_not_time_points(sample):
    sample.refused(sample.save(sample.wide([f"sensor{n}" for n in range(12)])), "--id and --time")


def test_doubtful_columns_without_a_header_are_refused(sample):
    path = sample.save(sample.wide(), header=False, index=True)
    sample.refused(path, "column 1 stands apart", label="2")
    sample.check(path, label="2", id="1")
    sample.values, sample.labels = (sample.values * 100).round(), ["0", "1"] * 4
    sample.refused(sample.save(sample.lines("{values},{label}")), "--label 13")


def test_titles_and_units_are_skipped(sample):
    header, body = sample.wide().to_csv(index=False).split("\n", 1)
    sample.check(sample.save(f"Export, line 4\nDate,2024-01-02\n\n{header}\n{',V' * 12}\n{body}"))


def test_files_joined_end_to_end_may_repeat_the_header(sample):
    frame = sample.wide(list(range(12)))
    sample.check(sample.save(frame[:4].to_csv(index=False) + frame[4:].to_csv(index=False)))


def test_each_run_of_numbered_columns_is_a_channel(sample):
    second = pd.DataFrame(-sample.values).add_prefix("y_")
    dataset = load(sample.save(sample.wide().join(second)))
    assert dataset.channels == ("t", "y")
    assert np.array_equal(dataset.series[2], [sample.values[2], -sample.values[2]])


@pytest.mark.parametrize(
    "pair", [("None", "NA"), ("01", "1"), ('a,"b"', "c;d\ne"), ("target", "#1"), ("é", "正常")]
)
@pytest.mark.parametrize("header", [True, False])
def test_labels_stay_as_typed(sample, pair, header):
    sample.labels = list(pair) * 4
    sample.check(sample.save(sample.wide(), header=header))


def test_old_archive_labels_are_shortened(sample):
    sample.labels = ["1", "-1"] * 4
    table = np.column_stack([[1, -1] * 4, sample.values])
    sample.check(
        sample.save("".join("".join(f"  {n:.17e}" for n in r) + "\n" for r in table), "a.txt")
    )


def test_a_rising_first_series_is_no_header(sample):
    sample.values[0] = np.arange(12)
    sample.check(sample.save(sample.wide(), header=False))


def test_label_column_can_be_named(sample):
    path = sample.save(sample.wide(list(range(12))).rename(columns={"label": "Kind"}))
    sample.refused(path, "no label column.*--label")
    sample.refused(path, "matches no columns", label="sort")
    sample.check(path, label="kind")
    sample.labels = ["0", "1"] * 4
    path = sample.save(sample.lines("{values},{label}"))
    sample.refused(path, "--label 13")
    sample.check(path, label="13")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"t3": ["1", "high"] + ["1"] * 6}, "line 3, column 't3': 'high'"),
        ({"t3": np.inf}, "line 2.*infinite"),
        ({"label": ["a", ""] * 4}, "line 3: the label is missing"),
        ({"label": "a"}, "two classes"),
        ({"label": ["a"] * 7 + ["b"]}, "'b' has one series"),
        ({"label": ["a", "A"] * 4}, "'a' and 'A'"),
        ({"label": ["1", "1.0", "2", "2"] * 2}, "'1' and '1.0'"),
        ({"Class": 1}, "'label' or 'Class'"),
        ({"id": [1, 2] * 4}, "line 4: id '1' occurs twice"),
        ({"p2": 0.5}, "is column 'p2' a time point"),
        ({"T1": 0.5}, "occurs twice"),
        ({"split": "validation"}, "expected train or test"),
        ({"split": ["train", "test"] * 4}, "'bad' has test series but no training"),
    ],
)
def test_faults_are_named(sample, change, message):
    sample.refused(sample.save(sample.wide().assign(**change)), message)


def test_damaged_files_are_refused(sample):
    text = sample.wide().to_csv(index=False)
    sample.refused(sample.save(text[:-30]), "line 9.*cut off")
    sample.refused(sample.save(text.replace("\nbad", '\n"bad', 1)), "line 3.*never closed")
    sample.refused(sample.save(text.replace("\nbad", ",1\nbad", 1)), "line 2: 14 cells")
    sample.refused(sample.save(sample.wide(), encoding="utf-16-le"), "not text")
    sample.refused(sample.save(text, "data.parquet"), "Parquet")
    sample.refused(sample.save(text, "data.xlsx"), "workbook")
    sample.refused(sample.save(text, "data.csv.gz"), "gzip")
    sample.refused(sample.save(text, "data.zip"), "zip file")
    sample.refused(sample.save(text, "data.mat"), "unknown file type")
    sample.refused(sample.save(" \n"), "empty")


def test_thousands_marks_are_read_or_refused_but_never_guessed(sample):
    sample.values = np.arange(96.0).reshape(8, 12) * 13 % 1200
    frame = sample.wide().set_index("label")
    sample.check(sample.save(frame.map("{:,.1f}".format), index=True))
    whole = frame.map("{:,.0f}".format)
    sample.refused(sample.save(whole, index=True), "decimals or thousands")
    dotted = whole.replace(",", ".", regex=True)
    sample.refused(sample.save(dotted, index=True, sep=";"), "decimals or thousands")
