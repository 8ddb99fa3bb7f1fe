"""Detectors under each way of scoring events."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from helpers import segments

FIELDS = ("tp", "fp", "fn", "tn", "precision", "recall", "f1")


@dataclass(frozen=True)
class Stream:
    """Test series laid end to end, with one 0/1 label a time point."""

    signal: np.ndarray  # the first channel
    truth: np.ndarray
    detections: dict[str, np.ndarray]
    n_series: int
    window: int
    step: int


def event_scores(truth: Any, detections: Mapping[str, Any]) -> pd.DataFrame:
    """Return counts and ratios, indexed by detector and method."""
    counted = {
        (name, method): segments.confusion(truth, detected, method)
        for name, detected in detections.items()
        for method in segments.METHODS
    }
    rows = {key: [getattr(counts, field) for field in FIELDS] for key, counts in counted.items()}
    return pd.DataFrame(rows, index=FIELDS, dtype=float).T
