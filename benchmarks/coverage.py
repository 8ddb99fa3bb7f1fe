"""How often the report's 95% interval holds the truth, on simulated data.

python -m benchmarks.coverage [RUNS]

A nearest-centroid classifier stands in for the ledger, so that thousands of cross-validations
take seconds. The truth is the balanced accuracy, on new groups, of the fit to all the data.
"""

import sys
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtr

from helpers.report.intervals import Design

FOLDS, DIMENSIONS = 5, 8


class Setting(NamedTuple):
    """Two classes, whose means lie `gap` noise SDs apart in the first dimension."""

    groups: int
    size: int = 1  # series a group
    gap: float = 2.0
    drift: float = 0.0  # the SD of a group's own offset
    pure: bool = True  # whether a group has only one class
    rare: float = 0.5  # the share of the second class


SETTINGS = {
    "200 series": Setting(200),
    "30 series": Setting(30),
    "200 series, no signal": Setting(200, gap=0),
    "200 series, weak signal": Setting(200, gap=0.6),
    "200 series, 10 in one class": Setting(200, gap=3, rare=0.05),
    "100 series, often a perfect score": Setting(100, gap=4.8),
    "20 groups with both classes": Setting(20, 20, drift=1, pure=False),
    "4 groups with both classes": Setting(4, 50, drift=1, pure=False),
    "4 groups with both classes, often perfect": Setting(4, 50, gap=7, drift=1.5, pure=False),
    "20 groups with one class each": Setting(20, 20, drift=1),
    "20 groups with one class each, no signal": Setting(20, 20, gap=0, drift=1),
    "6 groups with one class each, often perfect": Setting(6, 30, gap=12, drift=3),
}


def one_run(setting: Setting, generator: np.random.Generator) -> dict[str, float]:
    groups = np.repeat(np.arange(setting.groups), setting.size)
    place = groups / setting.groups if setting.pure else np.arange(len(groups)) % 2
    codes = (place >= 1 - setting.rare - 1e-9).astype(int)
    points = generator.normal(size=(len(groups), DIMENSIONS))
    points += generator.normal(0, setting.drift, (setting.groups, DIMENSIONS))[groups]
    points[:, 0] += setting.gap * codes

    def fitted(rows: np.ndarray) -> tuple[np.ndarray, float]:
        first, second = (points[rows & (codes == code)].mean(axis=0) for code in (0, 1))
        direction = (second - first) / np.linalg.norm(second - first)
        return direction, direction @ (first + second) / 2

    hits = np.empty(len(codes), bool)
    for tested in (groups % FOLDS == fold for fold in range(FOLDS)):
        direction, cut = fitted(~tested)
        hits[tested] = (points[tested] @ direction > cut) == codes[tested]
    direction, cut = fitted(np.ones(len(codes), bool))
    margins = np.array([cut, setting.gap * direction[0] - cut])
    truth = ndtr(margins / np.hypot(1, setting.drift)).mean()
    score = Design(codes, groups).score(hits)
    return {
        "covered": score.low <= truth <= score.high,
        "too high": truth < score.low,
        "perfect": score.value == 1,
        "width": score.high - score.low,
    }


def rates(setting: Setting, runs: int) -> pd.Series:
    generator = np.random.default_rng(0)
    return pd.DataFrame([one_run(setting, generator) for _ in range(runs)]).mean()


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    table = pd.DataFrame({name: rates(setting, count) for name, setting in SETTINGS.items()})
    print((100 * table.T).round(1).to_string())
