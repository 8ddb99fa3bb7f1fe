"""Recompute from nothing and compare with saved results."""

import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from helpers.cli import reading
from helpers.cli.shared import DATA_HELP, add_models, open_study

EXAMPLES = ["verify", "verify mydata.csv --results _book/results"]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("data", nargs="?", metavar="DATA", help=f"{DATA_HELP} (default: as saved)")
    command.add_argument(
        "--results",
        type=Path,
        metavar="DIR",
        help="folder of saved results (default: ./results, or else featurebook's own)",
    )
    add_models(command, "all that were saved")


def run(options: Namespace) -> int:
    from helpers.book.saved import read_saved
    from helpers.book.verification import verify
    from helpers.study.cache import Cache

    saved = read_saved(options.results)
    source, remembered = options.data or saved.dataset, dict(saved.options)
    if "labels" in remembered:  # Saved by name alone, so look beside the data.
        folder = Path(source) if Path(source).is_dir() else Path(source).parent
        remembered["labels"] = str(folder / remembered["labels"])
    vars(options).update(
        {name: remembered.get(name) for name in reading.OPTIONS} | reading.options_from(options)
    )
    with tempfile.TemporaryDirectory() as empty:
        study = open_study(source, options, saved.settings, cache=Cache(Path(empty)))
        return 0 if verify(study, saved, options.models) else 1
