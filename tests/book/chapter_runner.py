"""Run a chapter's cells and inline expressions without Quarto, which is several times faster."""

import re
from pathlib import Path
from unittest import mock

import matplotlib.pyplot as plt

ROOT = Path(__file__).parents[2]
CHAPTERS = [ROOT / "index.qmd", *sorted(ROOT.glob("chapters/*.qmd"))]
CODE = re.compile(r"^```\{python\}\n(?P<cell>.*?)^```|`\{python\} (?P<inline>[^`]*)`", re.M | re.S)


def run_chapter(path, study):
    """Return the value of each inline expression, by its source."""
    values, names = {}, {}
    with mock.patch("helpers.book.chapter.open_study", lambda: study):
        for match in CODE.finditer(path.read_text(encoding="utf-8")):
            if match["cell"]:
                exec(compile(match["cell"], path.name, "exec"), names)
                plt.close("all")
            else:
                values[match["inline"]] = eval(match["inline"], names)
    return values
