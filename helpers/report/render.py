"""Compute a report, and run Quarto on a scratch copy of its document, both formats at once."""

import json
import pickle
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import tqdm

from helpers import deployment
from helpers.book import output, quarto
from helpers.book.execution import execute
from helpers.book.paths import SOURCES
from helpers.export import write_csv
from helpers.report import answers, tables
from helpers.report.analysis import analyse
from helpers.report.figures import save_figures
from helpers.report.findings import HANDOVER, Findings
from helpers.report.order import MODEL_FILE, Order
from helpers.report.validation import cross_validate, size_of
from helpers.report.words import plain
from helpers.study import Study

DOCUMENT = Path(__file__).with_name("document")
SHARED = ("chapters/assets/references.bib", "chapters/assets/page.typ")  # with the book
FORMATS = {"html": "report.html", "typst": "report.pdf"}
ALWAYS_WRITTEN = (*FORMATS.values(), MODEL_FILE, "results/scores.csv", "figures/scores.png")


def render_report(study: Study, order: Order) -> str:
    """Write the report's folder, and return its main answers as plain text."""
    with tempfile.TemporaryDirectory(prefix="featurebook-") as scratch:
        finished, html, pdf = (Path(scratch).resolve() / name for name in ("report", *FORMATS))
        found = write_results(study, order, finished)
        with tqdm(total=1 + len(FORMATS), desc="Rendering", unit="step") as bar:
            _copy_document(html, found, finished / "figures")
            execute([html / "report.qmd"], html)
            shutil.copytree(html, pdf)
            bar.update()
            with ThreadPoolExecutor(1 if study.jobs == 1 else len(FORMATS)) as pool:
                for _ in pool.map(partial(quarto.render, bar=bar), (html, pdf)):
                    bar.update()
        for project, name in zip((html, pdf), FORMATS.values(), strict=True):
            shutil.copyfile(project / name, finished / name)
        output.install(finished, order.out)
    parts = answers.how_well, answers.which_model, answers.audit
    return "\n\n".join(plain(part(found)) for part in parts)


def write_results(study: Study, order: Order, folder: Path) -> Findings:
    """Write all but the pages: the model, the tables and the figures."""
    tested = cross_validate(study, order.quick)
    with tqdm(total=3, desc="Fitting, auditing, drawing", unit="step") as bar:
        size = size_of(tested.recommended)
        model = deployment.fit(study.dataset, size, jobs=study.jobs, **order.reading)
        deployment.save(model, folder / MODEL_FILE)
        bar.update()
        found = analyse(study, order, tested, model.classifier)
        for name, table in tables.files(found).items():
            write_csv(table, folder / "results" / f"{name}.csv")
        bar.update()
        save_figures(folder / "figures", study, found, tested, model.classifier)
        bar.update()
    return found


def _copy_document(project: Path, found: Findings, figures: Path) -> None:
    shutil.copytree(figures, project / figures.name)
    for source in (*DOCUMENT.iterdir(), *(SOURCES / name for name in SHARED)):
        shutil.copyfile(source, project / source.name)
    order, drawn = found.order, {path.stem for path in figures.iterdir()}
    metadata = {
        "title": quarto.inert(order.title or f"Telling the classes apart in {found.dataset.name}"),
        **({"byline": quarto.inert(order.author)} if order.author else {}),
        # The document shows or hides passages by these flags.
        "quick": order.quick,
        **{f"has-{name}": name in drawn for name in ("features", "worth_checking", "audit")},
    }
    (project / "metadata.yml").write_text(json.dumps(metadata, ensure_ascii=False), "utf-8")
    (project / HANDOVER).write_bytes(pickle.dumps(found))
