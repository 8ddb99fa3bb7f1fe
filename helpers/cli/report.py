"""Write a short report on how well the classes can be told apart, with a model to use."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from helpers.cli import reading
from helpers.cli.shared import DATA_HELP, is_within, open_study, say
from helpers.errors import InputError

EXAMPLES = [
    "report mydata.csv --out report",
    'report pumps.csv --group machine --out report --title "Pump faults" --author "A. Name"',
]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("data", metavar="DATA", help=DATA_HELP)
    command.add_argument(
        "--out", type=Path, default="report", metavar="DIR", help="output folder (default: report)"
    )
    command.add_argument("--title", metavar="TEXT", help="default: made from the data's name")
    command.add_argument("--author", metavar="TEXT", help="default: none")
    command.add_argument("--quick", action="store_true", help="use three folds, for a draft")


def run(options: Namespace) -> int:
    from helpers.book import output, quarto
    from helpers.report.order import Order
    from helpers.report.render import ALWAYS_WRITTEN, render_report

    if is_within(options.out, options.data):
        raise InputError(f"{options.out} is inside the input; choose another --out.")
    quarto.path()
    output.check_free(options.out, usual=ALWAYS_WRITTEN)
    how = reading.options_from(options)
    order = Order(options.data, options.out, how, options.title, options.author, options.quick)
    print(render_report(open_study(options.data, options), order), flush=True)
    html, pdf, model = (options.out / name for name in ALWAYS_WRITTEN[:3])
    say(f"Wrote {html}, {pdf} and {model}.")
    return 0
