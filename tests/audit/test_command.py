import numpy as np
import pandas as pd
import pytest
from support import waves, write_table

from helpers.audit.registry import CHECKS
from helpers.cli import main


def audit(*arguments):
    return main(["audit", *map(str, arguments), "--jobs", "1"])


@pytest.fixture
def files(tmp_path):
    series, classes = waves([15, 15], noise=2)
    labels = np.array(["=fine", "$worn$"])[classes]
    rounded = np.where(classes[:, np.newaxis], series.round(1), series)
    return [
        write_table(tmp_path / name, values, labels)
        for name, values in (("honest.csv", series), ("rounded.csv", rounded))
    ]


def test_it_reports_each_dataset_and_goes_on_past_a_failure(files, tmp_path, capsys):
    out, broken = tmp_path / "out", tmp_path / "broken.csv"
    broken.write_text("label\n")
    assert audit(files[0], broken, files[1], "--out", out) == 1
    printed = capsys.readouterr()
    assert "failed" in printed.err and "broken.csv" in printed.err
    assert "honest: The audit is clear" in printed.out
    assert "shortcut (grid): In class $worn$, all of the series" in printed.out

    table = pd.read_csv(out / "audit.csv")
    assert list(table)[:5] == ["dataset", "check", "balanced_accuracy", "chance", "verdict"]
    honest = table[table["dataset"] == "honest"]
    assert list(honest["check"]) == [check.name for check in CHECKS if check.name != "groups"]
    pictures = table.loc[table["verdict"] != "clear", "picture"]
    assert {out / name for name in pictures} == set((out / "evidence").iterdir())

    (out / "evidence" / "mine.png").touch()
    assert audit(files[0], "--out", out) == 0
    assert [path.name for path in (out / "evidence").iterdir()] == ["mine.png"]


def test_it_does_not_replace_a_strangers_file(files, tmp_path, capsys):
    (tmp_path / "audit.csv").write_text("my notes")
    assert audit(files[0], "--out", tmp_path) == 1
    assert "not made by featurebook" in capsys.readouterr().err
    assert (tmp_path / "audit.csv").read_text() == "my notes"
