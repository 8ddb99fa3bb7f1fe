"""Detectors under each way of scoring events."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from helpers import segments

FIELDS = ("tp", "fp", "fn", "tn", "precision", "recall", "f1")


def event_scores(truth: Any, detections: Mapping[str, Any]) -> pd.DataFrame:
    """Return counts and ratios, indexed by detector and method."""
    counted = {
        (name, method): segments.confusion(truth, detected, method)
        for name, detected in detections.items()
        for method in segments.METHODS
    }
    rows = {key: [getattr(counts, field) for field in FIELDS] for key, counts in counted.items()}
    return pd.DataFrame(rows, index=FIELDS, dtype=float).T
