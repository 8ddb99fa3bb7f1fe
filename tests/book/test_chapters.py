"""The chapters' sources, and their code on awkward data."""

import re

import numpy as np
import pytest
from support import CHAPTERS, PAGES, run_chapter, small_study, waves

from helpers.book.execution import read_chapter


def by_name(path):
    return path.name


@pytest.mark.parametrize("path", CHAPTERS, ids=by_name)
def test_a_chapter_asks_answers_and_sets_solved_exercises(path):
    source = path.read_text(encoding="utf-8")
    assert re.match(r"# .*\n\n::: \{\.question\}\n\*\*.*\?\*\*\nYou will learn", source)
    assert "## Answer and limits" in source
    exercises = re.findall(r"^\*\*\d\.\*\*", source, re.MULTILINE)
    assert len(exercises) == source.count("::: {.worked}\n```python") in (2, 3)


@pytest.mark.parametrize("path", PAGES, ids=by_name)
def test_cells_are_short_and_figures_are_described(path):
    cells = [cell.source for cell in read_chapter(path).cells if cell.cell_type == "code"]
    for cell in cells:
        code = [line for line in cell.splitlines() if line and not line.startswith("#|")]
        assert len(code) <= 12
        assert "def " not in cell
        for label in re.findall(r"label: ((?:fig|tbl)-.*)", cell):
            assert f"@{label}" in path.read_text(encoding="utf-8")
            assert label.startswith("tbl") or "fig-alt:" in cell


def smallest():
    series, classes = waves([2, 2], length=10)
    return small_study(series, classes)


def many_classes_ragged_and_grouped():
    series, classes = waves([6] * 12)
    ragged = [np.stack([0 * one, one])[:, : 25 + row % 15] for row, one in enumerate(series)]
    return small_study(ragged, classes, groups=np.arange(72) % 6)


def tiny_units_and_a_class_missing_from_the_test_rows():
    series, classes = waves([12, 12, 1])
    series[0] = 1
    return small_study(series * 1e-165, classes)


@pytest.mark.parametrize(
    "make",
    [smallest, many_classes_ragged_and_grouped, tiny_units_and_a_class_missing_from_the_test_rows],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.slow
def test_every_page_runs_on_awkward_data(make):
    study = make()
    for path in PAGES:
        for code, value in run_chapter(path, study).items():
            assert not re.search(r"\bnan\b|<NA>|dtype", str(value)), (path.name, code)
