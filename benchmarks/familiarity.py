"""How often `predict` marks ordinary, rescaled and white-noise series as unfamiliar.

python -m benchmarks.familiarity GunPoint BasicMotions ...
"""

import sys

import numpy as np
import pandas as pd

from helpers import data
from helpers.deployment.familiarity import Familiarity
from helpers.models.ledger.features import Units
from helpers.series import as_series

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


def new_group_share(groups: int, size: int, runs: int = 200) -> float:
    """Simulate machines that each have their own gain, offset and noise, and mark new ones."""
    generator, steps, shares = np.random.default_rng(0), np.arange(100), []

    def machines(count: int, each: int) -> tuple[np.ndarray, np.ndarray]:
        gain, offset, noise = generator.normal(0, 0.3, (3, count, 1)).repeat(each, axis=1)
        classes = np.arange(count * each) % 2
        phases = generator.uniform(0, 6, (len(classes), 1))
        waves = np.sin(steps * (0.2 + 0.1 * classes[:, None]) + phases)
        waves += 0.3 * np.exp(noise) * generator.normal(size=waves.shape)
        return as_series(np.exp(gain) * waves + offset), classes

    for _ in range(runs):
        series, classes = machines(groups, size)
        units = Units.of(list(series))
        familiarity = Familiarity.of(series, units, classes, np.arange(len(series)) // size)
        shares.append(np.mean(familiarity.oddities(list(machines(20, 1)[0]), units) >= 0))
    return float(np.mean(shares))


if __name__ == "__main__":
    table = 100 * pd.DataFrame({name: marked_shares(name) for name in sys.argv[1:]}).T
    print(pd.concat([table, table.agg(["mean", "median", "min", "max"])]).round(1).to_string())
    for groups in (2, 3, 5, 10, 30):
        print(f"New groups, after {groups} of 20 series: {new_group_share(groups, 20):.1%}")
