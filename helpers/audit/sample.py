"""The series that an audit looks at: all of a small dataset, or a seeded sample."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from helpers.data import Dataset
from helpers.evaluation.folds import inner_folds
from helpers.evaluation.resampling import Split, sorted_classes

FOLDS = 5
FEWEST_SERIES = 100  # A sample is never cut below this, nor below `FEWEST_IN_CLASS` a class.
FEWEST_IN_CLASS = 10


@dataclass(frozen=True, eq=False)
class Sample:
    """Some rows of a dataset. Every array has one entry for each of them."""

    dataset: Dataset
    rows: np.ndarray
    seed: int = 0

    @cached_property
    def labels(self) -> list[str]:
        """The dataset's labels, from the commonest to the rarest."""
        counts = pd.Series(self.dataset.labels).value_counts()
        return sorted(sorted_classes(counts.index), key=lambda label: -counts[label])

    @cached_property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.dataset.class_names.get(label, label) for label in self.labels)

    @cached_property
    def codes(self) -> np.ndarray:
        return pd.Index(self.labels).get_indexer(self.dataset.labels[self.rows])

    @cached_property
    def series(self) -> np.ndarray:
        return self.dataset.series[self.rows]

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.array([one.shape[1] for one in self.series])

    @cached_property
    def filled(self) -> np.ndarray:
        """How many missing values were filled in on reading, shaped (series, channels)."""
        if self.dataset.filled is None:
            return np.zeros((len(self.rows), len(self.dataset.channels)), dtype=int)
        return self.dataset.filled[self.rows]

    @cached_property
    def groups(self) -> np.ndarray:
        """A number for each series' group. Without groups, each series is its own."""
        groups = self.dataset.groups
        return np.arange(len(self.rows)) if groups is None else pd.factorize(groups[self.rows])[0]

    @cached_property
    def folds(self) -> list[Split]:
        return self.folds_over(self.groups)

    def folds_over(self, groups: np.ndarray, count: int = FOLDS) -> list[Split]:
        shared = len(np.unique(groups)) < len(groups)
        return inner_folds(self.codes, groups if shared else None, n_folds=count, seed=self.seed)

    def channel(self, position: int) -> list[np.ndarray]:
        return [one[position] for one in self.series]

    def by_class(self, values: np.ndarray) -> dict[str, np.ndarray]:
        return {name: values[self.codes == code] for code, name in enumerate(self.classes)}

    def class_name(self, code: int) -> str:
        return f"class {self.classes[code]}"

    def in_channel(self, position: int) -> str:
        """Name a channel at the end of a clause, if there are several."""
        channels = self.dataset.channels
        return f" in channel {channels[position]}" if len(channels) > 1 else ""

    def at_most(self, series: int, values: int) -> "Sample":
        """Return a sample within these limits. It takes from the largest classes first."""
        size = self.lengths.mean() * len(self.dataset.channels)
        wanted = max(min(series, values / size), FEWEST_SERIES, FEWEST_IN_CLASS * len(self.classes))
        if len(self.rows) <= wanted:
            return self
        order = np.random.default_rng(self.seed).permutation(len(self.rows))
        turn = pd.Series(order).groupby(self.codes[order]).cumcount().to_numpy()
        kept = order[np.argsort(turn, kind="stable")[: int(wanted)]]
        return Sample(self.dataset, self.rows[np.sort(kept)], self.seed)
