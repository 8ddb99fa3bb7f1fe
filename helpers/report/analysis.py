"""From held-out answers and the final model to the report's tables."""

from typing import Any

import numpy as np
import pandas as pd

from helpers.deployment.model import CLASS_COLUMN
from helpers.evaluation import metrics
from helpers.models.ledger.classifier import LedgerClassifier
from helpers.report.choice import FULL, SHORT
from helpers.report.findings import HEADLINE, Findings
from helpers.report.intervals import Estimate
from helpers.report.order import Order
from helpers.report.validation import Validation
from helpers.study import Study
from helpers.summaries.audit import checked

EXPLAINED = 24  # series whose evidence is averaged
PLACES = 200  # along a series


def analyse(study: Study, order: Order, tested: Validation, model: LedgerClassifier) -> Findings:
    design, labels = tested.design, np.array(study.labels)
    answers = tested.headline.argmax(axis=1)
    hits = {HEADLINE: answers == design.codes, **tested.hits}
    matrix = metrics.confusion_matrix(design.codes, answers, len(labels))
    truths, called = np.nonzero(matrix)
    features, given = _features(model), tested.on_given_split
    *earlier, last = tested.curve.values()
    return Findings(
        order,
        study.dataset,
        checked(study),
        tested.recommended,
        gains={
            FULL: design.gain(hits[FULL], hits[SHORT]),
            "feature_forest": design.gain(hits["feature_forest"], hits[HEADLINE]),
        },
        scores=pd.DataFrame(
            {"model": name, **_columns(design.score(own)), "accuracy": own.mean()}
            | {"errors": int((~own).sum()), "recommended": name == tested.recommended}
            for name, own in hits.items()
        ),
        predictions=_predictions(study, tested),
        classes=_classes(study, tested, hits[HEADLINE], matrix),
        confusions=pd.DataFrame(
            {"label": labels[truths], "predicted": labels[called], "series": matrix[truths, called]}
        ),
        features=features,
        channels=_channels(study, features),
        learning_curve=pd.DataFrame(
            {"training_series": size, **_columns(design.score(own))}
            for size, own in tested.curve.items()
        ),
        more_data=design.gain(last, earlier[-1] if earlier else last),
        curve_by_groups=tested.curve_by_groups,
        given_split=None
        if given is None
        else metrics.overall_scores(given.truth, given.predicted)["balanced_accuracy"],
        evidence=_evidence(study, model),
    )


def _columns(score: Estimate, name: str = "balanced_accuracy") -> dict[str, Any]:
    return {name: score.value, "low": score.low, "high": score.high}


def _predictions(study: Study, tested: Validation) -> pd.DataFrame:
    dataset, labels, chances = study.dataset, np.array(study.labels), tested.headline
    has_groups = dataset.groups is not None and not dataset.grouped_by_copies
    return pd.DataFrame(
        {
            "id": dataset.ids,
            **({"group": dataset.groups} if has_groups else {}),
            "fold": tested.fold_of + 1,
            "label": dataset.labels,
            "predicted": labels[chances.argmax(axis=1)],
            "probability": chances.max(axis=1),
            "model": tested.answerers,
            **dict(zip(map(CLASS_COLUMN.format, labels), chances.T, strict=True)),
            **{name: labels[answers] for name, answers in tested.predicted.items()},
        }
    )


def _classes(
    study: Study, tested: Validation, hits: np.ndarray, matrix: np.ndarray
) -> pd.DataFrame:
    rows, precision = [], metrics.class_scores(matrix)["precision"]
    for code, label in enumerate(study.labels):
        members = study.codes == code
        design = tested.design.among(members)
        recall = _columns(design.score(hits[members], chance=0), "recall")
        sizes = {"series": members.sum(), "groups": design.groups.max() + 1}
        rows.append({"label": label, **sizes, **recall, "precision": precision[code]})
    return pd.DataFrame(rows)


def _features(model: LedgerClassifier) -> pd.DataFrame:
    return model.describe().reset_index(drop=True).drop(columns="source")


def _channels(study: Study, features: pd.DataFrame) -> pd.DataFrame:
    series, names = study.dataset.series, list(study.dataset.channels)
    weights = features.groupby("channel")["importance"].sum().reindex(names, fill_value=0)
    return pd.DataFrame(
        {
            "channel": names,
            "lowest": np.min([one.min(axis=1) for one in series], axis=0),
            "highest": np.max([one.max(axis=1) for one in series], axis=0),
            "importance": weights.to_numpy(),
        }
    )


def _evidence(study: Study, model: LedgerClassifier) -> np.ndarray:
    """Return the share of the placed evidence in each part of a series, over a sample."""
    by_class, places = np.argsort(study.codes, kind="stable"), np.linspace(0, 1, PLACES + 1)
    so_far = np.zeros(len(places))
    for row in by_class[:: -(-len(by_class) // EXPLAINED)]:
        steps = np.abs(model.explain(study.dataset.series[row]).over_time).sum(axis=0)
        so_far += np.interp(places, np.linspace(0, 1, len(steps) + 1), np.r_[0, steps.cumsum()])
    return np.diff(so_far) / (so_far[-1] or 1)
