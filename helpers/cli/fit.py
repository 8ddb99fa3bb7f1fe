"""Fit a ledger to every series, and store it as one file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from helpers.cli import reading
from helpers.cli.shared import DATA_HELP, check_output, positive, say
from helpers.models.registry import SHORT_LEDGER

EXAMPLES = [
    "fit mydata.csv --out model.ledger",
    f"fit log.csv --window 128 --size {SHORT_LEDGER} --out model.ledger",
]


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("data", metavar="DATA", help=DATA_HELP)
    command.add_argument("--out", type=Path, required=True, metavar="MODEL", help="the model file")
    meaning = f"use at most N features; {SHORT_LEDGER} gives the short ledger (default: the full)"
    command.add_argument("--size", type=positive, metavar="N", help=meaning)


def run(options: Namespace) -> int:
    from helpers import data, deployment
    from helpers.deployment.storage import is_model

    check_output(options.out, is_model, options.data, options.labels)
    how = reading.options_from(options)
    dataset = data.load(options.data, splitting=False, **how)
    say("\n".join(data.summary(dataset)))
    model = deployment.fit(dataset, options.size, jobs=options.jobs, **how)
    deployment.save(model, options.out)
    both = ", training and test alike" * dataset.given_split
    say(
        f"Wrote {options.out}: a ledger of {len(model.ledger.features):,} features, fitted to all "
        f"{len(dataset.series):,} series{both}. To learn how good it is, run `featurebook report`."
    )
    return 0
