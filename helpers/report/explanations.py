"""The page of `predict --explain`: each recording, its evidence over time, and its reasons."""

import base64
import io
import warnings
from html import escape
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from helpers.data import Recordings
from helpers.deployment import Model
from helpers.deployment.scoring import as_classes
from helpers.plots.ledger import evidence
from helpers.plots.style import use_style
from helpers.summaries.ledger import Decision, decision

STYLE = Path(__file__).with_name("document") / "report.css"
MOST_SHOWN = 100
REASONS = 3
DOTS_AN_INCH = 130


def page(model: Model, recordings: Recordings, answers: pd.DataFrame) -> str:
    """Return one self-contained page. `answers` is what `model.predict` gave."""
    plt.switch_backend("agg")
    use_style("".join([*model.classes, *model.channels, *recordings.ids]))
    doubtful = answers.sort_values(["unfamiliar", "probability"], ascending=[False, True])
    shown = doubtful.head(MOST_SHOWN).sort_index()
    series, classes = model.series_of(recordings), model.classifier.classes_.tolist()
    truths = [None] * len(series)
    if recordings.labels is not None:
        known = dict(zip(model.classes, classes, strict=True))
        truths = [known.get(label) for label in as_classes(recordings.labels, model.classes)]
    sections = [
        _section(
            decision(model.classifier, series[row], answer.id, classes, truths[row]), answer, model
        )
        for row, answer in zip(shown.index, shown.itertuples(), strict=True)
    ]
    title = f"Why each series of {escape(recordings.name)} got its label"
    some = (
        f"<p>Of {len(answers):,} series, these are the {MOST_SHOWN} most in doubt: the unfamiliar, "
        "and then those with the lowest probability.</p>"
    )
    return f"""
<html lang="en-GB"><head><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>{STYLE.read_text()}</style></head>
<body><header><h1>{title}</h1></header>
<p>Each answer is a sum of evidence for one class over the runner-up, in log odds: 0 is even, and
2.3 is ten to one. The shading shows where in time that evidence lies. Steps count from 0.</p>
{some * (len(answers) > MOST_SHOWN)}{"".join(sections)}
</body></html>
"""


def _section(made: Decision, answer: Any, model: Model) -> str:
    why = made.explanation
    label, rival = (f"<b>{escape(model.classes[code])}</b>" for code in (made.label, made.rival))
    warning = (
        f"<blockquote><b>Unfamiliar:</b> it differs from every training series, above all in "
        f"{escape(answer.unlike)}. Do not trust this answer or its probability.</blockquote>"
    )
    entries = why.entries
    reasons = pd.concat(
        [entries.query("contribution > 0").head(REASONS), entries.query("contribution < 0").head(1)]
    )
    rows = [
        (label if row.contribution > 0 else rival, _reason(row, model), row.contribution)
        for row in reasons.itertuples()
    ]
    if rest := len(entries) - len(reasons):
        total = entries["contribution"].sum() - reasons["contribution"].sum()
        rows.append((label if total > 0 else rival, f"The other features ({rest:,})", total))
    rows.append((label if why.baseline > 0 else rival, "Before any evidence", why.baseline))
    cells = "".join(
        f'<tr><td>{words}</td><td>{side}</td><td align="right">{amount:+.2f}</td></tr>'
        for side, words, amount in rows
    )
    return f"""
<section><h2>Series {escape(made.name)}: {label}</h2>{warning * answer.unfamiliar}
<img alt="The series, shaded by the evidence at each step" src="{_picture(made, model)}">
<table>
<tr><th align="left">Reason</th><th align="left">For</th><th align="right">Log&nbsp;odds</th></tr>
{cells}</table>
<p>In all, {why.margin:+.2f} for {label} over {rival}. Of the features' part,
{why.over_time.sum():+.2f} has a place in time and is drawn; {why.whole:+.2f} comes from the
spectrum and from absent patterns.</p></section>"""


def _reason(entry: Any, model: Model) -> str:
    """Say whether the feature is high or low, for a contribution can come from either."""
    ledger, column = model.ledger, entry.Index
    usual = ledger.ramps.low + ledger.ramps.width * ledger.weights.mean
    side = "high" if entry.value > ledger.features.in_users_units(usual)[column] else "low"
    value = np.format_float_positional(entry.value, 3, fractional=False, trim="-")
    return f"{escape(entry.meaning[0].upper() + entry.meaning[1:])}: {value}, which is {side}"


def _picture(made: Decision, model: Model) -> str:
    figure, file = evidence([made], model.classes), io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # It is drawn as a box.
        figure.savefig(file, format="png", dpi=DOTS_AN_INCH)
    plt.close(figure)
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
