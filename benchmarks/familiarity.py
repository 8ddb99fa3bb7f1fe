"""How often `predict` marks ordinary, rescaled and white-noise series as unfamiliar.

python -m benchmarks.familiarity GunPoint BasicMotions ...
"""

import sys

import numpy as np
import pandas as pd

from helpers import data
from helpers.deployment.familiarity import Familiarity
from helpers.models.ledger.features import Units

MOST_TESTED = 200
FEW = 10


def marked_shares(name: str) -> dict[str, float]:
    """Learn from the archive's training series, and mark its test series."""
    dataset, generator = data.load(name), np.random.default_rng(0)
    train = generator.permutation(np.flatnonzero(dataset.is_train))
    tested = list(generator.permutation(dataset.series[~dataset.is_train])[:MOST_TESTED])

    def marked(rows: np.ndarray, series: list[np.ndarray]) -> float:
        units = Units.of(list(dataset.series[rows]))
        familiarity = Familiarity.of(dataset.series[rows], units, dataset.labels[rows], None)
        return float(np.mean(familiarity.oddities(series, units) >= 0))

    noise = [generator.normal(one.mean(axis=1), one.std(axis=1), one.T.shape).T for one in tested]
    return {
        "ordinary": marked(train, tested),
        f"ordinary, {FEW} to learn from": marked(train[:FEW], tested),
        "divided by 10": marked(train, [one / 10 for one in tested]),
        "times 10": marked(train, [one * 10 for one in tested]),
        "white noise": marked(train, noise),
    }


if __name__ == "__main__":
    table = 100 * pd.DataFrame({name: marked_shares(name) for name in sys.argv[1:]}).T
    print(pd.concat([table, table.agg(["mean", "median", "min", "max"])]).round(1).to_string())
