"""The GunPoint book that `quarto render` writes when Wafer is not to be had."""

import re
import shutil
import subprocess
import zipfile

import matplotlib.pyplot as plt
import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from support import CHAPTERS, PAGES, ROOT, featurebook

from helpers.models.registry import MODELS

SOLUTION = re.compile(r"::: \{\.worked\}\n```python\n(.*?)\n```\n(.*?):::", re.DOTALL)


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


def test_the_source_archive_holds_the_committed_code_and_no_local_path(book):
    if not (ROOT / ".git").exists() or not shutil.which("git"):
        pytest.skip("not a git checkout")
    files = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    wanted = {name for name in files if not name.startswith((".", "tests/", "benchmarks/"))}
    with zipfile.ZipFile(book / "source.zip") as archive:
        assert wanted - {name.removeprefix("featurebook/") for name in archive.namelist()} == set()
        assert not any(str(ROOT).encode() in archive.read(name) for name in archive.namelist())


def notebook_of(book, chapter):
    return nbformat.read(book / "chapters" / f"{chapter.stem}.ipynb", as_version=4)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
@pytest.mark.filterwarnings("error:This is not the data")
def test_a_notebook_has_empty_cells_in_which_the_solutions_run(
    book, chapter, capsys, monkeypatch, tmp_path
):
    notebook = notebook_of(book, chapter)
    nbformat.validate(notebook)
    whole = "\n".join(cell.source for cell in notebook.cells)
    assert "make env" in whole and "The archive's GunPoint dataset" in whole
    assert "Solution" not in whole.splitlines()
    solutions = SOLUTION.findall(chapter.read_text(encoding="utf-8"))
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    assert cells.count("") == len(solutions) > 0

    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    names = {}
    for cell in cells:
        if cell:
            exec(cell, names)
        else:
            code, answer = solutions.pop(0)
            assert code not in cells
            assert not any(words in whole for words in re.findall(r"[\w ,]{50,}", answer))
            capsys.readouterr()
            exec(code, names)
            assert capsys.readouterr().out
        plt.close("all")


def test_a_notebook_runs_in_jupyter(book, tmp_path):
    chapter = next(path for path in CHAPTERS if path.stem.endswith("-components"))
    notebook = notebook_of(book, chapter)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {"image/png", "image/svg+xml"} & {
        kind for one in outputs for kind in one.get("data", [])
    }
    assert any("explorer" in one.get("data", {}).get("text/html", "") for one in outputs)


def test_the_command_writes_the_same_text_as_plain_quarto(book, pdf_text, tmp_path):
    """The command runs the chapters itself. The stored results are shared, so the times agree."""
    no_data = tmp_path / "no-data"
    result = featurebook("render", "--out", tmp_path / "book", FEATUREBOOK_DATA=no_data)
    assert result.returncode == 0, result.stderr[-3000:]
    assert pdf_text(tmp_path / "book") == pdf_text(book)
    for page in PAGES:
        name = page.relative_to(ROOT).with_suffix(".html")
        ours, plain = (words_on(folder / name) for folder in (tmp_path / "book", book))
        assert ours == plain, name


def words_on(page):
    return BeautifulSoup(page.read_bytes(), "html.parser").main.get_text(" ").split()
