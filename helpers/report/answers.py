"""The first page: four answers, each of which must be true of any data."""

import numpy as np

from helpers import prose
from helpers.audit import CLEAR, SHORTCUT
from helpers.data.partition import RUNS
from helpers.prose import Markdown, count, number, percent, text
from helpers.report.choice import FULL, SHORT, is_clear
from helpers.report.findings import Findings
from helpers.report.order import MODEL_FILE
from helpers.report.words import (
    class_name,
    gain_interval,
    group_noun,
    interval,
    ledger_name,
    n_groups,
    passage,
    points,
    share,
)

FEW_GROUPS = 10
FOR_FOUR_MODELS = 2.5 / 1.96  # widens a 95% interval by Bonferroni's rule
WEAK_CLASS = 0.15  # how far below the headline a recall must be, to be named
NARROW = 0.3  # of a series
LEADING = 0.02  # the least importance at which one feature is worth naming


def how_well(found: Findings) -> Markdown:
    score, wrong, total = found.score(), len(found.errors), len(found.predictions)
    guessing = f"guessing gets {share(found.chance).replace('.0%', '%')}"
    where = f"a new {group_noun(found)}" if found.is_grouped else "new series"
    if not found.beats_guessing:
        rival = max((SHORT, FULL, "feature_forest", "stump"), key=lambda one: found.score(one).low)
        best = found.score(rival)
        opening, remark = "Nothing clearly beats", ""
        if best.value - FOR_FOUR_MODELS * (best.value - best.low) > found.chance:
            opening = "The saved model does not clearly beat"
            remark = (
                f"The {_title(rival)} does, with {share(best.value)}, so there may be a signal."
            )
        elif best.low > found.chance:
            remark = f"The {_title(rival)} is just above it, as one of several may be by luck."
        return passage(
            f"**{opening} guessing on {where}.**",
            f"Balanced accuracy is {share(score.value)}, with a 95% interval of "
            f"{interval(score)}, and {guessing}.",
            remark,
            _on_what(found),
        )
    weakest = found.classes.loc[found.classes["recall"].idxmin()]
    caveat = ", but see the audit below" * (found.audit.verdict == SHORTCUT)
    return passage(
        f"**Balanced accuracy is {share(score.value)} on {where}{caveat}.**",
        f"Its 95% interval is {interval(score)}, and {guessing}.",
        f"Of {number(total)} series, {count(wrong) if wrong else 'none'} "
        f"{'was' if wrong < 2 else 'were'} misclassified.",
        f"The hardest class is {class_name(found, weakest['label'])}, with "
        f"{share(weakest['recall'])} of its series found."
        if weakest["recall"] < score.value - WEAK_CLASS
        else "",
        _on_what(found),
    )


def _on_what(found: Findings) -> str:
    if not found.is_grouped:
        tested = (
            "Each series was tested by a model that had not seen it. If several come from one "
            "machine or person, the score may not hold for a new one: name that column with "
            "`--group`."
        )
    else:
        tested = f"Each {group_noun(found)} was tested by a model trained only on others."
        if n_groups(found) < FEW_GROUPS:
            tested += f" There are only {count(n_groups(found))}, which keeps the interval wide."
        if found.dataset.group_source == RUNS:
            tested += " Another machine or person may score lower."
    if found.given_split is None:
        return tested
    return (
        f"{tested} The data's own training and test parts were pooled for this; trained on the "
        f"first alone, the {ledger_name(found.recommended)} scores {share(found.given_split)} "
        "on the second."
    )


def which_model(found: Findings) -> Markdown:
    gain, forest, size = found.gains[FULL], found.gains["feature_forest"], len(found.features)
    name = ledger_name(found.recommended)
    if not found.beats_guessing:
        return passage(
            "**None, on this evidence.**",
            f"The {name} is saved as `{MODEL_FILE}`, but nothing here shows that its answers can "
            "be relied on.",
        )
    if found.recommended == FULL:
        reason = f"It is {points(gain)} ahead of the short ledger ({gain_interval(gain)})."
    elif round(gain.value, 3) > 0:
        doubt = "too little to matter" if gain.low > 0 else "which may be luck"
        reason = f"The full ledger is {points(gain)} ahead ({gain_interval(gain)}), {doubt}."
    else:
        reason = "The full ledger, which has too many features to read, is no better."
    return passage(
        f"**The {name}, saved as `{MODEL_FILE}`.**",
        f"It adds up the evidence of {count(size, 'named feature')}, so each of its decisions can "
        "be itemised.",
        reason,
        f"By itself it scored {share(found.score(found.recommended).value)}; the figure above is "
        "lower because it allows for the luck in choosing between the two."
        if found.is_mixed
        else "",
        f"The feature forest is clearly better still, by {points(forest)} "
        f"({gain_interval(forest)}), but cannot be saved as a model file or itemised."
        if is_clear(forest)
        else "",
    )


def relies_on(found: Findings) -> Markdown:
    if not found.beats_guessing:
        return passage(
            "**Nothing that is known to carry over.**",
            "A model finds patterns in any training data, so its features are not shown.",
        )
    features, first = found.features, found.features.iloc[0]
    kinds = features["family"].map(_kind)
    weights = features["importance"].groupby(kinds).sum()
    extent = "Mostly" if weights.max() > 0.5 else "Above all"
    lead = f"**{extent} {weights.idxmax()}** ({percent(weights.max(), 0)} of its weight)."
    return passage(
        lead if len(weights) > 1 else f"**{weights.idxmax().capitalize()}.**",
        _channels(found),
        _focus(found),
        f"The weightiest single feature, at {percent(first['importance'], 0)}, is "
        f"{text(first['meaning'])}."
        if first["importance"] >= LEADING
        else f"No single feature has as much as {percent(LEADING, 0)} of the weight.",
    )


def _kind(family: str) -> str:
    if family.startswith("snippet"):
        return "how well a series matches short patterns cut from the training series"
    if family.endswith("amplitude"):
        return "how strong certain frequencies are"
    return "the values, slopes or curvature in fixed stretches of a series"


def _channels(found: Findings) -> str:
    if len(found.channels) == 1:
        return ""
    top = found.channels.query("importance > 0").nlargest(3, "importance")
    names = (
        Markdown(f"*{text(row.channel)}* ({percent(row.importance, 0)})")
        for row in top.itertuples()
    )
    return (
        f"Of the {count(len(found.channels), 'channel')}, it leans most on {prose.listing(names)}."
    )


def _focus(found: Findings) -> str:
    """Name the shortest stretch that holds half of the evidence, if it is short."""
    so_far, parts = np.r_[0, found.evidence.cumsum()], len(found.evidence)
    ends = so_far.searchsorted(so_far + 0.5)
    widths = np.where(ends <= parts, ends - np.arange(len(ends)), parts)
    if widths.min() > NARROW * parts:
        return "No short stretch of time holds most of the evidence."
    start, end = widths.argmin() / parts, ends[widths.argmin()] / parts
    where = f"from {start:.0%} to {end:.0%} of the way through a series"
    if found.length:
        first, last = round(start * found.length), round(end * found.length) - 1
        where = f"in steps {first} to {last}" if last > first else f"near step {first}"
    return f"Half of the evidence in @fig-evidence lies {where}."


def audit(found: Findings) -> Markdown:
    outcome = found.audit
    if outcome.verdict == CLEAR:
        return passage(
            f"**No shortcut was found,** in {count(len(outcome.outcomes), 'check')} for ways to "
            "read the label from how the data was recorded or prepared.",
            "That does not rule out others.",
        )
    warning = "Until that is explained, the scores here may not hold for new recordings."
    return passage(
        f"**{text(outcome.summary())}**",
        text(outcome.findings[0].sentence),
        warning * (outcome.verdict == SHORTCUT and found.beats_guessing),
    )


def _title(model: str) -> str:
    return ledger_name(model) if model in (SHORT, FULL) else prose.model_title(model).lower()
