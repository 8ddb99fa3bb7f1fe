"""From answers on windows to a label for each row of a running log, and their scores."""

from collections.abc import Sequence
from dataclasses import astuple

import numpy as np
import pandas as pd

from helpers import segments
from helpers.data import Windows
from helpers.deployment.model import CLASS_COLUMN


def spans(windows: Windows) -> dict[str, np.ndarray]:
    """Return the first and last time of each window, as the log gives them."""
    times = windows.times
    return {"start": times[windows.start].astype(str), "end": times[windows.stop - 1].astype(str)}


def label_rows(windows: Windows, answers: pd.DataFrame, classes: Sequence[str]) -> pd.DataFrame:
    """Give each row the mean probabilities of the windows over it, in the order of `windows`.

    A row that lies in no window gets no answer.
    """
    chances = answers[[CLASS_COLUMN.format(label) for label in classes]].to_numpy()
    totals = np.zeros((len(windows.rows), len(classes)))
    unfamiliar = np.zeros(len(totals), bool)
    for start, stop, own, odd in zip(
        windows.start, windows.stop, chances, answers["unfamiliar"], strict=True
    ):
        totals[start:stop] += own
        unfamiliar[start:stop] |= odd
    cover = totals.sum(axis=1)
    best = np.where(cover > 0, totals.argmax(axis=1), -1)
    return pd.DataFrame(
        {
            "row": windows.rows + 1,
            "time": pd.array(windows.times, "str"),
            "predicted": pd.array([*classes, ""], "str").take(best),
            "probability": totals.max(axis=1) / np.where(cover > 0, cover, np.nan),
            "unfamiliar": unfamiliar,
        }
    )


def event_scores(
    truth: np.ndarray, detected: np.ndarray, runs: np.ndarray, labelled: np.ndarray
) -> dict[str, segments.Confusion]:
    """Score the labelled rows by each method. No event spans a break or unlabelled rows."""
    rows = np.flatnonzero(labelled)
    pieces = np.split(rows, np.flatnonzero((np.diff(rows) > 1) | (np.diff(runs[rows]) != 0)) + 1)
    scores = {}
    for method in segments.METHODS:
        counts = (segments.confusion(truth[piece], detected[piece], method) for piece in pieces)
        tp, fp, fn = np.sum([astuple(one)[:3] for one in counts], axis=0).tolist()
        scores[method] = segments.Confusion(tp, fp, fn, None)
    return scores
