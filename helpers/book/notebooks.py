"""A chapter's notebook, made from its rendered page.

The page is the source because its prose already has the numbers, citations and
references filled in, and holds only the passages that apply to this dataset.
"""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from helpers import prose
from helpers.book import quarto
from helpers.book.paths import SOURCES

FILTER = SOURCES / "chapters" / "assets" / "notebook.lua"
SLOT = '<div class="notebook">{}</div>'  # left by blocks.lua
NEEDS = """**This notebook needs** the book's environment and its data.

- **Environment.** In the book's code (`source.zip`, at the foot of each page of the site), run \
`make env`, activate `.conda/`, and start `jupyter lab`.
- **Data.** {data}

The numbers in the text come from the book, and do not change when you run or edit a cell. \
The first cell warns if the data is no longer the same."""


@dataclass(frozen=True)
class Opening:
    """The call that opens a notebook's study, and the archive dataset or files that it reads."""

    call: str
    archived: str | None
    files: list[str]

    def needs(self) -> str:
        sentences = []
        if self.archived:
            sentences.append(
                f"The archive's {self.archived} dataset, which is downloaded if it is not "
                "already on this computer."
            )
        if self.files:
            names = (prose.Markdown(f"<code>{prose.text(name)}</code>") for name in self.files)
            sentences.append(
                f"Put {prose.listing(names)} beside this notebook; the site does not hold the data."
            )
        return NEEDS.format(data=" ".join(sentences))


def write_notebook(page: Path, opening: Opening) -> None:
    """Write the notebook beside the page, and link to it."""
    pandoc = [own] if (own := os.environ.get("QUARTO_PANDOC")) else [quarto.path(), "pandoc"]
    command = [*pandoc, str(page), "--to=ipynb", "--wrap=none", f"--lua-filter={FILTER}"]
    notebook = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell in code:
        cell["source"] = [line.replace("open_study()", opening.call) for line in cell["source"]]
    needs = {"cell_type": "markdown", "id": "needs", "metadata": {}, "source": opening.needs()}
    notebook["cells"].insert(notebook["cells"].index(code[0]), needs)
    path = page.with_suffix(".ipynb")
    path.write_text(json.dumps(notebook, indent=1))
    link = f'<a href="{path.name}" download>Download this chapter as a notebook</a>'
    page.write_bytes(
        page.read_bytes().replace(SLOT.format("").encode(), SLOT.format(link).encode())
    )
