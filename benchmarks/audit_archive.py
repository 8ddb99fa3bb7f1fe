"""Make the stored audit of Wafer and of every dataset in a folder.

    python -m benchmarks.audit_archive FOLDER [--pictures DIR]

Look at the pictures before the book names a dataset.
"""

import argparse
import os
import time
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.audit_calibration import DIGITS, store
from helpers import data
from helpers.audit import run_audit
from helpers.cli.audit_folder import AuditFolder
from helpers.data import Dataset

COUNTED = ("FordA", "FordB")


def distinct_values(dataset: Dataset) -> pd.DataFrame:
    """Count the series of each class by their number of distinct values."""
    distinct = [len(np.unique(one)) for one in dataset.series]
    table = pd.DataFrame({"dataset": dataset.name, "label": dataset.labels, "distinct": distinct})
    return table.value_counts().sort_index().rename("series").reset_index()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds a subfolder for each dataset")
    parser.add_argument("--pictures", type=Path, help="also write what `featurebook audit` does")
    options = parser.parse_args()
    wafer = data.load("Wafer")
    os.environ["FEATUREBOOK_DATA"] = str(options.folder.resolve())
    names = sorted(path.name for path in options.folder.iterdir() if path.name != "Wafer")
    pictures = options.pictures and AuditFolder(options.pictures)
    audits, counts = [], []
    for dataset in chain(map(data.load, names), [wafer]):
        started = time.process_time()
        audit, checksum = run_audit(dataset), data.checksum(dataset)[:DIGITS]
        print(f"{dataset.name}: {audit.verdict}, {time.process_time() - started:.0f} s", flush=True)
        audits.append(audit.table().assign(data_checksum=checksum))
        if dataset.name in COUNTED:
            counts.append(distinct_values(dataset).assign(data_checksum=checksum))
        if pictures:
            pictures.add(audit)
    command = "python -m benchmarks.audit_archive FOLDER"
    store("archive", pd.concat(audits), command)
    store("distinct_values", pd.concat(counts), command)


if __name__ == "__main__":
    main()
