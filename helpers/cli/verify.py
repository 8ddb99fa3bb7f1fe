"""Recompute from nothing and compare with saved results."""

import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from helpers.cli import reading
from helpers.cli.shared import DATA_HELP, add_models, open_study
from helpers.errors import InputError

if TYPE_CHECKING:
    from helpers.book.verification import Outcome

EXAMPLES = [
    "verify",
    "verify mydata.csv --results _book/results",
    "verify --results submissions/*/book",
]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("data", nargs="?", metavar="DATA", help=f"{DATA_HELP} (default: as saved)")
    command.add_argument(
        "--results",
        type=Path,
        nargs="+",
        metavar="DIR",
        help="books, or their results folders (default: ./results, or else featurebook's own)",
    )
    add_models(command, "all that were saved")


def run(options: Namespace) -> int:
    from helpers.book.saved import default_folder, holds_results

    folders = options.results or [default_folder()]
    if len(folders) == 2 and not options.data and _is_data(folders[1], holds_results(folders[1])):
        options.data = str(folders.pop())  # as in `--results DIR DATA`
    failed = False
    # One new cache serves them all, so submissions with the same data and method share the work.
    with tempfile.TemporaryDirectory() as empty:
        if len(folders) == 1:
            outcome = _check(folders[0], options, Path(empty))
            print(*outcome.details, outcome.summary, sep="\n\n")
            return 0 if outcome.passed else 1
        for folder in folders:
            try:
                outcome = _check(folder, options, Path(empty))
                line, failed = outcome.summary, failed or not outcome.passed
            except Exception as error:  # One submission's fault must not stop the marking.
                reason = str(error) if isinstance(error, InputError) else repr(error)
                line, failed = f"NOT CHECKED: {' '.join(reason.split())}", True
            print(f"{folder}: {line}", flush=True)
    return int(failed)


def _check(folder: Path, options: Namespace, cache: Path) -> "Outcome":
    from helpers.book.saved import read_saved
    from helpers.book.verification import verify
    from helpers.study.cache import Cache

    saved = read_saved(folder)
    source = options.data or saved.find_data()
    remembered = {name: saved.options.get(name) for name in reading.OPTIONS}
    if remembered["labels"]:  # Saved by name alone, so look beside the data.
        beside = Path(source) if Path(source).is_dir() else Path(source).parent
        remembered["labels"] = str(beside / Path(str(remembered["labels"])).name)
    chosen = Namespace(jobs=options.jobs, **remembered | reading.options_from(options))
    study = open_study(source, chosen, saved.settings, cache=Cache(cache))
    return verify(study, saved, options.models)


def _is_data(path: Path, has_results: bool) -> bool:
    """A book that lacks its results is still a submission, and must be reported as faulty."""
    return not has_results and not (path / "index.html").exists()
