"""The ledgers as the registry runs them."""

from typing import Any

import numpy as np

from helpers.models.ledger.classifier import LedgerClassifier
from helpers.settings import Method


def build(method: Method, seed: int, size: int | None) -> LedgerClassifier:
    """Resamples, not series, are spread over the cores."""
    return LedgerClassifier(size, random_state=seed, n_jobs=1)


def probe(model: LedgerClassifier, inputs: np.ndarray, truth: np.ndarray) -> dict[str, Any]:
    """Keep the model, which is small, so that its decisions can be itemised later."""
    return {"model": model}
