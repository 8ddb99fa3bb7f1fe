"""Autocovariance by FFT."""

import numpy as np


def power_spectrum(x: np.ndarray, size: int) -> np.ndarray:
    spectrum = np.fft.rfft(x, size)
    return spectrum.real**2 + spectrum.imag**2


def lagged_products(x: np.ndarray) -> np.ndarray:
    """Return the sum of x[t] x[t + lag] for every lag, along the last axis.

    >>> lagged_products(np.array([1.0, 2.0, 3.0])).round(9).tolist()
    [14.0, 8.0, 3.0]
    """
    n = x.shape[-1]
    size = 1 << (2 * n - 1).bit_length()  # padding keeps the end from wrapping to the start
    return np.fft.irfft(power_spectrum(x, size), size)[..., :n]
