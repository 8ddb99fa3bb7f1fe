"""Named changes to the series, for testing what a model depends on."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np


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
            # hypot, unlike std, neither overflows nor underflows in extreme units.
            centred = values - values.mean(axis=1, keepdims=True)
            spread = np.hypot.reduce(centred, axis=1, keepdims=True) / np.sqrt(values.shape[1])
            noisy[position] = values + self.level * spread * generator.standard_normal(values.shape)
        return noisy


def as_perturbation(change: Perturbation | float | None) -> Perturbation | None:
    """Read a bare number as a level of noise."""
    if isinstance(change, int | float | np.number):
        return Noise(float(change)) if change else None
    return change
