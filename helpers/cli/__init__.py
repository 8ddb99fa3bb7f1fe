"""The `featurebook` command.

Each subcommand is a module with a docstring, `EXAMPLES`, `add_arguments` and `run`. They
import what computes only inside `run`, so that --help is immediate.
"""

import argparse
import io
import sys
from collections.abc import Sequence
from typing import Any

from helpers.cli import (
    audit,
    compare,
    evaluate,
    features,
    fit,
    predict,
    reading,
    render,
    report,
    verify,
)
from helpers.cli.shared import positive, say
from helpers.errors import InputError
from helpers.system.garbage import collect_less_often

COMMANDS = (report, fit, predict, render, audit, features, evaluate, verify, compare)
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    options = parser().parse_args(arguments)
    collect_less_often()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # The terminal may not show every name.
    try:
        return options.run(options)
    except (InputError, OSError) as error:
        say(f"featurebook: {error}")
        return 1
    except KeyboardInterrupt:
        say("featurebook: interrupted.")
        return INTERRUPTED


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="featurebook",
        description="An executable paper on feature-based time-series classification.",
        **_with_examples([module.EXAMPLES[0] for module in COMMANDS]),
    )
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    for module in COMMANDS:
        name, summary = module.__name__.rpartition(".")[2], module.__doc__
        command = commands.add_parser(
            name, help=summary, description=summary, **_with_examples(module.EXAMPLES)
        )
        command.set_defaults(run=module.run)
        module.add_arguments(command)
        if not getattr(module, "READS_DATA", True):
            continue
        command.add_argument(
            "--jobs", type=positive, default=-1, metavar="N", help="processes (default: all cores)"
        )
        reading.add_options(command)
    return top


def _with_examples(lines: Sequence[str]) -> dict[str, Any]:
    epilog = "examples:" + "".join(f"\n  featurebook {line}" for line in lines)
    return {"epilog": epilog, "formatter_class": argparse.RawDescriptionHelpFormatter}
