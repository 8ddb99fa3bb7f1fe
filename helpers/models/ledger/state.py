"""A ledger as named arrays, and back."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from helpers.errors import InputError
from helpers.models.ledger.features import Features, Matches, Units
from helpers.models.ledger.intervals import DEPTH, SPECTRUM, Intervals
from helpers.models.ledger.matching import ACTIVITY, POINTS, SHAPE, SUMMARIES
from helpers.models.ledger.model import Ledger, Weights
from helpers.models.ledger.scores import Ramps
from helpers.models.ledger.snippets import Snippets

# Stored ledgers rely on how `matching`, `intervals`, `features` and `scores` compute a score.
# To change that, raise this number and keep the old way for the old number.
VERSION = 1
TABLES = (Units, Intervals, Snippets, Matches, Ramps, Weights)


def to_arrays(ledger: Ledger) -> dict[str, np.ndarray]:
    features = ledger.features
    tables = (features.units, features.intervals, features.snippets, features.matches)
    return {
        f"{type(table).__name__.lower()}.{name}": array
        for table in (*tables, ledger.ramps, ledger.weights)
        for name, array in table.arrays().items()
    } | {"baseline": ledger.baseline}


def from_arrays(arrays: Mapping[str, np.ndarray]) -> Ledger:
    def table(kind: Any) -> Any:
        return kind(*(arrays[f"{kind.__name__.lower()}.{field.name}"] for field in fields(kind)))

    try:
        tables = [table(kind) for kind in TABLES]
        ledger = Ledger(Features(*tables[:4]), tables[4], tables[5], arrays["baseline"])
        sound = all(len(a) == len(t) for t in tables for a in t.arrays().values()) and fits(ledger)
    except (KeyError, TypeError, ValueError, IndexError):
        sound = False
    if not sound:
        raise InputError("The stored ledger is damaged: its arrays do not fit together.")
    return ledger


def fits(ledger: Ledger) -> bool:
    """The kernels do not check their indices, so everything that becomes one is checked here."""
    features = ledger.features
    intervals, snippets, last_channel = (
        features.intervals,
        features.snippets,
        len(features.units) - 1,
    )

    def within(array: np.ndarray, low: Any, high: Any) -> bool:
        return array.dtype == np.int64 and bool(((array >= low) & (array <= high)).all())

    return (
        all(np.isfinite(array).all() for array in to_arrays(ledger).values())
        and len(features) == len(ledger.ramps) > 0
        and ledger.weights.by_class.shape == (len(features), len(ledger.baseline))
        and snippets.readings.shape == (len(snippets), POINTS)
        and within(intervals.settings, [0, 0, 1, 0], [last_channel, SPECTRUM, 2**DEPTH, 1])
        and within(intervals.part, 0, intervals.settings[:, 2] - intervals.settings[:, 3] - 1)
        and bool((np.abs(intervals.quantile - 0.5) <= 0.5).all())
        and within(snippets.settings, [0, 0, 0, 1], [last_channel, ACTIVITY, SHAPE, 2**40])
        and within(features.matches.snippet, 0, len(snippets) - 1)
        and within(features.matches.summary, 0, SUMMARIES - 1)
    )
