"""What a check is, and what it is given."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from helpers.audit import ends, resolution
from helpers.audit.findings import Finding
from helpers.audit.forest import Forest
from helpers.audit.sample import Sample
from helpers.data import Dataset
from helpers.study.perturbations import Perturbation

MATERIAL = 0.05  # the least fall in balanced accuracy that is worth reporting
# The most series, and values, that are measured and that the forest is given.
MEASURED, MODELLED = (2000, 2_000_000), (600, 300_000)


@dataclass(frozen=True, eq=False)
class Case:
    """One dataset under audit, with the work that checks share."""

    dataset: Dataset
    alpha: float  # the chance of a false alarm that each check is allowed
    seed: int = 0
    jobs: int = 1

    @cached_property
    def sample(self) -> Sample:
        everything = Sample(self.dataset, np.arange(len(self.dataset.labels)), self.seed)
        return everything.at_most(*MEASURED)

    @cached_property
    def forest(self) -> Forest:
        return Forest(self.sample.at_most(*MODELLED), self.jobs)

    @cached_property
    def channels(self) -> range:
        return range(len(self.dataset.channels))

    @cached_property
    def resolutions(self) -> list[resolution.Resolution]:
        return [resolution.measure(self.sample.channel(channel)) for channel in self.channels]

    @cached_property
    def ends(self) -> list[ends.Ends]:
        return [ends.measure(self.sample.channel(channel)) for channel in self.channels]

    def without(self, finding: Finding, change: Perturbation, removal: str) -> Finding:
        """Add the score of a forest that is trained and tested on treated series."""
        remaining = self.forest.score(self.forest.hits(change))
        return replace(finding, removal=removal, remaining=remaining)


class Check(NamedTuple):
    name: str  # in `audit.csv`
    title: str  # a noun phrase, for the middle of a sentence
    looks_for: str
    advice: str  # what the data's owner should do about a finding
    run: Callable[[Case], Finding | None]  # None if there is nothing to look at
    worst: str  # the gravest verdict that it can give
