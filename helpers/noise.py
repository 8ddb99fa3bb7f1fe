"""Faint noise, for testing what a model depends on."""

import numpy as np


def add_noise(series: np.ndarray, level: float, seed: int) -> np.ndarray:
    """Return the series plus Gaussian noise of `level` times each channel's own spread."""
    generator = np.random.default_rng(seed)
    noisy = np.empty(len(series), dtype=object)
    for position, values in enumerate(series):
        # hypot, unlike std, neither overflows nor underflows in extreme units.
        centred = values - values.mean(axis=1, keepdims=True)
        spread = np.hypot.reduce(centred, axis=1, keepdims=True) / np.sqrt(values.shape[1])
        noisy[position] = values + level * spread * generator.standard_normal(values.shape)
    return noisy
