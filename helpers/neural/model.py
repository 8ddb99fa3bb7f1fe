"""A network as the registry runs it."""

from typing import Any

import numpy as np

from helpers.neural.classifier import NetworkClassifier
from helpers.settings import Method


def build(method: Method, seed: int, architecture: str) -> NetworkClassifier:
    return NetworkClassifier(architecture, random_state=seed)


def probe(model: Any, inputs: np.ndarray, truth: np.ndarray) -> dict[str, Any]:
    """Keep the training history and, for the FCN, maps of the first test series of each class."""
    details = {"history": model.history_, "parameters": model.n_parameters_}
    if model.architecture == "fcn":
        details["activation"] = {}
        for code in model.classes_:
            examples = inputs[truth == code][:2]
            maps = model.activation_map(examples, code) if len(examples) else []
            pairs = zip(examples, maps, strict=True)
            details["activation"][int(code)] = [(one[0], weights) for one, weights in pairs]
    return details
