"""Finding Quarto, and running it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tqdm import tqdm

from helpers import prose
from helpers.errors import InputError

PAGE_STARTED = re.compile(r"\[\s*\d+/\d+\]")
LOG_LINES = 40


def path() -> str:
    """Return the full path. On Windows the program is `quarto.cmd`, which its name misses."""
    if found := shutil.which("quarto"):
        return found
    raise InputError(
        "Quarto was not found. Activate the environment that has it, or install it with "
        "`conda install -c conda-forge quarto` or from https://quarto.org."
    )


def render(project: Path, bar: tqdm) -> None:
    """Render the format that the project's folder is named after."""
    log = []
    with subprocess.Popen(
        [path(), "render", "--to", project.name],
        cwd=project,
        env=os.environ | {"NO_COLOR": "1", "QUARTO_PYTHON": sys.executable},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            log.append(line)
            if PAGE_STARTED.search(line):
                bar.update()
            if "WARN" in line or "warning:" in line:
                bar.write(line.rstrip(), file=sys.stderr)
    if process.returncode:
        raise InputError(f"Quarto failed. Its last lines:\n{''.join(log[-LOG_LINES:])}")


def inert(words: str) -> str:
    """Quarto reads metadata twice, and would run a shortcode that escaping let through once."""
    return str(prose.text(re.sub(r"(?<=\{)(?=[{<])|(?<=[>}])(?=\})", "\u2060", words)))
