"""Putting a finished book in its folder without harming anything else that is there.

A list in the folder gives the checksum of each file that a render wrote. Only a file
that is on the list, and unchanged since, is ever replaced or deleted.
"""

import hashlib
import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from helpers.errors import InputError

LIST = ".featurebook-files.json"
ALWAYS_WRITTEN = ("index.html", "paper.pdf", "results/scores.csv", "results/claims.csv")


def record(folder: Path) -> None:
    """List every file in a folder as a render's own."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.name != LIST)
    checksums = {path.relative_to(folder).as_posix(): _checksum(path) for path in files}
    (folder / LIST).write_text(json.dumps(checksums, indent=0))


def check_free(out: Path, names: Iterable[str] = ALWAYS_WRITTEN) -> None:
    """Refuse if writing these files would replace one that a render did not make."""
    ours = _ours(out)
    for name in names:
        path = out / name
        taken = [path] if (path.exists() or path.is_symlink()) and name not in ours else []
        for obstacle in taken + [parent for parent in path.parents if parent.is_file()]:
            raise InputError(
                f"{obstacle} was not made by featurebook, or has been changed since. "
                "Move it, or choose another folder with --out."
            )


def install(book: Path, out: Path) -> None:
    """Copy a book into `out`, in place of any earlier one."""
    record(book)
    check_free(out, json.loads((book / LIST).read_text()))
    for name in _ours(out):
        (out / name).unlink()
    out.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(book / LIST, out / LIST)  # First, so an interrupted copy can be replaced.
    shutil.copytree(book, out, dirs_exist_ok=True, copy_function=shutil.copyfile)


def _ours(out: Path) -> set[str]:
    try:
        listed = json.loads((out / LIST).read_text())
    except (OSError, ValueError):
        return set()
    return {
        name
        for name, checksum in listed.items()
        if (out / name).is_file()
        and (out / name).resolve().is_relative_to(out.resolve())
        and _checksum(out / name) == checksum
    }


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
