"""A chapter's notebook, made from its rendered page.

The page is the source because its prose already has the numbers, citations and
references filled in, and holds only the passages that apply to this dataset.
"""

import json
import os
import subprocess
from pathlib import Path

from helpers.book import quarto
from helpers.book.paths import SOURCES

FILTER = SOURCES / "chapters" / "assets" / "notebook.lua"
SLOT = '<div class="notebook">{}</div>'  # left by blocks.lua


def write_notebook(page: Path, opening: str) -> None:
    """Write the notebook beside the page, and link to it. `opening` opens its study."""
    pandoc = [own] if (own := os.environ.get("QUARTO_PANDOC")) else [quarto.path(), "pandoc"]
    command = [*pandoc, str(page), "--to=ipynb", "--wrap=none", f"--lua-filter={FILTER}"]
    notebook = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["source"] = [line.replace("open_study()", opening) for line in cell["source"]]
    path = page.with_suffix(".ipynb")
    path.write_text(json.dumps(notebook, indent=1))
    link = f'<a href="{path.name}" download>Download this chapter as a notebook</a>'
    page.write_bytes(
        page.read_bytes().replace(SLOT.format("").encode(), SLOT.format(link).encode())
    )
