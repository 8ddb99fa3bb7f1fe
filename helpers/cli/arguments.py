"""The command line's options and help."""

import argparse
from pathlib import Path
from typing import Any

from helpers.experiments import FEATURE_MODELS, MODELS

DATA_HELP = (
    "an archive dataset's name, one file, a folder with a TRAIN and a TEST file, "
    "or a folder with a subfolder of recordings for each class"
)
COLUMNS = {
    "label": "the column that holds the class",
    "id": "the column that names each series",
    "time": "the column that orders a long table",
    "group": "a column (subject, machine) whose values stay on one side of every split",
}
EXAMPLES = {
    "render": [
        "render mydata.csv",
        "render gait.csv --group subject --out gait-book",
        "render GunPoint --quick",
    ],
    "features": ["features Wafer --out wafer.csv", "features long.csv --label state --out f.csv"],
    "evaluate": [
        "evaluate Wafer --out scores",
        "evaluate GunPoint ArrowHead --out scores --models stump,mlp --resamples 10",
    ],
    "verify": ["verify", "verify mydata.csv --results _book/results"],
}


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="featurebook",
        description="An executable paper on feature-based time-series classification.",
        epilog=_examples([lines[0] for lines in EXAMPLES.values()]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    render = _command(commands, "render", "write the book, as HTML and PDF, about a dataset")
    render.add_argument("data", nargs="?", metavar="DATA", help=f"{DATA_HELP} (default: Wafer)")
    render.add_argument(
        "--out", type=Path, default="_book", metavar="DIR", help="output folder (default: _book)"
    )
    render.add_argument("--quick", action="store_true", help="use few resamples, for a draft")

    features = _command(commands, "features", "write the 64 features of every series as CSV")
    features.add_argument("data", metavar="DATA", help=DATA_HELP)
    features.add_argument("--out", type=Path, required=True, metavar="FILE", help="the CSV file")

    evaluate = _command(commands, "evaluate", "score models over the resamples, without the book")
    evaluate.add_argument("data", nargs="+", metavar="DATA", help=DATA_HELP)
    evaluate.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="folder for scores.csv and means.csv"
    )
    _add_models(evaluate, ",".join(FEATURE_MODELS))
    evaluate.add_argument(
        "--resamples", type=_positive, metavar="N", help="default: 30, or 5 for fcn and gru"
    )
    evaluate.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")

    verify = _command(commands, "verify", "recompute from nothing and compare with saved results")
    verify.add_argument("data", nargs="?", metavar="DATA", help=f"{DATA_HELP} (default: as saved)")
    verify.add_argument(
        "--results",
        type=Path,
        metavar="DIR",
        help="folder of saved results (default: ./results, or else featurebook's own)",
    )
    _add_models(verify, "everything")

    for command in (render, features, evaluate, verify):
        command.add_argument(
            "--jobs", type=_positive, default=-1, metavar="N", help="processes (default: all cores)"
        )
        columns = command.add_argument_group("columns, where a table is ambiguous")
        for name, meaning in COLUMNS.items():
            columns.add_argument(f"--{name}", metavar="COLUMN", help=meaning)
    return top


def _command(commands: Any, name: str, summary: str) -> argparse.ArgumentParser:
    return commands.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=_examples(EXAMPLES[name]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _add_models(command: argparse.ArgumentParser, default: str) -> None:
    meaning = f"some of {', '.join(MODELS)} (default: {default})"
    command.add_argument("--models", type=_models, metavar="A,B", help=meaning)


def _examples(lines: list[str]) -> str:
    return "examples:" + "".join(f"\n  featurebook {line}" for line in lines)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)


def _models(text: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",")]
    for name in names:
        if name not in MODELS:
            raise argparse.ArgumentTypeError(f"no model {name!r}; choose from {', '.join(MODELS)}")
    return list(dict.fromkeys(names))
