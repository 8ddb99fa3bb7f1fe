"""A network as the registry runs it."""

from typing import Any

import numpy as np

from helpers.neural.classifier import NetworkClassifier
from helpers.settings import Method


def build(method: Method, seed: int, architecture: str) -> NetworkClassifier:
    return NetworkClassifier(architecture, random_state=seed)


def probe(model: Any, inputs: np.ndarray, truth: np.ndarray) -> dict[str, Any]:
    return {"history": model.history_, "parameters": model.n_parameters_}
