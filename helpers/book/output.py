"""Putting a finished book in its folder without harming anything else that is there.

A list in the folder gives the checksum of each file that a render wrote. Only a file
that is on the list, and unchanged since, is ever replaced or deleted.
"""

import hashlib
import json
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from helpers.errors import InputError

LIST = ".featurebook-files.json"
ALWAYS_WRITTEN = ("index.html", "paper.pdf", "results/scores.csv", "results/claims.csv")


def record(folder: Path, but: Mapping[str, str] | None = None) -> None:
    """List a folder's files as a render's own, except those with the checksums in `but`."""
    made = _checksums(folder).items() - (but or {}).items()
    (folder / LIST).write_text(json.dumps(dict(sorted(made)), indent=0))


def strangers(folder: Path) -> dict[str, str]:
    """Return the checksums of the files that no render made."""
    return dict(_checksums(folder).items() - _listed(folder).items())


def check_free(out: Path, names: Iterable[str] | None = None) -> None:
    """Refuse if writing these files would replace one that a render did not make.

    Before a render the names are not known, so those of the last one stand in.
    """
    ours = _ours(out)
    for name in names or (*ALWAYS_WRITTEN, *_listed(out)):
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
    shutil.copyfile(book / LIST, out / LIST)  # First, so that an interrupted copy is still listed.
    shutil.copytree(book, out, dirs_exist_ok=True, copy_function=shutil.copyfile)


def _listed(out: Path) -> dict[str, str]:
    try:
        return json.loads((out / LIST).read_text())
    except (OSError, ValueError):
        return {}


def _ours(out: Path) -> set[str]:
    return {
        name
        for name, checksum in _listed(out).items()
        if (out / name).is_file()
        and (out / name).resolve().is_relative_to(out.resolve())
        and _checksum(out / name) == checksum
    }


def _checksums(folder: Path) -> dict[str, str]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST)
    return {path.relative_to(folder).as_posix(): _checksum(path) for path in files}


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
