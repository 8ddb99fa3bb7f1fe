"""Finding Quarto."""

import shutil

from helpers.errors import InputError


def path() -> str:
    """Return the full path. On Windows the program is `quarto.cmd`, which its name misses."""
    if found := shutil.which("quarto"):
        return found
    raise InputError(
        "Quarto was not found. Activate the environment that has it, or install it with "
        "`conda install -c conda-forge quarto` or from https://quarto.org."
    )
