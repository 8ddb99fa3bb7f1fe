"""The command from a wheel or a git URL, away from the repository, on a user's awkward file."""

import html
import re
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, featurebook, waves, write_table

from helpers.book.source_archive import write_source_archive

LABELS = ["<b>@a</b>", "=1+$x$|_", "défaut", "故障", "{{< env HOME >}}", "`#x` *y*", *"abcd"]
TITLE, AUTHOR = "<i>$x$</i> {{< env HOME >}} ```", "@me *#too*"
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def install(source, folder):
    """Install featurebook alone in a new environment that borrows this one's libraries."""
    venv.create(folder, system_site_packages=True, symlinks=True)
    python = folder / "bin" / "python"
    subprocess.run([python, *PIP, "install", *OFFLINE, "--ignore-installed", source], check=True)
    where = [python, "-c", "import helpers; print(helpers.__file__)"]
    assert subprocess.check_output(where, cwd=folder, text=True).startswith(str(folder))
    return python


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def work(quarto, tmp_path_factory):
    """A folder in which every command has been run from a wheel."""
    folder, prefix = tmp_path_factory.mktemp("work"), tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, *PIP, "wheel", *OFFLINE, ROOT, "-w", prefix], check=True)
    python = install(next(prefix.glob("*.whl")), prefix)
    before = snapshot(prefix)
    series, classes = waves([8] * len(LABELS))
    series[0, 5:7] = np.nan
    name = write_table(
        folder / "my $data$ @1 {{< env HOME >}}.csv", series, np.array(LABELS)[classes]
    ).name
    (folder / "book").mkdir()
    (folder / "book" / "notes.txt").write_text("mine")
    for arguments in (
        ["render", name, "--quick", "--out", "book"],
        ["features", name, "--out", "features.csv"],
        ["evaluate", name, "--models=stump", "--resamples=2", "--out", "scores"],
        ["report", name, "--quick", "--out", "report", f"--title={TITLE}", f"--author={AUTHOR}"],
        ["fit", name, "--size=5", "--out", "model"],
        ["predict", "report/model.ledger", name, "--out", "labels.csv"],
        ["verify", name, "--results", "book/results", "--models=stump"],
    ):
        result = featurebook(*arguments, cwd=folder, python=python)
        assert result.returncode == 0, result.stderr[-3000:]
        assert "WARN" not in result.stderr
    assert snapshot(prefix) == before
    return folder


def test_the_commands_write_only_what_was_asked_for(work):
    names = {
        "my $data$ @1 {{< env HOME >}}.csv",
        "book",
        "features.csv",
        "scores",
        "report",
        "model",
        "labels.csv",
    }
    assert {path.name for path in work.iterdir()} == names
    assert (work / "book" / "notes.txt").read_text() == "mine"


def test_labels_and_names_stay_text(work, pdf_text):
    source = (work / "book/chapters/01-data.html").read_text(encoding="utf-8")
    assert "<b>@a" not in source
    for content in (html.unescape(source), pdf_text(work / "book")):
        assert all(label in content for label in [*LABELS, "my $data$ @1"])


def test_the_report_is_short_self_contained_and_keeps_names_as_text(work, pdf_text):
    page = (work / "report/report.html").read_text(encoding="utf-8")
    assert "<b>@a" not in page and "<i>$x" not in page
    assert not re.search(r'<(img|script|link)[^>]* (src|href)="(?!data:)', page)
    for content in (html.unescape(page), pdf_text(work / "report", "report.pdf")):
        content = content.replace("\u2060", "")
        assert all(
            text in content for text in [*LABELS, TITLE, AUTHOR, "my $data$ @1 {{< env HOME >}}"]
        )
        assert "{python}" not in content and "?@" not in content
    pages = subprocess.check_output(["pdftotext", work / "report/report.pdf", "-"], text=True)
    assert pages.count("\f") <= 10 and "flaw in the data" in pages.split("\f")[0]
    for path in (work / "report").rglob("*.*"):
        assert str(work.parent).encode() not in path.read_bytes(), path
    assert len((work / "labels.csv").read_text(encoding="utf-8").splitlines()) == 81


def test_the_book_says_what_was_done_and_names_no_local_path(work, pdf_text):
    paper = pdf_text(work / "book")
    assert "quick draft" in paper
    assert "We filled two missing values" in paper
    for path in (work / "book").rglob("*.*"):
        assert str(work.parent).encode() not in path.read_bytes(), path


def test_a_wheel_gives_the_same_source_archive_as_a_clone(work, tmp_path):
    write_source_archive(tmp_path / "source.zip")
    wheel, clone = (zipfile.ZipFile(folder / "source.zip") for folder in (work / "book", tmp_path))
    assert wheel.namelist() == clone.namelist()


@pytest.mark.slow
def test_it_installs_from_a_git_url(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    python = install(f"git+{ROOT.as_uri()}", tmp_path)
    command = [python.with_name("featurebook"), "features", "GunPoint", "--out", "f.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert len((tmp_path / "f.csv").read_text().splitlines()) == 201
    assert len(list(tmp_path.glob("lib/*/site-packages/helpers/book/sources/chapters/*.qmd"))) > 10


def test_a_shortcode_in_the_files_name_does_not_run(work, pdf_text):
    page = html.unescape((work / "book/index.html").read_text(encoding="utf-8"))
    (subtitle,) = re.findall(r'class="subtitle[^>]*>(.*)</p>', page)
    assert subtitle.replace("\u2060", "").endswith("@1 {{< env HOME >}}")
    assert f"@1 {Path.home()}" not in pdf_text(work / "book")
