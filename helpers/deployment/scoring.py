"""What `predict` says about its answers, in words for the terminal."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
import pandas as pd

from helpers.data import Recordings, Windows
from helpers.deployment.logs import event_scores
from helpers.deployment.model import Model
from helpers.errors import InputError, listed, shown

NAMED = 3


def as_classes(labels: np.ndarray, classes: Sequence[str]) -> np.ndarray:
    """Respell labels that differ from a class only in case, accents or a final .0.

    >>> as_classes(np.array(["OK", "1.0", "new"]), ["ok", "1"]).tolist()
    ['ok', '1', 'new']
    """

    def key(label: str) -> str:
        return re.sub(r"^(-?\d+)\.0$", r"\1", unicodedata.normalize("NFC", label).casefold())

    known = {key(label): label for label in classes}
    distinct, which = np.unique(labels, return_inverse=True)
    return np.array([x if x in classes else known.get(key(x), x) for x in distinct.tolist()])[which]


def class_named(typed: str, model: Model) -> str:
    if (label := str(as_classes(np.array([typed]), model.classes)[0])) not in model.classes:
        raise InputError(f"--positive {shown(typed)} is none of {listed(model.classes)}.")
    return label


def cautions(model: Model, recordings: Recordings, answers: pd.DataFrame) -> list[str]:
    """Count the unfamiliar series, and note lengths that the model never saw."""
    noun, odd = "windows" if recordings.windows else "series", answers[answers["unfamiliar"]]
    lines = [f"{len(odd)} of {len(answers)} {noun} unfamiliar."]
    if len(odd):
        lines[0] += (
            f" Do not trust the answers for {listed(odd['id'].tolist(), most=NAMED)}: unlike the "
            f"training data, above all in {odd['unlike'].mode()[0]}."
        )
    shortest, longest = model.facts["lengths"]
    other = sum(one.shape[1] != longest for one in recordings.series)
    if other and shortest == longest:
        lines.append(f"Every training series had length {longest}, but {other} here do not.")
    return lines


def score_series(labels: np.ndarray, answers: pd.DataFrame, model: Model, noun: str) -> list[str]:
    truth = as_classes(labels, model.classes)
    right = pd.Series(truth == answers["predicted"].to_numpy(str))
    by_class = right.groupby(truth).agg(["sum", "size", "mean"])
    balanced = f", balanced accuracy {by_class['mean'].mean():.1%}" * (len(by_class) > 1)
    lines = [f"Accuracy {right.mean():.1%} ({right.sum()} of {len(right)} {noun}){balanced}."]
    for label, (hits, size, recall) in by_class.iterrows():
        new = "" if label in model.classes else "; the model has no such class"
        lines.append(f"  {shown(label)}: recall {recall:.1%} ({hits:.0f} of {size:.0f}{new})")
    return lines


def score_log(
    windows: Windows, rows: pd.DataFrame, model: Model, positive: str | None
) -> list[str]:
    """Score events of the `positive` class, or else of each but the commonest in training."""
    if windows.labels is None:
        return []
    truth, predicted = as_classes(windows.labels, model.classes), rows["predicted"].to_numpy(str)
    usual = model.classes[int(np.argmax(model.counts))]
    lines = []
    for label in [positive] if positive else [one for one in model.classes if one != usual]:
        scores = event_scores(truth == label, predicted == label, windows.runs, truth != "")
        table = pd.DataFrame(
            [
                [one.tp, one.fp, one.fn, one.precision, one.recall, one.f1]
                for one in scores.values()
            ],
            [f"by {method}" for method in scores],
            ["found", "false", "missed", "precision", "recall", "F1"],
        )
        text = table.to_string(float_format="{:.3f}".format, na_rep="-")
        lines += [f"Events of class {shown(label)}, along the log:", text]
    if unseen := np.sum((truth != "") & (predicted == "")):
        lines.append(f"{unseen} labelled rows lie in no window, and count as no event detected.")
    return lines
