"""Named changes to the series, for testing what a model depends on."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from helpers.series import spread


class Perturbation(Protocol):
    """A frozen dataclass: its repr and its module's source are the key of what is stored."""

    def apply(self, series: np.ndarray, classes: np.ndarray, seed: int) -> np.ndarray:
        """Return every series, changed or not. `classes` are positions in `Study.classes`."""
        ...


@dataclass(frozen=True)
class Noise:
    """Gaussian noise of `level` times each channel's own spread."""

    level: float

    def apply(self, series: np.ndarray, classes: np.ndarray, seed: int) -> np.ndarray:
        generator = np.random.default_rng(seed)
        noisy = np.empty(len(series), dtype=object)
        for position, values in enumerate(series):
            size = self.level * spread(values)[:, np.newaxis]
            noisy[position] = values + size * generator.standard_normal(values.shape)
        return noisy


def as_perturbation(change: Perturbation | float | None) -> Perturbation | None:
    """Read a bare number as a level of noise."""
    if isinstance(change, int | float | np.number):
        return Noise(float(change)) if change else None
    return change
