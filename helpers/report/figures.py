"""Which figures a report has, and their files."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from helpers.deployment.model import CLASS_COLUMN
from helpers.evaluation.metrics import confusion_matrix
from helpers.models.ledger.classifier import LedgerClassifier
from helpers.plots import audit, ledger, report
from helpers.plots.style import use_style
from helpers.report import limits
from helpers.report.findings import HEADLINE, Findings
from helpers.report.tables import row_titles
from helpers.report.validation import Validation
from helpers.report.words import share
from helpers.study import Study
from helpers.summaries.ledger import cards, decision


def save_figures(
    folder: Path, study: Study, found: Findings, tested: Validation, model: LedgerClassifier
) -> None:
    plt.switch_backend("agg")
    ids = "".join(found.errors["id"].head(limits.DRAWN_ERRORS)) + "".join(model.ids_.values())
    use_style("".join([*study.classes, *study.dataset.channels, ids]))
    folder.mkdir(parents=True)
    for name, figure in _figures(study, found, tested, model):
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # It is drawn as a box.
            figure.savefig(folder / f"{name}.png")
            figure.set_layout_engine("none")  # Laying it out takes most of the time.
            figure.savefig(folder / f"{name}.pdf", metadata={"CreationDate": None})
        plt.close(figure)


def _figures(
    study: Study, found: Findings, tested: Validation, model: LedgerClassifier
) -> Iterator[tuple[str, Figure]]:
    dataset, classes = study.dataset, study.classes
    scores = found.scores.set_index("model").rename(index=(titles := row_titles(found)))
    lead = titles[HEADLINE if found.is_mixed else found.recommended]
    scores = scores.loc[list(titles.values())].assign(stressed=lambda rows: rows.index == lead)
    scores["text"] = scores["balanced_accuracy"].map(share)
    yield "scores", report.score_intervals(scores, found.chance)

    channels = found.channels.nlargest(limits.DRAWN_CHANNELS, "importance").sort_index()["channel"]
    drawn = classes[: limits.drawn_classes(len(classes), len(channels))]
    yield "data", report.recordings(dataset.series, study.codes, drawn, channels.to_dict())
    answers = pd.Index(study.labels).get_indexer(found.predictions["predicted"])
    counts = confusion_matrix(study.codes, answers, len(classes))
    yield "confusions", report.confusions(counts, classes)
    yield "learning_curve", report.learning_curve(found.learning_curve)
    if findings := [one for one in found.audit.findings[: limits.DRAWN_FINDINGS] if one.evidence]:
        yield "audit", audit.findings(findings)
    if not found.beats_guessing:
        return
    channel = int(found.channels["importance"].argmax())
    examples = {
        name: dataset.series[_typical(found, label)][channel]
        for name, label in zip(classes[: limits.OVERLAID_CLASSES], study.labels, strict=False)
    }
    name = dataset.channels[channel]
    yield "evidence", report.evidence_in_time(examples, found.evidence, name, found.length)
    leading = cards(model, dataset.series, dataset.labels, study.labels, limits.DRAWN_FEATURES)
    yield "features", ledger.ledger_features(leading, study.codes, classes)
    decisions = [
        decision(
            tested.ledgers[tested.fold_of[row]][tested.answerers[row]],
            dataset.series[row],
            dataset.ids[row],
            np.arange(len(classes)).tolist(),
            study.codes[row],
        )
        for row in found.errors.index[: limits.DRAWN_ERRORS]
    ]
    if decisions:
        yield "worth_checking", ledger.evidence(decisions, classes)


def _typical(found: Findings, label: str) -> int:
    """Return the row of the class that has the median probability of being in it."""
    own = found.predictions.loc[found.dataset.labels == label, CLASS_COLUMN.format(label)]
    return own.sort_values(kind="stable").index[len(own) // 2]
