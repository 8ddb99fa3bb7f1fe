"""After Quarto has written the site: add the results, the code and each chapter's notebook."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from helpers.book import cross_references, from_disk
from helpers.book.notebooks import Opening, write_notebook
from helpers.book.output import record
from helpers.book.paths import GENERATED, OPENING, STRANGERS
from helpers.book.source_archive import write_source_archive


def finish(project: Path, site: Path, written: list[Path]) -> None:
    shutil.copytree(project / GENERATED / "results", site / "results", dirs_exist_ok=True)
    pages = [path for path in written if path.suffix == ".html"]
    if not pages:  # Only the PDF was rendered.
        return
    write_source_archive(site / "source.zip")
    from_disk.write_scripts(site)
    opening = Opening(**json.loads((project / OPENING).read_text()))
    for page in pages:
        html = page.read_text(encoding="utf-8")
        page.write_text(from_disk.mended(cross_references.numbered(html)), encoding="utf-8")
    chapters = [page for page in pages if page.match("chapters/[0-9]*.html")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:  # Each waits for Pandoc.
        list(pool.map(partial(write_notebook, opening=opening), chapters))


if __name__ == "__main__":
    output = Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"])
    rendered = os.environ["QUARTO_PROJECT_OUTPUT_FILES"].splitlines()
    finish(Path.cwd(), output, [Path(name) for name in rendered])
    # So that `featurebook render` knows which files are a render's own.
    record(output, but=json.loads(STRANGERS.read_text()))
