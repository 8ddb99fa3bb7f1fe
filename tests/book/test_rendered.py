"""The GunPoint book that `quarto render` writes when Wafer is not to be had."""

import re

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient
from support import CHAPTERS

from helpers.models.registry import MODELS


def test_the_terminal_and_the_title_page_explain_the_fallback(fallback, pdf_text):
    book, log = fallback
    for place in (log, (book / "index.html").read_text(encoding="utf-8"), pdf_text(book)[:3000]):
        assert "computed on GunPoint, not Wafer" in place
        assert "FEATUREBOOK_DATA" in place
    assert "WARN" not in log


def test_nothing_said_only_of_wafer_is_left(book, pdf_text):
    pages = [path.read_text(encoding="utf-8") for path in book.rglob("*.html")]
    for content in (pdf_text(book), *pages):
        assert not re.search(r"Abnormal|silicon|99\.08|\{python\}|\?@|np\.float", content)


def test_the_results_are_beside_the_book(book):
    scores = pd.read_csv(book / "results/scores.csv")
    assert set(scores["dataset"]) == {"GunPoint"}
    assert set(MODELS) <= set(scores["model"])
    assert pd.read_csv(book / "results/claims.csv").empty


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_each_notebook_runs_with_its_solutions(book, chapter, tmp_path):
    notebook = nbformat.read(book / "chapters" / f"{chapter.stem}.ipynb", as_version=4)
    nbformat.validate(notebook)
    solutions = [cell for cell in notebook.cells if cell.metadata.get("jupyter")]
    assert len(solutions) == chapter.read_text(encoding="utf-8").count("{.worked}")
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    for solution in solutions:
        assert any(output.get("name") == "stdout" for output in solution.outputs)
