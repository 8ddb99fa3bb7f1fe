"""Rewrite golden.json: `python -m tests.oracle.regenerate KATS_PYTHON`.

environment.yml, beside this file, says how to get that interpreter.
"""

import json
import sys
from pathlib import Path

import numpy as np

from benchmarks.features import run_kats


def make_series():
    rng = np.random.default_rng(0)
    for n in (16, 21, 22, 45, 140, 400):  # Kats fails below 16, and has level shifts from 22
        time, noise = np.arange(n), rng.normal(size=(6, n))
        season = rng.normal(size=7)[time % 7]
        yield f"noise_{n}", noise[0]
        yield f"walk_{n}", noise[1].cumsum() - 1
        yield f"quantised_{n}", np.round(3 * np.sin(time / 9) + noise[2] / 2)
        yield f"spiky_{n}", noise[3] ** 3
        yield f"positive_season_{n}", 30 + time / 20 + 2 * season + noise[4]
        yield f"positive_growth_{n}", np.exp(2 + noise[5].cumsum() / 20 + season / 10)


if __name__ == "__main__":
    series = {name: values.round(4) for name, values in make_series()}
    table, _ = run_kats(sys.argv[1], list(series.values()))
    cases = [
        {
            "name": name,
            "values": values.tolist(),
            "kats": {key: None if np.isnan(value) else value for key, value in row.items()},
        }
        for (name, values), row in zip(series.items(), table.to_dict("records"), strict=True)
    ]
    lines = ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases)
    Path(__file__).with_name("golden.json").write_text(f"[\n{lines}\n]\n")
