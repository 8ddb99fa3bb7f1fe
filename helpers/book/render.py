"""`featurebook render`: run Quarto on a scratch copy of the sources, both formats at once."""

import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import yaml
from tqdm import tqdm

from helpers.book import output, quarto
from helpers.book.after import finish
from helpers.book.before import prepare
from helpers.book.execution import execute
from helpers.book.paths import SOURCES
from helpers.book.request import Request

FORMATS = ("html", "typst")


def render_book(request: Request, out: Path, jobs: int) -> None:
    quarto.path()
    output.check_free(out)
    study, notice = request.open(jobs)
    workers = 1 if jobs == 1 else len(FORMATS)
    with (
        tempfile.TemporaryDirectory(prefix="featurebook-") as scratch,
        ThreadPoolExecutor(workers) as pool,
    ):
        html, pdf = (Path(scratch).resolve() / name for name in FORMATS)
        chapters = _copy_sources(html)
        prepare(html, request, study, notice)
        with tqdm(total=len(FORMATS) * len(chapters), desc="Rendering", unit="page") as bar:
            shares = [chapters[first::workers] for first in range(workers)]
            list(pool.map(partial(execute, project=html), shares))
            shutil.copytree(html, pdf)
            list(pool.map(partial(quarto.render, bar=bar), (html, pdf)))
        site = html / "_book"
        shutil.copyfile(pdf / "_book" / "paper.pdf", site / "paper.pdf")
        finish(html, site, list(site.rglob("*.html")))
        output.install(site, out)


def _copy_sources(project: Path) -> list[Path]:
    """Copy the book, set to render executed notebooks and without its hooks. Return its pages."""
    for pattern in ("index.qmd", "chapters/*.qmd", "chapters/assets/*.*"):
        for source in SOURCES.glob(pattern):
            copy = project / source.relative_to(SOURCES)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
    settings = (SOURCES / "_quarto.yml").read_text(encoding="utf-8")
    config = yaml.safe_load(settings.replace(".qmd", ".ipynb"))
    del config["project"]["pre-render"], config["project"]["post-render"]
    config["execute"]["enabled"] = False
    (project / "_quarto.yml").write_text(yaml.safe_dump(config, sort_keys=False))
    return sorted(project.rglob("*.qmd"))
