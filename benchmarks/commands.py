"""Time each command on small and large files: `python -m benchmarks.commands [COMMAND...]`.

Times include start-up, with no stored result. Prints a Markdown table of seconds.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.book import timed
from benchmarks.tables import print_header, print_row

SHAPES = ((40, 50), (200, 500), (20_000, 120), (40, 50_000))  # series, and points in each
COMMANDS = {
    "features": "features {data} --out {out}.csv",
    "audit": "audit {data} --out {out}",
    "fit": "fit {data} --out {data}.ledger",
    "predict": "predict {data}.ledger {data} --out {out}.csv",  # needs `fit`
    "report": "report {data} --out {out}",
    "evaluate": "evaluate {data} --out {out}",
    "render --quick": "render {data} --quick --out {out}",
}


def write_waves(path: Path, count: int, length: int) -> Path:
    """Write two classes of noisy waves, which differ a little in frequency."""
    generator, classes = np.random.default_rng(0), np.arange(count) % 2
    angles = np.outer(0.2 + 0.04 * classes, np.arange(length)) + generator.uniform(0, 6, (count, 1))
    table = pd.DataFrame(np.sin(angles) + generator.normal(0, 1.5, angles.shape)).add_prefix("t")
    table.insert(0, "label", np.where(classes, "worn", "ok"))
    table.to_csv(path, index=False, float_format="%.5f")
    return path


def seconds(command: str, data: Path) -> float:
    with tempfile.TemporaryDirectory() as name:
        line = COMMANDS[command].format(data=data, out=Path(name, "out"))
        return timed(f"featurebook {line}", Path(name, "cache"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", nargs="*", default=list(COMMANDS))
    commands = parser.parse_args().commands
    with tempfile.TemporaryDirectory() as name:
        files = [write_waves(Path(name, f"{n}x{length}.csv"), n, length) for n, length in SHAPES]
        print_header("Command", *(f"{n:,} series of {length:,}" for n, length in SHAPES))
        for command in commands:
            print_row(f"`{command}`", *(f"{seconds(command, data):.1f}" for data in files))


if __name__ == "__main__":
    main()
