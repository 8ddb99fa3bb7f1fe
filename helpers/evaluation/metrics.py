"""Classification scores, all read off the confusion matrix."""

import numpy as np


def confusion_matrix(truth: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """Count series by true class (rows) and predicted class (columns)."""
    cells = truth.astype(np.intp) * n_classes + predicted
    return np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)


def class_scores(matrix: np.ndarray) -> dict[str, np.ndarray]:
    """Return each class's precision, recall and F1; NaN where the denominator is zero."""
    hits, actual, claimed = np.diag(matrix), matrix.sum(axis=1), matrix.sum(axis=0)
    with np.errstate(invalid="ignore"):
        return {
            "precision": hits / claimed,
            "recall": hits / actual,
            "f1": 2 * hits / (actual + claimed),
        }


def overall_scores(truth: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """Return the scores of one set of predictions.

    >>> overall_scores(np.array([0, 0, 0, 1]), np.array([0, 0, 0, 0]))["balanced_accuracy"]
    0.5
    """
    matrix = confusion_matrix(truth, predicted, int(max(truth.max(), predicted.max())) + 1)
    by_class = class_scores(matrix)
    return {
        "accuracy": float(np.trace(matrix) / len(truth)),
        "balanced_accuracy": float(np.nanmean(by_class["recall"])),
        "macro_f1": float(np.nanmean(by_class["f1"])),
        "errors": int(len(truth) - np.trace(matrix)),
        "n_test": len(truth),
    }


def calibration_error(confidence: np.ndarray, correct: np.ndarray, n_bins: int = 10) -> float:
    """Return the mean gap between stated and actual accuracy, within bins of confidence.

    >>> calibration_error(np.array([0.75, 0.75, 1.0, 1.0]), np.array([True, False, True, True]))
    0.125
    """
    bins = np.minimum(confidence * n_bins, n_bins - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidence - correct)).sum() / len(correct))
