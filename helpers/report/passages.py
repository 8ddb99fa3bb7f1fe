"""The computed sentences after the first page."""

import re
from importlib import metadata

from helpers import data, prose
from helpers.audit import CLEAR
from helpers.models.registry import SHORT_LEDGER
from helpers.prose import Markdown, count, number, text
from helpers.report import limits
from helpers.report.choice import WORTHWHILE, is_clear
from helpers.report.findings import Findings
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

NEARLY_PERFECT = 0.99


def reading_notes(found: Findings) -> Markdown:
    """Repeat what the terminal said was done to the data."""
    start = len(found.dataset.name) + 2
    return passage(*(text(line[start:]) for line in data.summary(found.dataset)[1:]))


def left_out_of_picture(found: Findings) -> Markdown:
    classes, channels = len(found.classes), len(found.channels)
    drawn = limits.drawn_classes(classes, channels)
    return passage(
        f"Only {count(drawn)} of the {count(classes)} classes are drawn, the commonest first."
        * (drawn < classes),
        f"These are the {count(limits.DRAWN_CHANNELS)} channels with the most weight in the model."
        * (channels > limits.DRAWN_CHANNELS),
    )


def confusions(found: Findings) -> Markdown:
    wrong = found.confusions.query("label != predicted")
    if wrong.empty:
        return passage("No series was misclassified.")
    worst = wrong.loc[wrong["series"].idxmax()]
    alone = found.classes.query("groups == 1")["label"]
    is_tied = (wrong["series"] == worst["series"]).sum() > 1
    which = "The only" if len(wrong) == 1 else "One" if is_tied else "The commonest"
    return passage(
        f"{which} kind of error is to mistake {class_name(found, worst['label'])} for "
        f"{class_name(found, worst['predicted'])}, which happened to "
        f"{count(int(worst['series']))} series.",
        f"No model could learn {prose.listing((class_name(found, one) for one in alone), 4)} while "
        f"being tested on it, for lack of a second {'group' if found.is_grouped else 'series'}."
        if len(alone)
        else "",
    )


def worth_checking(found: Findings) -> Markdown:
    wrong = len(found.errors)
    if not wrong:
        return passage("None: every label agrees with a model that had not seen it.")
    if not found.beats_guessing:
        return passage(
            "The model does not clearly beat guessing, so its errors single out no label."
        )
    some = f"the {count(limits.LISTED_ERRORS)} most confident of the {number(wrong)} errors"
    every = "the one error" if wrong == 1 else f"the {count(wrong, 'error')}, most confident first"
    return passage(
        f"The table lists {some if wrong > limits.LISTED_ERRORS else every}.",
        "Where a model that had not seen a series is sure of another class, the label may be "
        "wrong, or the series unusual.",
        "Check against your records before changing a label: making labels agree with a model "
        "only flatters its score.",
    )


def more_data(found: Findings) -> Markdown:
    curve, gain = found.learning_curve, found.more_data
    if len(curve) < 2:
        return passage("There are too few series to try the model on fewer.")
    fewer, more = (number(size) for size in curve["training_series"].iloc[-2:])
    change = f"{'raised' if gain.value > 0 else 'lowered'} balanced accuracy by {points(gain)}"
    change = change if round(gain.value, 3) else "left balanced accuracy as it was"
    if is_clear(gain) and found.beats_guessing:
        verdict = "Probably: the score was still rising."
    elif found.beats_guessing and found.score().value >= NEARLY_PERFECT:
        verdict = "It could narrow the interval, but there is little score left to gain."
    elif found.beats_guessing and gain.value >= WORTHWHILE:
        verdict = "Possibly: the score was rising, but by no more than luck could explain."
    else:
        verdict = "These data do not show that it would."
    few = found.is_grouped and not found.curve_by_groups
    return passage(
        f"**{verdict}**",
        f"Going from about {fewer} training series to {more} {change} ({gain_interval(gain)}).",
        "The smaller sets had fewer groups." * (found.is_grouped and not few),
        f"The smaller sets came from the same groups, so this does not show what another "
        f"{group_noun(found)} would add." * few,
    )


def audit(found: Findings) -> Markdown:
    outcome = found.audit
    if outcome.verdict == CLEAR:
        return text(outcome.summary())
    shown, rest = (
        outcome.findings[: limits.DRAWN_FINDINGS],
        outcome.findings[limits.DRAWN_FINDINGS :],
    )
    paragraphs = [
        f"**{one.verdict.capitalize()}: {text(one.title)}.** {text(outcome.describe(one))}"
        for one in shown
    ]
    if rest:
        paragraphs.append(
            f"`results/audit.csv` also reports {prose.listing(one.title for one in rest)}."
        )
    if any(one.removal for one in shown):
        paragraphs.append(
            "The audit cross-validates a smaller forest of its own, so its scores can differ from "
            "those on the first page."
        )
    return Markdown("\n\n".join(paragraphs))


def methods(found: Findings) -> Markdown:
    dataset, score = found.dataset, found.score()
    lengths = prose.span([one.shape[1] for one in dataset.series])
    windows = dataset.windows
    cut = f", cut from running logs every {number(windows.step)} points" if windows else ""
    whole = f", keeping each of {count(n_groups(found), 'group')} whole" if found.is_grouped else ""
    clustered = " and for the groups" * found.is_grouped
    return passage(
        f"We classified {number(len(dataset.series))} time series of {lengths} points and "
        f"{count(len(dataset.channels), 'channel')}{cut}{',' * bool(cut)} into "
        f"{count(len(found.classes), 'class', 'classes')} with {_version()}.",
        "Missing values were interpolated linearly." * bool(dataset.interpolated),
        "The classifier, a ledger, is a linear model on quantiles of intervals "
        "[after @dempster2024] and on distances to snippets of the training series "
        "[after @guillaume2022].",
        f"We compared a short ledger of at most {SHORT_LEDGER} features, a full ledger, a random "
        "forest on catch22 [@lubba2019] and Kats [@jiang2022] features, the best single one of "
        "those features, and the majority class.",
        f"All models had the same stratified {found.n_folds}-fold cross-validation{whole}, and "
        "every step was fitted on training folds alone.",
        "The short ledger was preferred unless the full one led by at least one point of balanced "
        "accuracy, with a 95% interval above zero.",
        "We report the lower of two scores: that of the preferred ledger, and that of repeating "
        "the choice for each fold on the other folds' results.",
        "Intervals are Clopper–Pearson intervals at an effective sample size [after @korn1998], "
        f"widened for the overlap of training sets{clustered}.",
        f"The {ledger_name(found.recommended)} was preferred, and balanced accuracy was "
        f"{share(score.value)} (95% interval {interval(score)}; chance {share(found.chance)}).",
    )


def command(found: Findings) -> Markdown:
    # Inside its quotes, the shell ignores the two that keep Quarto from seeing a shortcode.
    line = found.order.command().replace("{<", "{''<")
    fence = "`" * max(3, *(len(ticks) + 1 for ticks in re.findall("`*", line)))
    return Markdown(f"{fence}{{.text}}\n{line}\n{fence}")


def provenance(found: Findings) -> Markdown:
    return passage(
        f"This report was made by {_version()}, from data with the checksum "
        f"`{data.checksum(found.dataset)[:16]}`.",
        "To make it again, run this in the folder that holds the data:",
    )


def _version() -> str:
    return f"featurebook {metadata.version('featurebook')}"
