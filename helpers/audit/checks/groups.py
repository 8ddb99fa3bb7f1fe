"""Does a column that was left out group the series, so that the forest only recognises groups?"""

from dataclasses import replace

import numpy as np
import pandas as pd

from helpers.audit import statistics
from helpers.audit.case import MATERIAL, Case, Check
from helpers.audit.comparisons import recalls
from helpers.audit.cues import excerpt
from helpers.audit.findings import CLEAR, SUSPECT, Finding

MOST_COLUMNS = 10


def run(case: Case) -> Finding | None:
    sample = case.forest.sample
    columns = {}
    for name, values in case.dataset.attributes.items():
        groups = pd.factorize(values[sample.rows])[0]
        counts = pd.crosstab(groups, sample.codes)
        shared = len(set(values)) <= len(values) / 2
        # A class that one group holds alone could not be learned with that group held out.
        if shared and (counts > 0).sum().min() > 1 and name != case.dataset.group_column:
            columns[name] = groups
    # Columns that say most about the label can inflate the score most.
    names = sorted(columns, key=lambda name: -_purity(columns[name], sample.codes))[:MOST_COLUMNS]
    found = [_held_out(case, name, columns[name], len(names)) for name in names]
    return min(found, key=lambda one: (one.verdict == CLEAR, one.p), default=None)


def _purity(groups: np.ndarray, codes: np.ndarray) -> float:
    """Return the balanced accuracy of giving each series the label of its group's others."""
    sizes = np.bincount(codes)
    votes = pd.crosstab(groups, codes).to_numpy()[groups] - np.eye(len(sizes))[codes]
    leading = np.isclose(votes / sizes, (votes / sizes).max(axis=1, keepdims=True))
    hits = leading[np.arange(len(codes)), codes] / leading.sum(axis=1)
    return float((np.bincount(codes, hits) / sizes).mean())


def _held_out(case: Case, name: str, groups: np.ndarray, tried: int) -> Finding:
    forest, sample = case.forest, case.forest.sample
    folds = sample.folds_over(groups)
    # As many folds on both sides, so that neither has more series to learn from.
    mixed = forest.hits_over(sample.folds_over(sample.groups, len(folds)))
    apart = forest.hits_over(folds)
    loss = statistics.balanced_mean(mixed - apart, sample.codes, groups)
    alone = _purity(groups, sample.codes)
    # Whether this very score is inflated is a question about series, which few groups can settle.
    p = min(1.0, tried * min(loss.p_above(0), forest.mean(mixed - apart).p_above(0)))
    if loss.value < MATERIAL or p > case.alpha:
        return Finding(CLEAR, alone, p=p)
    sentence = (
        f"The column {name} was left out, but it groups the series, and holding out whole groups "
        f"costs the feature forest {100 * loss.value:.0f} points of balanced accuracy."
    )
    worst = int(np.bincount(groups, mixed - apart).argmax())
    value = case.dataset.attributes[name][sample.rows][groups == worst][0]
    shown = tuple(
        excerpt(sample, row, 0)._replace(title=f"{order} of {name} {value}")
        for order, row in zip(("One", "Another"), np.flatnonzero(groups == worst), strict=False)
    )
    evidence = recalls(sample, {"Groups mixed": mixed, "Groups held out": apart}, shown)
    remaining = statistics.score(apart, sample.codes, groups)
    finding = Finding(SUSPECT, alone, sentence, p=p, evidence=evidence)
    return replace(
        finding, removal="On new groups", remaining=remaining, before=forest.score(mixed)
    )


CHECK = Check(
    "groups",
    "left-out columns that group the series",
    "The score falls when whole groups are held out",
    "If the model must work on new groups, name that column with --group.",
    run,
    SUSPECT,
)
