"""Putting a finished book or report in its folder without harming anything else that is there.

A list in the folder gives the checksum of each file that a render wrote. Only a file
that is on the list, and unchanged since, is ever replaced or deleted.
"""

import contextlib
import hashlib
import json
import shutil
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from helpers.errors import InputError
from helpers.system.files import check_writable, replacing

LIST = ".featurebook-files.json"
DRAFT = ".featurebook-draft"
ALWAYS_WRITTEN = ("index.html", "paper.pdf", "results/scores.csv", "results/claims.csv")


def record(folder: Path, but: Mapping[str, str] | None = None) -> None:
    """List a folder's files as a render's own, except those with the checksums in `but`."""
    _write_list(folder, dict(_checksums(folder).items() - (but or {}).items()))


def strangers(folder: Path) -> dict[str, str]:
    """Return the checksums of the files that no render made."""
    return dict(_checksums(folder).items() - _listed(folder))


def check_free(
    out: Path, names: Collection[str] | None = None, usual: Sequence[str] = ALWAYS_WRITTEN
) -> None:
    """Refuse if writing these files would replace one that a render did not make.

    Before a render the names are not known, so the `usual` and those of the last one stand in.
    """
    ours, last = _ours(out), dict(_listed(out))
    if not names and ours and usual[0] not in last:  # A book and a report would delete each other.
        raise InputError(f"{out} holds the output of another command. Choose another --out.")
    names = names or (*usual, *last)
    for name in names:
        path = out / name
        taken = [path] if (path.exists() or path.is_symlink()) and name not in ours else []
        for obstacle in taken + [parent for parent in path.parents if parent.is_file()]:
            raise InputError(
                f"{obstacle} was not made by featurebook, or has been changed since. "
                "Move it, or choose another folder with --out."
            )
    for folder in {(out / name).parent for name in names}:
        check_writable(folder)


def install(book: Path, out: Path) -> None:
    """Put a book in `out`, in place of any earlier one, which stays whole if the copy fails."""
    record(book)
    new = dict(sorted(_listed(book)))
    check_free(out, new)
    old, draft = _ours(out), out / DRAFT
    if draft.exists():  # An install was killed, perhaps after moving some of its files.
        _write_list(out, old)
        shutil.rmtree(draft)
    try:
        shutil.copytree(book, draft, copy_function=shutil.copyfile)
        for name in new:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        shutil.rmtree(draft, ignore_errors=True)
        cause = error.args[0][0][2] if isinstance(error, shutil.Error) else error
        raise InputError(
            f"The files could not be put in {out}, which is unchanged: {cause}"
        ) from None
    # From here on files are only renamed or deleted, which needs no room.
    for name in new:
        (draft / name).replace(out / name)
    for name in old.keys() - new.keys():
        (out / name).unlink()
    (draft / LIST).replace(out / LIST)
    shutil.rmtree(draft)


def _write_list(folder: Path, checksums: Mapping[str, str]) -> None:
    with replacing(folder / LIST) as file:
        file.write(json.dumps(checksums, indent=0, sort_keys=True).encode())


def _listed(out: Path) -> set[tuple[str, str]]:
    """Return the names and checksums of the last book, and of one that was cut off moving in."""
    listed: set[tuple[str, str]] = set()
    for path in (out / LIST, out / DRAFT / LIST):
        with contextlib.suppress(OSError, ValueError):
            listed.update(json.loads(path.read_text()).items())
    return listed


def _ours(out: Path) -> dict[str, str]:
    return {
        name: checksum
        for name, checksum in _listed(out)
        if (out / name).is_file()
        and (out / name).resolve().is_relative_to(out.resolve())
        and _checksum(out / name) == checksum
    }


def _checksums(folder: Path) -> dict[str, str]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST)
    return {path.relative_to(folder).as_posix(): _checksum(path) for path in files}


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
