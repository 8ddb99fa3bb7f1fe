"""Layouts as other tools export them: each kind written here, and then the real files."""

import gzip
import re
import shlex
import zipfile
from argparse import ArgumentParser

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from helpers.cli import reading
from helpers.data import limits, load, load_recordings, summary
from helpers.errors import InputError


def options(text):
    reading.add_options(parser := ArgumentParser())
    return reading.options_from(parser.parse_args(shlex.split(text)))


@pytest.mark.parametrize(
    ("encoding", "separator"),
    [("cp1252", ";"), ("utf-16", "\t"), ("utf-8", ","), ("utf-8-sig", ",")],
)
def test_accents_survive_each_of_excel_s_encodings(sample, encoding, separator):
    sample.labels = ["défaut", "Œuvre €5"] * 4
    sample.check(sample.save(sample.wide(), encoding=encoding, sep=separator))


def test_workbooks(sample):
    sample.values, sample.labels = sample.values.round(9), ["1", "é"] * 4
    path = sample.folder / "data.xlsx"
    sample.wide().assign(label=[1, "é"] * 4).to_excel(path, startrow=2, index=False)
    sample.check(path)
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Read me": ["Measured in", 2024]}).to_excel(book, sheet_name="Notes")
        sample.wide().to_excel(book, sheet_name="Wide")
        sample.long(pd.date_range("2024-01-25", periods=12)).to_excel(book, sheet_name="Long")
    sample.refused(path, "'Wide', 'Long' with --sheet")
    sample.check(path, sheet="Long")


def test_packed_files_are_read_as_if_unpacked(sample, monkeypatch):
    text = sample.wide().to_csv(index=False, header=False, sep=" ")
    packed = sample.folder / "a.txt.gz"
    packed.write_bytes(gzip.compress(text.encode()))
    assert sample.check(packed).name == "a"
    with zipfile.ZipFile(path := sample.folder / "Toy.zip", "w", zipfile.ZIP_DEFLATED) as file:
        for name in ("Toy_TRAIN.txt", "Toy_TEST.txt", "Toy.txt"):
            file.writestr(f"Toy/{name}", text)
    dataset = load(path)
    assert (dataset.name, dataset.is_train.sum()) == ("Toy", 8)
    assert np.array_equal(np.concatenate(dataset.series[8:]), sample.values)
    sample.refused(path, "Toy_TRAIN.txt: --id 'x'", id="x")
    monkeypatch.setitem(limits.MOST, "bytes", len(text) - 1)
    sample.refused(packed, "bytes; the limit")
    sample.refused(path, "bytes; the limit")


def test_parquet_lists_are_counted_before_they_are_read(sample, monkeypatch):
    path = sample.folder / "a.parquet"
    pq.write_table(pa.table({"x": sample.values.tolist(), "label": sample.labels}), path)
    monkeypatch.setitem(limits.MOST, "cells", 100)
    monkeypatch.delattr(pq.ParquetFile, "read")
    sample.refused(path, "104 cells")


@pytest.mark.parametrize("separator", [",", "\t", " "])
def test_arff_as_weka_writes_it(sample, separator):
    sample.labels = ["it's 5%", "é"] * 4
    words = {"it's 5%": r"'it\'s 5%'", "é": "é"}
    lines = [f"@attribute\tt{n}\tnumeric % seconds" for n in range(12)]
    lines += [f"@attribute kind {{{','.join(words.values())}}} % two", "@data"]
    for row, label in zip(sample.values.tolist(), sample.labels, strict=True):
        lines.append(separator.join([*map(repr, row), words[label]]) + " % it's seen")
    path = sample.folder / "a.arff"
    path.write_bytes(b"% caf\xe9 \x81\n" + "\n".join(lines).encode() + b" \xff")
    sample.check(path)


@pytest.mark.parametrize(
    "names",
    [
        [*(f"t-{n}" for n in range(11, 0, -1)), "t"],
        [f"t{n:+}" if n else "t" for n in range(-6, 6)],
        [f"sales_lag{n}" for n in range(12, 0, -1)],
        [f"lag_{n}_sales" for n in range(12, 0, -1)],
        [f"d{day}_h{hour}" for day in (9, 10) for hour in range(8, 14)],
        [f"week{week}_day{day}" for week in (1, 2) for day in range(6)],
        [f"{year}Q{n}" for year in (2018, 2019, 2020) for n in range(1, 5)],
        [f"Q{n} {year}" for year in (2018, 2019, 2020) for n in range(1, 5)],
    ],
    ids=lambda names: names[1],
)
@pytest.mark.parametrize("direction", [1, -1])
def test_headings_give_the_order_of_time(sample, names, direction):
    assert sample.check(sample.save(sample.wide(names).iloc[:, ::direction])).channels == ("value",)


def test_a_hyphen_after_t_may_be_a_minus(sample):
    sample.refused(sample.save(sample.wide([f"t-{n}" for n in range(1, 13)])), "t-2 come before")


@pytest.mark.parametrize("sentinel", [-9999, 9999, -999.9, -32768])
def test_sentinels_are_refused_until_named(sample, sentinel):
    sample.values[2, 4:7] = 1, sentinel, 3
    path = sample.save(sample.wide())
    sample.refused(path, f"--missing {sentinel};.*--missing none")
    sample.check(path, **options("--missing none"))
    dataset = load(path, **options(f"--missing {sentinel}"))
    assert (dataset.series[2][0, 5], dataset.filled[:, 0].tolist()) == (2, [0, 0, 1, 0, 0, 0, 0, 0])


def test_a_word_may_mean_missing_and_a_near_value_is_no_sentinel(sample):
    sample.values = np.arange(96.0).reshape(8, 12) * 7 % 97 + 3
    assert sample.values.max() == 99
    sample.check(sample.save(sample.wide()))
    path = sample.save(sample.wide().assign(t3="ERR", t5="-"))
    sample.refused(path, "'ERR' is not a number.*--missing")
    assert load(path, **options("--missing ERR --missing -")).interpolated == 16


@pytest.mark.parametrize("by", [["id", "time"], None])
def test_a_long_table_without_a_header_is_not_taken_for_a_wide_one(sample, by):
    frame = sample.long()[["label", "id", "time", "value"]]
    frame = frame.assign(**{f"x{n}": frame.value * n for n in range(2, 12)})
    frame = frame.sort_values(by) if by else frame.sort_values("id", kind="stable")
    path = sample.save(frame, header=False)
    sample.refused(path, "--label 1 --id 2 --time 3;.*--time none")
    dataset = load(path, label="1", id="2", time="3")
    assert np.array_equal(np.stack(dataset.series)[::-1, 0], sample.values)
    assert len(dataset.channels) == 11


def test_units_notes_and_repeated_rows_are_passed_over(sample):
    frame = sample.long().assign(note=["3 beeps"] + ["ok"] * 95)
    header, body = pd.concat([frame, frame[5:7]]).to_csv(index=False).split("\n", 1)
    dataset = sample.check(sample.save(f"{header}\n,(s),(V),,\n{body}"))
    assert summary(dataset) == [
        "data: 8 series of length 12; channel 'value'; "
        "labels from column 'label': 'bad' (4), 'ok' (4); no groups.",
        "data: Rows dropped as exact repeats: 2.",
        "data: Columns left out: 'note'.",
    ]


def test_channels_come_in_one_order_and_sensors_are_never_merged(sample):
    frame = sample.long().rename(columns={"value": "x10"})
    frame = frame.assign(Y=frame.x10 * 2, x9=frame.x10 * 3)
    for columns in (frame.columns, frame.columns[::-1]):
        dataset = load(sample.save(frame[columns]))
        assert dataset.channels == ("x9", "x10", "Y")
        assert np.array_equal(dataset.series[0], np.outer([3, 1, 2], sample.values[0]))
    sample.save(frame.assign(Y=1, x9=1), "pair/train.csv")
    sample.save(frame.assign(Y=1, x10=1), "pair/test.csv")
    sample.refused(sample.folder / "pair", "'x9', but in train.csv they are 'x10'")


@pytest.mark.parametrize("name", ["{label}.{row}f3.csv", "{label}_{row}.csv"])
def test_the_class_may_start_the_file_s_name(sample, name):
    for row, label in enumerate(sample.labels):
        side = "training" if row < 6 else "testing"
        file = f"{side}/{name.format(label=label, row=row)}"
        sample.save(pd.DataFrame({"v": sample.values[row]}), file)
    dataset = load(sample.folder)
    assert dataset.labels.tolist() == ["bad"] * 3 + ["ok"] * 3 + ["bad", "ok"]
    assert (dataset.is_train.sum(), dataset.label_source) == (6, "the file names")


def test_real_exports(exports_folder, monkeypatch):
    monkeypatch.chdir(exports_folder)
    first_lines = {
        "class_in_file_name": r"20 series.*'idle' \(10\), 'wave' \(10\)",
        "headerless_long.csv --label 1 --id 2 --time 3": "12 series of length 30; 9 channels",
        "counts_labels_apart": "80 series of length 24.*from 'labels.csv'",
        "sentinel.csv --missing -9999": "12 missing values",
        "labels_by_id/X_train.csv --labels labels_by_id/y_train.csv --label surface": "16 s.*4 ch",
        "labels_and_subjects_apart": "30 series.*'y_train.txt'.*5 groups",
        "running_log.csv --window 15": "20 series of length 15; 3 channels.*5 groups",
        "running_log.txt --window 15": "20 series of length 15; 3 channels.*5 groups",
        "repeated_row": "8 series of length 30.*exact repeats: 2",
        "units.csv": "6 series of length 20",
        "note.csv": "left out: 'note'",
        "twelve_leads.csv": "length 40; 12 channels",
        "ampm.csv": "4 series of length 200",
        **dict.fromkeys(["excel_windows.csv", "excel_unicode.txt", "wide.csv.gz"], "'défaut'"),
    }
    for call, expected in first_lines.items():
        path, _, rest = call.partition(" ")
        assert re.search(expected, " ".join(summary(load(path, **options(rest))))), call
    refusals = {
        "headerless_long.csv": "--label 1 --id 2 --time 3",
        "counts_labels_apart/train.csv": "labels.csv",
        "sentinel.csv": "--missing -9999",
        "labels_by_id": "X_train.csv --labels .*y_train.csv --label surface",
        "running_log.csv": "--window",
        "running_log.txt": "--window",
        "series_in_columns.csv": "--labels",
        "too_many_cells.parquet": "cells; the limit",
    }
    for path, expected in refusals.items():
        with pytest.raises(InputError, match=expected):
            load(path)
    for name, length in {"t_minus": 13, "sales_lag": 12, "day_hour": 72, "quarters": 24}.items():
        assert load(f"{name}.csv").series[0].tolist() == [list(range(length))]
    assert np.array_equal(*(np.stack(load(f"order_{x}.csv").series) for x in ("xyz", "zyx")))
    assert load("class_in_file_name").is_train.sum() == 14
    assert load("labels_and_subjects_apart").is_train.sum() == 18
    assert len(load_recordings("series_in_columns.csv").series) == 12
    assert np.stack(load_recordings("Toy.zip").series).shape == (8, 1, 12)
