"""Choosing between the two ledgers, without letting the choice flatter the score."""

from collections.abc import Mapping

import numpy as np

from helpers.report.intervals import Design, Estimate

SHORT, FULL = "short_ledger", "ledger"
WORTHWHILE = 0.01  # of balanced accuracy


def is_clear(gain: Estimate) -> bool:
    return gain.low > 0 and gain.value >= WORTHWHILE


def recommend(hits: Mapping[str, np.ndarray], design: Design) -> str:
    """Take the short ledger, which can be read, unless the full one is clearly better."""
    return FULL if is_clear(design.gain(hits[FULL], hits[SHORT])) else SHORT


def answerers(hits: Mapping[str, np.ndarray], design: Design, fold_of: np.ndarray) -> np.ndarray:
    """Return the ledger whose answer on each series counts towards the headline.

    Each fold takes the one that the other folds recommend. Should that mixture beat the ledger
    that all of them recommend, which is the one that the user gets, that one's answers count.
    """
    mixed = np.full(len(fold_of), SHORT)
    for fold in np.unique(fold_of):
        others = fold_of != fold
        elsewhere = {name: hits[name][others] for name in (SHORT, FULL)}
        mixed[~others] = recommend(elsewhere, design.among(others))
    chosen, mixed_hits = recommend(hits, design), np.where(mixed == FULL, hits[FULL], hits[SHORT])
    return mixed if design.gain(mixed_hits, hits[chosen]).value < 0 else np.full_like(mixed, chosen)
