"""A fitted ledger's features and decisions, in the form in which they are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from helpers.evaluation.metrics import overall_scores
from helpers.evaluation.run import Run
from helpers.study import Study
from helpers.study.experiments import Experiment
from helpers.study.perturbations import Noise
from helpers.summaries.scores import mean_scores

if TYPE_CHECKING:
    from helpers.models.ledger.classifier import Explanation, LedgerClassifier

CONFIDENCE_BINS = (0, 0.7, 0.9, 0.99, 1)
LESSON_SERIES, LESSON_STEPS = 300, 2000
FAINT = 0.05  # of a series' standard deviation


@dataclass(frozen=True, eq=False)
class Card:
    """One feature. Classes are given as positions, which choose their colours."""

    meaning: str
    importance: float
    favours: int  # the class on which it weighs most
    when_high: bool  # whether high values count for that class, or low ones
    curves: list[tuple[int, np.ndarray]]  # a snippet's source, or typical series of two classes
    stretch: tuple[float, float]  # what it reads, as shares of the first curve's length
    kind: str  # "snippet", "interval" or "spectrum"
    values: np.ndarray  # on each training series

    def magnified(self) -> list[tuple[int, np.ndarray]]:
        """Return the part of each curve that the feature reads."""
        ends = (np.round(np.multiply(self.stretch, len(one) - 1)) for _, one in self.curves)
        return [
            (code, one[int(first) : int(last) + 1])
            for (code, one), (first, last) in zip(self.curves, ends, strict=True)
        ]


@dataclass(frozen=True, eq=False)
class Decision:
    """One series, and the ledger's answer itemised."""

    name: str
    series: np.ndarray
    channels: Sequence[str]
    explanation: "Explanation"
    label: int
    rival: int
    probability: float
    truth: int | None = None


def cards(
    model: "LedgerClassifier", series: np.ndarray, y: np.ndarray, order: Sequence[Any], most: int
) -> list[Card]:
    """Describe the most important features. `series` and `y` are those that `model` was fitted on.

    `order` lists the classes, as `y` names them, in the order of their colours.
    """
    values, found = model.measure(series), []
    codes, trained = (pd.Index(order).get_indexer(labels) for labels in (y, model.classes_))
    for column, row in model.describe().head(most).iterrows():
        own, channel = values[row["feature"]].to_numpy(), model.channels_.index(row["channel"])
        weights = pd.Series(model.ledger_.weights.by_class[column], trained)
        is_snippet = pd.notna(row["source"])
        # Two classes always weigh alike. Then name the snippet's own, or the rarer.
        heaviest = weights.index[np.isclose(weights.abs(), weights.abs().max(), 1e-4, 0)]
        own_class = codes[int(row["source"])] if is_snippet else -1
        favours = int(own_class if own_class in heaviest else heaviest.max())
        if is_snippet:
            kind, rows = "snippet", [int(row["source"])]
            last = max(series[rows[0]].shape[1] - 1, 1)
            stretch = row["first_step"] / last, row["last_step"] / last
        else:
            kind = "spectrum" if row["family"].endswith("amplitude") else "interval"
            medians = pd.Series(own).groupby(codes).median()
            other = (medians - medians[favours]).abs().drop(favours).idxmax()
            distances = (
                np.where(codes == c, abs(own - medians[c]), np.inf) for c in (other, favours)
            )
            rows = [int(distance.argmin()) for distance in distances]
            stretch = tuple(model.ledger_.features.intervals.shares()[column])
        curves = [(int(codes[one]), series[one][channel]) for one in rows]
        if kind == "spectrum":
            curves = [(code, np.abs(np.fft.rfft(one - one.mean()))) for code, one in curves]
        effect = favours, bool(weights[favours] > 0)
        found.append(Card(row["meaning"], row["importance"], *effect, curves, stretch, kind, own))
    return found


def decision(
    model: "LedgerClassifier", one: np.ndarray, name: str, order: Sequence[Any], truth: Any = None
) -> Decision:
    why, order = model.explain(one), list(order)
    label, rival = order.index(why.label), order.index(why.rival)
    probability = float(model.predict_proba([one]).max())
    known = order.index(truth) if truth in order else None
    return Decision(name, one, model.channels_, why, label, rival, probability, known)


def is_faint(card: Card) -> bool:
    """Say whether a feature's snippet is too flat to see anything in at its series' own scale."""
    (_, whole), (_, part) = card.curves[0], card.magnified()[0]
    return card.kind == "snippet" and np.ptp(part) < FAINT * whole.std()


def lesson(study: Study, channel: str) -> tuple[list[np.ndarray], np.ndarray, int, int]:
    """Return a few series of each class from both sides of resample 0, for working by hand.

    They come as the start of one channel, then their classes, the number that are
    training rows, and a width of snippet that fits them all.
    """
    generator, each = np.random.default_rng(0), max(1, LESSON_SERIES // len(study.classes))
    shuffled = (pd.Series(generator.permutation(side)) for side in study.split(0))
    train, test = (side.groupby(study.codes[side]).head(each) for side in shuffled)
    rows = np.r_[train, test]
    values = [
        one[study.dataset.channels.index(channel), :LESSON_STEPS] for one in study.series()[rows]
    ]
    shortest = min(map(len, values))
    return values, study.codes[rows], len(train), min(shortest, max(4, shortest // 8))


def most_telling(table: np.ndarray, classes: np.ndarray) -> int:
    """Return the column whose ranks differ most between the classes."""
    return int(pd.DataFrame(table).rank().groupby(classes).transform("mean").var().argmax())


def nearest_and_farthest(distances: np.ndarray) -> np.ndarray:
    """Return positions near the two ends of the order, but not its freak values."""
    return np.argsort(distances, kind="stable")[[len(distances) // 10, -1 - len(distances) // 10]]


def first_model(study: Study, model: str) -> "LedgerClassifier":
    """Return a ledger as it was fitted on resample 0."""
    return study.runs(model)[0].details["model"]


def first_cards(study: Study, model: str, most: int) -> list[Card]:
    rows, order = study.split(0).train, range(len(study.classes))
    return cards(first_model(study, model), study.series()[rows], study.codes[rows], order, most)


def right_and_wrong(study: Study, model: str) -> list[Decision]:
    """Return a typical right decision on the rarest class that has one, then the boldest error.

    The error is from the first resample that has any. Either may be lacking.
    """
    runs, chosen = study.runs(model), []
    first, confidence = runs[0], _confidence(runs[0])
    if (right := first.truth == first.predicted).any():
        rows = np.flatnonzero(right & (first.truth == first.truth[right].max()))
        chosen.append((0, rows[confidence[rows].argsort()[len(rows) // 2]]))
    for number, run in enumerate(runs):
        if (wrong := run.truth != run.predicted).any():
            chosen.append((number, (_confidence(run) * wrong).argmax()))
            break
    order, found = range(len(study.classes)), []
    for number, position in chosen:
        row, fitted = study.split(number).test[position], runs[number].details["model"]
        one, name = study.series()[row], study.dataset.ids[row]
        found.append(decision(fitted, one, name, order, study.codes[row]))
    return found


def noise_test(study: Study, model: str) -> dict[str, Experiment]:
    """Return a model's experiments at the two ends of the audit's range of noise."""
    levels = study.settings.method.noise_levels
    ends = {"faintest": min(levels), "strongest": max(levels)}
    return {name: Experiment(model, tested_on=Noise(level)) for name, level in ends.items()}


def with_noise(study: Study, models: Sequence[str]) -> pd.DataFrame:
    """Return mean scores on the ledgers' resamples, and balanced accuracy under noise."""
    shared = study.settings.slow_resamples
    means = mean_scores(study, models, shared)
    for model in models:
        for name, experiment in noise_test(study, model).items():
            scores = (overall_scores(run.truth, run.predicted) for run in study.runs(experiment))
            means.loc[model, name] = pd.DataFrame(scores)["balanced_accuracy"][:shared].mean()
    return means


def family_shares(model: "LedgerClassifier") -> pd.Series:
    """Return each family's share of the importance, the largest first."""
    return model.describe().groupby("family")["importance"].sum().sort_values(ascending=False)


def reliability(study: Study, model: str) -> pd.DataFrame:
    """Compare stated probabilities with how often they came true, over all resamples."""
    runs = study.runs(model)
    answers = pd.DataFrame(
        {
            "stated": np.concatenate([_confidence(run) for run in runs]),
            "right": np.concatenate([run.truth == run.predicted for run in runs]),
        }
    )
    bins = answers.groupby(pd.cut(answers["stated"], CONFIDENCE_BINS), observed=True)
    return bins.mean().assign(answers=bins.size())


def _confidence(run: Run) -> np.ndarray:
    assert run.confidence is not None, "The model is not a calibrated one."
    return run.confidence
