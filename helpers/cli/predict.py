"""Label new recordings with a stored model."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from helpers.cli import reading
from helpers.cli.shared import DATA_HELP, check_output, say
from helpers.errors import InputError

EXAMPLES = [
    "predict model.ledger new.csv --out labels.csv --explain why.html",
    "predict model.ledger log.csv --out windows.csv --rows rows.csv --positive fault",
]
# How each output starts, so that no other file is replaced.
OPENINGS = {
    "out": b"id,predicted,probability,unfamiliar",
    "rows": b"row,time,predicted,probability",
    "explain": b"<!DOCTYPE html><!-- featurebook predict -->",
}
DECIMALS = 6


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("model", metavar="MODEL", help="a file from `fit` or `report`")
    command.add_argument("data", metavar="DATA", help=f"{DATA_HELP}; labels are optional")
    command.add_argument("--out", type=Path, required=True, metavar="FILE", help="the CSV file")
    command.add_argument(
        "--explain", type=Path, metavar="FILE", help="an HTML page of each answer's evidence"
    )
    command.add_argument(
        "--rows", type=Path, metavar="FILE", help="a CSV file that labels each row of a running log"
    )
    command.add_argument(
        "--positive",
        metavar="CLASS",
        help="the class that is an event in a labelled log (default: each but the commonest)",
    )


def run(options: Namespace) -> int:
    from helpers import data, deployment
    from helpers.deployment import logs, scoring
    from helpers.export import write_csv
    from helpers.system.files import replacing

    outputs = _checked_outputs(options)
    model = deployment.load(options.model)
    positive = options.positive and scoring.class_named(options.positive, model)
    recordings = model.read(options.data, **reading.options_from(options))
    say("\n".join(data.summary(recordings)))
    windows = recordings.windows
    if not windows and (options.rows or positive):
        raise InputError("--rows and --positive are for a running log, which is read by --window.")

    answers = model.predict(recordings, options.jobs if options.jobs > 0 else os.cpu_count() or 1)
    table = answers.drop(columns="unlike").assign(**logs.spans(windows) if windows else {})
    write_csv(table.round(DECIMALS), options.out)
    lines = scoring.cautions(model, recordings, answers)
    if recordings.labels is not None:
        noun = "windows" if windows else "series"
        lines += scoring.score_series(recordings.labels, answers, model, noun)
    if windows:
        rows = logs.label_rows(windows, answers, model.classes)
        lines += scoring.score_log(windows, rows, model, positive)
        if options.rows:
            write_csv(rows.sort_values("row").round(DECIMALS), options.rows)
    print(*lines, sep="\n", flush=True)
    if options.explain:
        from helpers.report.explanations import page

        with replacing(options.explain) as file:
            file.write(OPENINGS["explain"] + page(model, recordings, answers).encode())
    say(f"Wrote {' and '.join(map(str, outputs))}.")
    return 0


def _checked_outputs(options: Namespace) -> list[Path]:
    paths = {name: path for name in OPENINGS if (path := getattr(options, name))}
    if len({path.resolve() for path in paths.values()}) < len(paths):
        raise InputError("Give --out, --rows and --explain a file each.")
    inputs = options.model, options.data, options.labels
    for name, path in paths.items():
        check_output(path, _opens_with(OPENINGS[name]), *inputs, option=f"--{name}")
    return list(paths.values())


def _opens_with(opening: bytes) -> Callable[[Path], bool]:
    def check(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(len(opening)) == opening

    return check
