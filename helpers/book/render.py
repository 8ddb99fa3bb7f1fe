"""`featurebook render`: run Quarto on a scratch copy of the sources, both formats at once."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml
from tqdm import tqdm

from helpers.book import output
from helpers.book.after import finish
from helpers.book.before import prepare
from helpers.book.paths import SOURCES
from helpers.book.request import Request
from helpers.errors import InputError

FORMATS = ("html", "typst")
PAGE_STARTED = re.compile(r"\[\s*\d+/\d+\]")
LOG_LINES = 40


def render_book(request: Request, out: Path, jobs: int) -> None:
    quarto = shutil.which("quarto")
    if quarto is None:
        raise InputError(
            "Quarto was not found. Activate the environment that has it, or install it with "
            "`conda install -c conda-forge quarto` or from https://quarto.org."
        )
    output.check_free(out)
    study, notice = request.open(jobs)
    with tempfile.TemporaryDirectory(prefix="featurebook-") as scratch:
        html, pdf = (Path(scratch).resolve() / name for name in FORMATS)
        _copy_sources(html)
        prepare(html, request, study, notice)
        shutil.copytree(html, pdf)
        environment = os.environ | {
            "QUARTO_PYTHON": sys.executable,
            "NO_COLOR": "1",
            "JUPYTER_PREFER_ENV_PATH": "1",
            "FEATUREBOOK_CACHE": str(study.cache.folder),
        }
        pages = len(FORMATS) * len(list(html.rglob("*.qmd")))
        with (
            tqdm(total=pages, desc="Rendering", unit="page") as bar,
            ThreadPoolExecutor(1 if jobs == 1 else len(FORMATS)) as pool,
        ):
            list(pool.map(lambda project: _run(quarto, project, environment, bar), (html, pdf)))
        site = html / "_book"
        shutil.copyfile(pdf / "_book" / "paper.pdf", site / "paper.pdf")
        finish(html, site, list(site.rglob("*.html")))
        output.install(site, out)


def _copy_sources(project: Path) -> None:
    """Copy the book without its hooks, which `render_book` runs itself."""
    project.mkdir()
    for source in (
        SOURCES / "index.qmd",
        *SOURCES.glob("chapters/*.qmd"),
        *SOURCES.glob("chapters/assets/*"),
    ):
        copy = project / source.relative_to(SOURCES)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    config = yaml.safe_load((SOURCES / "_quarto.yml").read_text(encoding="utf-8"))
    del config["project"]["pre-render"], config["project"]["post-render"]
    (project / "_quarto.yml").write_text(yaml.safe_dump(config, sort_keys=False))


def _run(quarto: str, project: Path, environment: dict[str, str], bar: tqdm) -> None:
    """Render the format that the project's folder is named after."""
    log = []
    with subprocess.Popen(
        [quarto, "render", "--to", project.name],
        cwd=project,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            log.append(line)
            if PAGE_STARTED.search(line):
                bar.update()
            if "WARN:" in line or "warning:" in line:
                bar.write(line.rstrip(), file=sys.stderr)
    if process.returncode:
        raise InputError(f"Quarto failed. Its last lines:\n{''.join(log[-LOG_LINES:])}")
