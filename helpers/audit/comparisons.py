"""Evidence for the checks that compare the forest with itself under two conditions."""

from collections.abc import Mapping

import numpy as np

from helpers.audit.cues import excerpt
from helpers.audit.findings import Evidence, Excerpt
from helpers.audit.forest import Forest
from helpers.audit.sample import Sample
from helpers.audit.statistics import Mean
from helpers.study.perturbations import Perturbation


def fall(loss: Mean) -> str:
    value, low, high = (100 * min(part, 1) for part in loss.estimate())
    return f"{value:.0f} points of balanced accuracy (95% interval {low:.0f} to {high:.0f})"


def recalls(
    sample: Sample, hits: Mapping[str, np.ndarray], excerpts: tuple[Excerpt, ...]
) -> Evidence:
    """Show each class's recall under each condition."""
    rows = {
        condition: np.array([100 * own.mean() for own in sample.by_class(values).values()])
        for condition, values in hits.items()
    }
    return Evidence("Recall of each class (%)", rows, excerpts, by_class=False)


def treated_pair(forest: Forest, change: Perturbation, title: str) -> tuple[Excerpt, ...]:
    """Show one series before and after."""
    before = excerpt(forest.sample, 0, 0)
    after = change.apply(forest.sample.series[:1], forest.sample.codes[:1], forest.sample.seed)[0][
        0
    ]
    return before, before._replace(title=title, values=after)
