import numpy as np
import pytest

from helpers.models import LedgerClassifier

PATTERN = 3 * np.sin(np.linspace(0, 3 * np.pi, 20))


def plant(n, seed, length=120):
    """Three channels of noise. Odd rows hide the pattern somewhere in the middle channel."""
    generator = np.random.default_rng(seed)
    X, y = generator.normal(size=(n, 3, length)), np.arange(n) % 2
    starts = generator.integers(length - len(PATTERN), size=n)
    for row in np.flatnonzero(y):
        X[row, 1, starts[row] : starts[row] + len(PATTERN)] += PATTERN
    return X, y, starts


@pytest.fixture(scope="session")
def planted():
    return plant


@pytest.fixture(scope="session")
def waves():
    def make(n, seed, length=60, noise=0.5, n_classes=3):
        """Each class has its own period; every series has its own phase."""
        generator = np.random.default_rng(seed)
        y = np.arange(n) % n_classes
        turns = np.arange(length) / (6 + 4 * y[:, None]) + generator.random((n, 1))
        return np.sin(2 * np.pi * turns) + noise * generator.normal(size=(n, length)), y

    return make


@pytest.fixture(scope="session")
def both():
    """The full and the short ledger, fitted to the planted pattern."""
    X, y, _ = plant(60, 0)
    model = LedgerClassifier(channels=["x", "y", "z"], n_jobs=1)
    fitted = model.fit_sizes(X, y, [None, 30], ids=[f"run {row}" for row in range(60)])
    return dict(zip(["full", "short"], fitted, strict=True))


@pytest.fixture(params=["full", "short"])
def model(request, both):
    return both[request.param]
