"""After Quarto has written the site: add the results and a notebook for each chapter."""

import json
import os
import shutil
from pathlib import Path

from helpers.book.notebooks import write_notebook
from helpers.book.output import record
from helpers.book.paths import GENERATED, OPENING, STRANGERS


def finish(project: Path, site: Path, pages: list[Path]) -> None:
    shutil.copytree(project / GENERATED / "results", site / "results", dirs_exist_ok=True)
    opening = (project / OPENING).read_text(encoding="utf-8")
    for page in pages:
        if page.match("chapters/[0-9]*.html"):
            write_notebook(page, opening)


if __name__ == "__main__":
    output = Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"])
    rendered = os.environ["QUARTO_PROJECT_OUTPUT_FILES"].splitlines()
    finish(Path.cwd(), output, [Path(name) for name in rendered])
    # So that `featurebook render` knows which files are a render's own.
    record(output, but=json.loads(STRANGERS.read_text()))
