"""Make the stored calibration: how often the audit errs on simulated datasets.

    python -m benchmarks.audit_calibration

The checks were developed on seeds below 1,000, which this run does not use.
"""

import json
import platform

import numpy as np
import pandas as pd

from benchmarks.simulations import HONEST, PLANTED
from helpers import data, published
from helpers.audit import CLEAR, SHORTCUT
from helpers.audit.registry import CHECKS
from helpers.audit.running import open_case
from helpers.export import write_csv
from helpers.study import sources
from helpers.study.cache import library_versions

SEEDS = range(1000, 1040)
DIGITS = 16  # of a checksum


def trial(family: str, seed: int) -> dict[str, str | int]:
    """Give an honest dataset to every check that can say "shortcut", or a fault to its own."""
    honest = family in HONEST
    dataset = (HONEST | PLANTED)[family](np.random.default_rng(seed))
    case, raised = open_case(dataset), []
    for check in CHECKS:
        if check.worst == SHORTCUT if honest else check.name == family:
            finding = check.run(case)
            raised += [check.name] * ((finding.verdict if finding else CLEAR) == check.worst)
    return {
        "kind": "honest" if honest else "planted",
        "family": family,
        "seed": seed,
        "raised": " ".join(raised),
        "data_checksum": data.checksum(dataset)[:DIGITS],
    }


def store(name: str, table: pd.DataFrame, command: str) -> None:
    path = published.AUDIT / f"{name}.csv"
    write_csv(table, path)
    record = {
        "command": command,
        "code_checksum": sources.checksum(("helpers.audit.running",))[:DIGITS],
        "machine": platform.machine(),
        **library_versions(),
    }
    path.with_suffix(".json").write_text(json.dumps(record, indent=1) + "\n")


def main() -> None:
    table = pd.DataFrame(trial(family, seed) for family in HONEST | PLANTED for seed in SEEDS)
    store("calibration", table, "python -m benchmarks.audit_calibration")
    print(table["raised"].astype(bool).groupby([table["kind"], table["family"]]).mean())


if __name__ == "__main__":
    main()
