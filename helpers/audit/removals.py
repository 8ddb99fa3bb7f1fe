"""Perturbations that take a cue from every series alike."""

from dataclasses import dataclass

import numpy as np

from helpers.series import as_series, spread

STANDARDISED = "With every series scaled to mean 0 and SD 1"


def standardised(values: np.ndarray) -> np.ndarray:
    """Return each channel with mean 0 and SD 1, or all zero if it is constant."""
    varies = np.ptp(values, axis=-1, keepdims=True) > 0
    scale = np.where(varies, spread(values)[..., np.newaxis], np.inf)
    return (values - values.mean(axis=-1, keepdims=True)) / scale


@dataclass(frozen=True)
class Dither:
    """Add Gaussian noise of a fixed SD to each channel. One step of a grid hides the grid."""

    sizes: tuple[float, ...]

    def apply(self, series: np.ndarray, classes: np.ndarray, seed: int) -> np.ndarray:
        generator, sizes = np.random.default_rng(seed), np.array(self.sizes)[:, np.newaxis]
        return as_series([one + sizes * generator.standard_normal(one.shape) for one in series])


@dataclass(frozen=True)
class Crop:
    start: int
    stop: int

    def apply(self, series: np.ndarray, classes: np.ndarray, seed: int) -> np.ndarray:
        return as_series([one[:, self.start : self.stop] for one in series])


@dataclass(frozen=True)
class Standardise:
    def apply(self, series: np.ndarray, classes: np.ndarray, seed: int) -> np.ndarray:
        return as_series([standardised(one) for one in series])


@dataclass(frozen=True)
class Shuffle:
    """Put each series' time steps in a random order, the same for all its channels."""

    def apply(self, series: np.ndarray, classes: np.ndarray, seed: int) -> np.ndarray:
        generator = np.random.default_rng(seed)
        return as_series([generator.permutation(one, axis=1) for one in series])
