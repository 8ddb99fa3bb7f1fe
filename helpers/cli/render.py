"""Write the book, as HTML and PDF, about a dataset."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from helpers.cli import reading
from helpers.cli.shared import DATA_HELP, is_within, say
from helpers.errors import InputError

EXAMPLES = [
    "render mydata.csv",
    "render gait.csv --window 128 --out gait-book",
    "render GunPoint --quick",
]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("data", nargs="?", metavar="DATA", help=f"{DATA_HELP} (default: Wafer)")
    command.add_argument(
        "--out", type=Path, default="_book", metavar="DIR", help="output folder (default: _book)"
    )
    command.add_argument("--quick", action="store_true", help="use few resamples, for a draft")


def run(options: Namespace) -> int:
    from helpers.book.render import render_book
    from helpers.book.request import Request

    if is_within(options.out, options.data):
        raise InputError(f"{options.out} is inside the input; choose another --out.")
    request = Request(options.data, options.quick, reading.options_from(options))
    render_book(request, options.out, options.jobs)
    say(f"Wrote {options.out / 'index.html'} and {options.out / 'paper.pdf'}.")
    return 0
