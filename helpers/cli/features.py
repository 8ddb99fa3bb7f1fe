"""Write the 64 features of every series as CSV."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from helpers.cli.shared import DATA_HELP, is_within, open_study, say
from helpers.errors import InputError
from helpers.system.files import check_writable

EXAMPLES = ["features Wafer --out wafer.csv", "features long.csv --label state --out f.csv"]
NAMED_SERIES = 3


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("data", metavar="DATA", help=DATA_HELP)
    command.add_argument("--out", type=Path, required=True, metavar="FILE", help="the CSV file")


def run(options: Namespace) -> int:
    import numpy as np
    import pandas as pd

    from helpers.export import write_csv

    out = options.out
    if out.is_dir():
        raise InputError(f"{out} is a folder; --out takes the name of a CSV file.")
    if out.exists() and (is_within(out, options.data) or is_within(out, options.labels)):
        raise InputError(f"{out} is part of the input; choose another --out.")
    check_writable(out.parent)
    study = open_study(options.data, options)
    dataset, table = study.dataset, study.features()
    split = np.where(dataset.is_train, "train", "test")
    rows = pd.DataFrame({"id": dataset.ids, "split": split, "label": dataset.labels}, dtype="str")
    write_csv(pd.concat([rows, table], axis=1), out)

    never = table.isna().all()
    if never.any():
        say(f"Undefined for every series, so left missing: {', '.join(table.columns[never])}.")
    affected = dataset.ids[table.loc[:, ~never].isna().any(axis=1)]
    if len(affected):
        named = ", ".join(affected[:NAMED_SERIES]) + (", ..." * (len(affected) > NAMED_SERIES))
        say(f"Undefined features are left missing for {len(affected)} series (id {named}).")
    say(f"Wrote {len(table)} series and {table.shape[1]} features to {out}.")
    return 0
