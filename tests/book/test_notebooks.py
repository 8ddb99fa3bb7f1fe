"""What a notebook about a user's file says that it needs, and how it knows the data."""

import warnings

import pytest
from support import waves, write_table

from helpers import data
from helpers.book.chapter import open_study
from helpers.book.notebooks import Opening
from helpers.book.request import Request


def test_a_notebook_names_its_file_and_warns_when_the_data_changes(tmp_path, monkeypatch):
    series, classes = waves([6, 6])
    path = write_table(tmp_path / "<b>mine.csv", series, classes)
    opening = Opening(**Request(str(path)).for_notebooks(data.load(path)))
    assert "Put <code>&#60;b&#62;mine&#46;csv</code> beside" in opening.needs()
    assert str(tmp_path) not in opening.call

    monkeypatch.chdir(tmp_path)
    with warnings.catch_warnings(action="error", category=UserWarning):
        eval(opening.call, {"open_study": open_study})
    series[3, 7] += 0.01
    write_table(path, series, classes)
    with pytest.warns(UserWarning, match="not the data that the notebook's text describes"):
        eval(opening.call, {"open_study": open_study})
