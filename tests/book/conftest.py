import os
import shutil
import subprocess

import pytest
from support import ROOT


@pytest.fixture(scope="session")
def quarto():
    if not shutil.which("quarto"):
        pytest.skip("Quarto is not on the path; run `make test`")


@pytest.fixture(scope="session")
def pdf_text():
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext, from Poppler, is not on the path")

    def read(book, name="paper.pdf"):
        command = ["pdftotext", book / name, "-"]
        return " ".join(subprocess.check_output(command, text=True).split())

    return read


@pytest.fixture(scope="session")
def fallback(quarto, tmp_path_factory):
    """Plain `quarto render` in a copy of the sources, where Wafer cannot be had."""
    project = tmp_path_factory.mktemp("project")
    shutil.copytree(ROOT / "chapters", project / "chapters")
    for name in ("_quarto.yml", "index.qmd"):
        shutil.copy(ROOT / name, project)
    environment = os.environ | {"FEATUREBOOK_DATA": str(tmp_path_factory.mktemp("no-data"))}
    result = subprocess.run(
        ["quarto", "render"], cwd=project, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr[-3000:]
    return project / "_book", result.stderr


@pytest.fixture(scope="session")
def book(fallback):
    return fallback[0]
