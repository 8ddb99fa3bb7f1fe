"""What the resample loop returns. Reading it needs no modelling library."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Run:
    """One model's answers on one resample. Classes are numbered as in `Study.classes`."""

    truth: np.ndarray
    predicted: np.ndarray
    details: dict[str, Any]  # what a probe read off the fitted model
    fit_seconds: float  # of processor time, as is the next
    predict_seconds: float
    confidence: np.ndarray | None = None  # each answer's probability, if the model is calibrated

    @property
    def predictions(self) -> tuple[np.ndarray]:
        """`predictions[0]` is the released name of `predicted`."""
        return (self.predicted,)
